"""The output folder, which the teacher works in too.

A run writes to a hidden folder and moves its files into place at the end. It replaces or removes
only files that are as an earlier run left them; others that are in the way go to `kept/`.
"""

import hashlib
import os
import re
import shutil
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath

import msgspec
from pathvalidate import sanitize_filename

from kmeans_kit.wording import KitError, text

OWN = ".kmeans-kit"
KEPT = "kept"
RESULTS = "results.json"
WRITTEN = f"{OWN}/written.json"


def unique_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """File names without endings that every system takes, even one blind to letter case."""
    taken = {name.casefold() for name in taken}
    tried: Counter[str] = Counter()  # by stem, so that n equal names do not take n² steps
    found = []
    for name in names:
        plain = re.sub(r"[^\w-]+", "_", name).strip("_-") or "_"
        stem = candidate = sanitize_filename(plain, max_len=80, fs_encoding="utf-8")
        while candidate.casefold() in taken:
            tried[stem.casefold()] += 1
            candidate = f"{stem}_{tried[stem.casefold()] + 1}"
        taken.add(candidate.casefold())
        found.append(candidate)
    return found


def on_disk(folder: Path, name: str) -> Path:
    """Names are UTF-8 on disk, also where the locale says ASCII."""
    return folder / os.fsdecode(name.encode("utf-8", "replace"))


def spelt(path: Path) -> str:
    """The way back from `on_disk`."""
    return os.fsencode(path.as_posix()).decode("utf-8", "replace")


def write(folder: Path, name: str, content: str | bytes) -> None:
    file = on_disk(folder, name)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content.encode("utf-8", "replace") if isinstance(content, str) else content)


def write_at_once(file: Path, content: bytes) -> None:
    """Nobody ever finds half of the file."""
    draft = file.with_name(f".{file.name}.draft")
    write(draft.parent, draft.name, content)
    try:
        _move(draft, file)
    finally:
        draft.unlink(missing_ok=True)


def refuse_overlap(out: Path, export: Path | None, worksheet: Path | None) -> None:
    place = out.resolve()
    if export and place.is_relative_to(export.resolve()):
        raise KitError(text("grade.out-in-input", out=str(out), path=str(export)))
    written = [place / name for name in (OWN, "adapters", "documents", "feedback", "sources")]
    written += [place / name for name in ("feedback.zip", "grades.csv", "worksheet.csv")]
    for path in filter(None, (export, worksheet)):
        if any(path.resolve().is_relative_to(each) for each in written):
            raise KitError(text("grade.input-in-out", path=str(path)))


@contextmanager
def staging(out: Path) -> Iterator[Path]:
    """An empty folder to write to, while no other run can use `out`."""
    from filelock import FileLock, Timeout

    work = out / OWN / "work"
    work.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(out / OWN / "lock").acquire(timeout=0)
    except Timeout:
        raise KitError(text("grade.busy", out=str(out))) from None
    with lock:
        shutil.rmtree(work, ignore_errors=True)
        (work / "files").mkdir(parents=True)
        try:
            yield (work / "files").resolve()
        finally:
            shutil.rmtree(work, ignore_errors=True)


def publish(staged: Path, out: Path, carried: Collection[str] = ()) -> list[Path]:
    """Moves the files into place: all, or none if one is in use. `carried` ones stay as they are.

    Returns where files of the teacher's had to go.
    """
    before, now = last_written(out), digests(staged)
    found = {name: digest_of(on_disk(out, name)) for name in before.keys() | now.keys()}
    changed = sorted(name for name in now if found[name] != now[name])
    outdated = [
        name
        for name in before.keys() - now.keys() - set(carried)
        if found[name] == before[name]
        and on_disk(out, name).resolve().is_relative_to(out.resolve())
    ]
    for name in (*changed, *outdated):
        if found[name]:  # Windows refuses even this for a file that Excel holds open
            _move(on_disk(out, name), on_disk(out, name))

    shelf = next(place for n in count(1) if not (place := out / KEPT / str(n)).exists())
    kept = []
    for name in outdated:
        _remove(out, name)
    for name in changed:
        target = on_disk(out, name)
        if target.exists() and found[name] != before.get(name) and not name.startswith(OWN):
            kept.append(_move(target, on_disk(shelf, name)))
        _move(on_disk(staged, name), target)
    now |= {name: before[name] for name in carried if name in before}
    write_at_once(out / WRITTEN, msgspec.json.encode(now, order="sorted"))
    return kept


def last_written(out: Path) -> dict[str, str]:
    """The digest of each file as the last run left it. Without them, all count as the teacher's."""
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.json.decode((out / WRITTEN).read_bytes(), type=dict[str, str])
    return {}


def digests(folder: Path, below: str = "") -> dict[str, str]:
    files = (file for file in (folder / below).rglob("*") if file.is_file())
    return {spelt(file.relative_to(folder)): digest_of(file) for file in files}


def digest_of(file: Path) -> str:
    if not file.is_file():
        return ""
    with _refusing_use(file), file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _remove(out: Path, name: str) -> None:
    on_disk(out, name).unlink()
    for folder in PurePosixPath(name).parents[:-1]:
        with suppress(OSError):
            on_disk(out, str(folder)).rmdir()


def _move(file: Path, target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    with _refusing_use(target):
        return file.replace(target)


@contextmanager
def _refusing_use(file: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise KitError(text("grade.file-in-use", file=file.name)) from error
