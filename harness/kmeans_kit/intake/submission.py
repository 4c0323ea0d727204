"""Gathers one submission's Java sources from wherever they were saved."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path

from kmeans_kit.intake import java_text, limits
from kmeans_kit.intake.data_files import DataFiles
from kmeans_kit.intake.decoding import decode
from kmeans_kit.intake.files import File, file_at, is_archive, is_clutter, is_source, tidy, walk
from kmeans_kit.intake.workspaces import is_from_workspace, may_be_workspace, workspace_files
from kmeans_kit.records import Source, Submission
from kmeans_kit.wording import KitError, text

BUILD_FOLDERS = frozenset({"bin", "build", "out", "target"})


def read_submission(path: Path) -> Submission:
    """Reads a folder, an archive, or one source file with the classes that it uses.

    Paths in the result are relative to the folder, or to the folder that holds the file.
    """
    if not path.exists():
        raise KitError(text("intake.no-such-path", path=str(path)))
    if path.is_dir():
        files = list(islice(walk(path), limits.FILES + 1))
        # A zip beside the sources is what the student packed earlier, not what they work on.
        return gather(files, open_archives=not any(is_source(file.path) for file in files))
    alone = gather([file_at(path, tidy(path.name).lstrip("."))])
    if is_source(path.name) and alone.sources:
        return Submission(_with_helpers(alone.sources[0], path.resolve().parent))
    return alone


def folder_of(path: Path) -> Path:
    """The folder that the paths in `read_submission(path)` are relative to."""
    return path if path.is_dir() else path.parent


def gather(files: Sequence[File], *, open_archives: bool = True) -> Submission:
    """A jar is opened only where there is no other source: beside some, it is a library."""
    found = _gather(unpacked(files, is_archive if open_archives else lambda path: False))
    if found.sources or not any(map(_is_jar, found.other_files)):
        return found
    in_jars = _gather(unpacked(files, lambda path: is_archive(path) or _is_jar(path)))
    return in_jars if in_jars.sources else found


def _is_jar(path: str) -> bool:
    return path.lower().endswith(".jar")


def _gather(files: Iterable[File]) -> Submission:
    allowance = limits.Allowance()
    sources: dict[str, Source] = {}
    others = []
    data = DataFiles()
    for file in files:
        if file.read and is_source(file.path):
            allowance.count_source(file.path, file.size)
            path = file.path
            while path in sources:  # archives can hold a name twice
                path = f"{len(sources)}/{path}"
            sources[path] = _source(path, file.read())
        elif not file.path.endswith("/") and not _build_folders(file.path):
            others.append(file.path)
            data.offer(file)
    found = _without_plain_copies([sources[path] for path in sorted(sources)])
    written = [source for source in found if not _is_build_output(source)]
    return Submission(tuple(written or found), tuple(sorted(others)), tuple(data.kept))


def unpacked(files: Iterable[File], opens: Callable[[str], bool] = is_archive) -> Iterator[File]:
    """Replaces each archive by its files. Read each file before taking the next."""
    return _unpacked(files, opens, limits.Allowance(), limits.ARCHIVE_DEPTH, "")


def _unpacked(
    files: Iterable[File],
    opens: Callable[[str], bool],
    allowance: limits.Allowance,
    levels: int,
    prefix: str,
) -> Iterator[File]:
    for file in files:
        if is_clutter(file.path):
            continue
        path = prefix + file.path
        allowance.count_file(path)
        if file.read and may_be_workspace(file):
            allowance.count_archive(path, file.size)
            data = file.read()  # a tar gives each file only once
            file = file._replace(read=partial(bytes, data))
            if modules := workspace_files(file.path, data):
                yield from _unpacked(modules, lambda _: False, allowance, levels, prefix)
                continue
        if not file.read or not opens(path):
            yield file._replace(path=path)
            continue
        if levels == 0:
            raise KitError(text("intake.archives-too-deep", file=path, limit=limits.ARCHIVE_DEPTH))
        allowance.count_archive(path, file.size)

        from kmeans_kit.intake.archives import archive_files

        inside = archive_files(file.read(), path, allowance)
        yield from _unpacked(inside, opens, allowance, levels - 1, path + "/")


def _without_plain_copies(sources: list[Source]) -> list[Source]:
    """The Online-IDE's zip has every file twice: as it is, and in `all_workspaces.json`."""
    exported = {source.text for source in sources if is_from_workspace(source.path)}
    return [each for each in sources if is_from_workspace(each.path) or each.text not in exported]


def _source(path: str, data: bytes) -> Source:
    return Source(path, re.sub(r"\r\n?", "\n", decode(data)))


def _build_folders(path: str) -> frozenset[str]:
    return BUILD_FOLDERS.intersection(path.split("/")[:-1])


def _is_build_output(source: Source) -> bool:
    folders = _build_folders(source.path)
    return bool(folders and folders.difference(java_text.package(source.text)))


def _with_helpers(named: Source, folder: Path) -> tuple[Source, ...]:
    """Adds the neighbours that it uses, but never another version of one of its classes."""
    chosen = [named]
    declared = java_text.top_level_types(named.text)
    neighbours = cache(partial(_sources_in, folder=folder))
    types_in = cache(java_text.top_level_types)
    for source in chosen:  # grows on the way
        words = set(java_text.tokens(source.text))
        for place in _folders_used(source, named, folder):
            for other in sorted(neighbours(place), key=lambda each: _stem(each) not in words):
                if _plainly_declares(other, declared):
                    continue
                types = types_in(other.text)
                if types & words and not types & declared:
                    chosen.append(other)
                    declared |= types
    return tuple(chosen)


def _stem(source: Source) -> str:
    return source.path.rpartition("/")[2].partition(".")[0]


def _plainly_declares(source: Source, names: set[str]) -> bool:
    """Spares reading a folder full of copies token by token."""
    return any(f"\npublic class {name} " in source.text for name in names)


def _folders_used(source: Source, named: Source, folder: Path) -> list[Path]:
    """The source's own folder, and those of the packages that it imports from."""
    package = java_text.package(named.text)
    depth = len(folder.parts) - len(package)
    root = Path(*folder.parts[:depth]) if list(folder.parts[depth:]) == package else folder
    imported = (
        root.joinpath(*name[:length])
        for name in java_text.imports(source.text)
        for length in range(max(1, len(name) - 2), len(name) + 1)
    )
    own = (folder / source.path).parent.resolve()
    return [place for place in (own, *imported) if place.is_dir() and place.resolve() == place]


def _sources_in(place: Path, folder: Path) -> list[Source]:
    return [
        _source(Path(os.path.relpath(place / file.path, folder)).as_posix(), file.read())
        for file in walk(place, deep=False)
        if file.read and is_source(file.path) and file.size <= limits.SOURCE_BYTES
    ]
