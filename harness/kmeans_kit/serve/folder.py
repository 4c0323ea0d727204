"""The folder that holds all of a class's state. A kill at any moment leaves whole files."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
from filelock import FileLock, Timeout

from kmeans_kit.intake import hand_ins
from kmeans_kit.serve.codes import new_code
from kmeans_kit.wording import KitError, text

Key = Annotated[str, msgspec.Meta(min_length=16)]  # an emptied one would let everybody in


class RoomSettings(msgspec.Struct, frozen=True):
    """What the first start chooses, and later ones keep."""

    id: str = msgspec.field(default_factory=lambda: secrets.token_hex(4))  # names the cookies
    teacher_key: Key = msgspec.field(default_factory=lambda: secrets.token_urlsafe(24))
    class_code: str = msgspec.field(default_factory=new_code)
    exercise: str | None = None  # the file that --exercise last named


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.hand_ins = root / hand_ins.FOLDER
        self.exports = root / "exports"
        self.starter = root / "starter"
        self.own = root / ".serve"
        self.lesson = self.own / "lesson"
        self._unfinished = self.own / "unfinished"
        self._settings = self.own / "settings.json"

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Makes the folder, and keeps a second server out of it."""
        self.root.mkdir(parents=True, exist_ok=True)
        self.own.mkdir(mode=0o700, exist_ok=True)  # it holds the teacher's key
        try:
            lock = FileLock(self.own / "lock").acquire(timeout=0)
        except Timeout:
            raise KitError(text("serve.folder-in-use", path=self.root)) from None
        with lock:
            shutil.rmtree(self._unfinished, ignore_errors=True)
            for each in (self.hand_ins, self.lesson, self._unfinished):
                each.mkdir(exist_ok=True)
            yield

    def read_settings(self) -> RoomSettings:
        try:
            return msgspec.json.decode(self._settings.read_bytes(), type=RoomSettings)
        except FileNotFoundError:
            return RoomSettings()
        except msgspec.DecodeError:
            raise KitError(text("serve.bad-settings", file=self._settings)) from None

    def write_settings(self, settings: RoomSettings) -> None:
        with self.staged(self._settings) as file:
            write_to_disk(file, msgspec.json.format(msgspec.json.encode(settings)))

    @contextmanager
    def staged(self, target: Path) -> Iterator[Path]:
        """A place for a file or a folder, which becomes `target` in one step at the end."""
        workplace = self._unfinished / secrets.token_hex(8)
        workplace.mkdir()
        try:
            yield workplace / "new"
            target.parent.mkdir(parents=True, exist_ok=True)
            (workplace / "new").replace(target)
        finally:
            shutil.rmtree(workplace, ignore_errors=True)


def write_to_disk(file: Path, content: bytes) -> None:
    """Returns only when a power cut would no longer lose it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("xb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
