"""The Online-IDE's export: one JSON file with a workspace's files, or with a list of workspaces."""

import re
from collections.abc import Iterator
from functools import partial

import msgspec

from kmeans_kit.intake import limits
from kmeans_kit.intake.decoding import decode
from kmeans_kit.intake.files import File, is_source, tidy

NOT_JAVA = (".txt", ".json", ".xml", ".csv", ".md", ".asm")  # any other name is Java there


class Module(msgspec.Struct, rename="camel"):
    name: str
    text: str | None = None
    is_folder: bool | None = False


class Workspace(msgspec.Struct):
    modules: list[Module]
    name: str = ""


def may_be_workspace(file: File) -> bool:
    is_json = file.path.lower().endswith((".json", ".json.txt"))
    return is_json and file.size <= limits.WORKSPACE_BYTES and not is_from_workspace(file.path)


def is_from_workspace(path: str) -> bool:
    return ".json/" in path.lower().replace(".json.txt/", ".json/")


def pupil_of(path: str) -> tuple[str, str]:
    """A name and an ID. An exam is saved as `Title (Last First; login).json`."""
    stem = re.sub(r"(?i)\.json(\.txt)?$", "", path.rpartition("/")[2])
    exam = re.search(r"\(([^();]+); ([^();]+)\)$", stem)
    return (exam[1], exam[2]) if exam else (stem, stem)


def workspace_files(path: str, data: bytes) -> list[File]:
    """Each has its path below the export's. There are none if this is some other JSON."""
    try:
        found = msgspec.json.decode(decode(data), type=Workspace | list[Workspace])
    except (msgspec.DecodeError, RecursionError):
        return []
    if isinstance(found, Workspace):
        return list(_files(found, path))
    return [
        inside
        for number, each in enumerate(found, 1)
        for inside in _files(each, f"{path}/{number} {_one_part(each.name)}".rstrip())
    ]


def _files(workspace: Workspace, folder: str) -> Iterator[File]:
    """A workspace's own folders do not matter: all its classes see each other."""
    for module in workspace.modules:
        if module.is_folder or not module.text:
            continue
        name, data = _one_part(module.name) or "Module", module.text.encode()
        if not is_source(name) and not name.endswith(NOT_JAVA):
            name += ".java"
        yield File(f"{folder}/{name}", len(data), partial(bytes, data))


def _one_part(name: str) -> str:
    return tidy(name).replace("/", "_")[:100]
