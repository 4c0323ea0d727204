"""The files that an exercise file names."""

import os
from pathlib import Path, PurePosixPath, PureWindowsPath

from kmeans_kit.intake import read_submission
from kmeans_kit.intake.decoding import decode
from kmeans_kit.intake.files import is_source
from kmeans_kit.records import Submission
from kmeans_kit.wording import KitError, text

MAX_MB = 2


class Files:
    """Finds files relative to a folder, and remembers which were asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.used: dict[str, Path] = {}

    def find(self, name: str) -> Path:
        file = self.used[name] = self.folder / name.replace("\\", "/")
        if not file.is_file():
            raise KitError(text("exercise.no-file", path=file))
        if file.stat().st_size > MAX_MB * 1e6:
            raise KitError(text("exercise.file-too-large", path=file, limit=MAX_MB))
        return file

    def read(self, name: str) -> str:
        return decode(self.find(name).read_bytes())

    def program(self, name: str) -> Submission:
        """A folder, a Java file or an archive, read as a submission is."""
        path = self.folder / name.replace("\\", "/")
        program = read_submission(path)
        if not program.sources:
            raise KitError(text("exercise.no-java", path=path))
        folder = PurePosixPath(name.replace("\\", "/"))
        if path.is_dir() or is_source(path.name):
            for source in (*program.sources, *program.data):
                inside = str((folder if path.is_dir() else folder.parent) / source.path)
                self.used[inside] = self.folder / inside
        else:
            self.find(name)
        return program

    def contents(self) -> dict[str, bytes]:
        """By path below the folder that holds them all, so that `../` works in a copy too."""
        for name in self.used:
            if PureWindowsPath(name).anchor:
                raise KitError(text("exercise.absolute", name=name))
        places = {Path(os.path.normpath(file.absolute())): file for file in self.used.values()}
        root = os.path.commonpath([place.parent for place in places])
        return {
            place.relative_to(root).as_posix(): file.read_bytes() for place, file in places.items()
        }
