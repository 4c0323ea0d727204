"""The hidden part of a marks folder: each student's work, and what judging it gave.

Files are named by a digest, so none is ever changed, and a stopped run spoils nothing.
"""

import hashlib
import io
import pickle
import sys
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

import kmeans_ref
from kmeans_kit import records
from kmeans_kit.grading.folder import OWN, write_at_once
from kmeans_kit.grading.records import Member, Settings, Work
from kmeans_kit.jvm.jdk import find_jdk
from kmeans_kit.records import Result
from kmeans_kit.starter import handout_folder
from kmeans_kit.wording import Text


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Store:
    def __init__(self, out: Path) -> None:
        self._folder = out / OWN / "store"

    def put_work(self, work: Work) -> str:
        content = msgspec.json.encode(work)
        name = f"{digest(content)[:32]}.json"
        if self._read(name) != content:
            write_at_once(self._folder / name, content)
        return name

    def work(self, name: str) -> Work | None:
        try:
            return msgspec.json.decode(self._read(name), type=Work)
        except msgspec.DecodeError:
            return None

    def put_result(self, name: str, result: Result) -> None:
        write_at_once(self._folder / name, pickle.dumps(result))

    def result(self, name: str) -> Result | None:
        with suppress(Exception):  # whatever is wrong with it, the work is simply judged again
            result = _RecordsOnly(io.BytesIO(self._read(name))).load()
            return result if isinstance(result, Result) else None
        return None

    def keep_only(self, names: Collection[str]) -> None:
        for file in self._folder.glob("*"):
            if file.name not in names:
                with suppress(OSError):
                    file.unlink()

    def _read(self, name: str) -> bytes:
        try:
            return (self._folder / Path(name).name).read_bytes()
        except OSError:
            return b""


class _RecordsOnly(pickle.Unpickler):
    """A marks folder may come from someone else, so a stored result can name nothing that runs."""

    def find_class(self, module: str, name: str) -> Any:
        found = vars(records).get(name)
        if found is Text or (isinstance(found, type) and found.__module__ == records.__name__):
            return found
        raise pickle.UnpicklingError(f"{module}.{name}")


def result_names(members: Collection[Member], settings: Settings) -> dict[str, str]:
    """By student id. A name changes with everything that judging depends on."""
    jdk = find_jdk()
    library = jdk.library.stat()
    unweighed = replace(settings.exercise, points=1, weights={})
    java = ascii((jdk, library.st_size, library.st_mtime))
    shared = digest(msgspec.json.encode([unweighed, str(settings.seed), java, _kit_digest()]))
    return {
        member.id: digest(f"{shared} {member.work} {member.id}".encode())[:32] + ".result"
        for member in members
    }


@cache
def _kit_digest() -> str:
    import numpy

    found = hashlib.sha256(f"{sys.version} {numpy.__version__}".encode())
    handouts = handout_folder("kmeans", solution=True).parent
    for folder in (Path(records.__file__).parent, Path(kmeans_ref.__file__).parent, handouts):
        for file in sorted(folder.rglob("*.*")):
            if file.suffix != ".pyc" and "__pycache__" not in file.parts and file.is_file():
                found.update(ascii(file.name).encode() + file.read_bytes())
    return found.hexdigest()
