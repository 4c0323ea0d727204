"""Stores what pupils hand in, as intake/hand_ins.py lays it out. Nothing is ever replaced."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from kmeans_kit.grading.folder import on_disk, spelt
from kmeans_kit.intake.files import File, is_clutter
from kmeans_kit.intake.hand_ins import VERSION, pupils_folder, pupils_name, version_folder
from kmeans_kit.report.harmless import visible
from kmeans_kit.serve import limits
from kmeans_kit.serve.codes import is_code, new_code
from kmeans_kit.serve.folder import Folder, write_to_disk
from kmeans_kit.serve.limits import Refusal
from kmeans_kit.wording import text

CODE_FILE = ".code"  # in the pupil's folder; hidden, so that `grade` passes it over


class Receipt(NamedTuple):
    name: str
    version: int
    time: str
    code: str
    files: list[str]


class HandIns:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._one_at_a_time = Lock()
        stored = (file for file in folder.hand_ins.rglob("*") if file.is_file())
        self._bytes = sum(file.stat().st_size for file in stored)

    def add(self, typed_name: str, codes: Sequence[str], files: Sequence[File]) -> Receipt:
        """The first to use a name gets a code. One of `codes` must be that for further versions."""
        name = _checked_name(typed_name)
        with self._one_at_a_time:
            size = sum(file.size for file in files)
            known = {_spelling(_name(each)): each for each in self.pupils()}
            own = known.get(_spelling(name))
            if self._bytes + size > limits.STORED_BYTES or (not own and len(known) >= limits.NAMES):
                raise Refusal(507, text("serve.store-full"))
            if own:
                self._add_version(own, codes, files)
            else:
                own = on_disk(self._folder.hand_ins, pupils_folder(name))
                with self._folder.staged(own) as staged:
                    write_to_disk(staged / CODE_FILE, new_code().encode())
                    _write(files, staged / version_folder(1, datetime.now()))
            self._bytes += size
            return _receipt(own, _versions(own)[-1])

    def pupils(self) -> list[Path]:
        folders = (each for each in self._folder.hand_ins.iterdir() if each.is_dir())
        return [each for each in folders if not is_clutter(each.name)]

    def receipts(self) -> list[Receipt]:
        """Each pupil's latest, the newest first."""
        latest = [_receipt(own, last) for own in self.pupils() for last in _versions(own)[-1:]]
        return sorted(latest, key=lambda each: each.time, reverse=True)

    def _add_version(self, own: Path, codes: Sequence[str], files: Sequence[File]) -> None:
        if not any(is_code(each, _code(own)) for each in codes):
            raise Refusal(409, text("serve.name-taken"))
        number = max((_receipt(own, each).version for each in _versions(own)), default=0) + 1
        if number > limits.VERSIONS:
            raise Refusal(507, text("serve.too-many-versions", limit=limits.VERSIONS))
        with self._folder.staged(own / version_folder(number, datetime.now())) as staged:
            _write(files, staged)


def _checked_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(name) > limits.NAME_LENGTH or visible(name) != name or not re.search(r"\w", name):
        raise Refusal(400, text("serve.bad-name", limit=limits.NAME_LENGTH))
    return name


def _spelling(name: str) -> str:
    """Names that a file system could take for the same are the same."""
    return unicodedata.normalize("NFKC", name).upper().casefold()


def _versions(own: Path) -> list[Path]:
    return sorted(each for each in own.iterdir() if VERSION.fullmatch(each.name))


def _write(files: Sequence[File], folder: Path) -> None:
    for file in files:
        assert file.read
        write_to_disk(on_disk(folder, file.path), file.read())


def _name(own: Path) -> str:
    return pupils_name(spelt(Path(own.name)))


def _code(own: Path) -> str:
    """A folder that the teacher added has none, and so takes no hand-in."""
    file = own / CODE_FILE
    return file.read_text("utf-8").strip() if file.exists() else ""


def _receipt(own: Path, version: Path) -> Receipt:
    found = VERSION.fullmatch(version.name)
    assert found
    number, day, *clock = found.groups()
    files = sorted(spelt(each.relative_to(version)) for each in version.iterdir())
    return Receipt(_name(own), int(number), f"{day} {':'.join(clock)}", _code(own), files)
