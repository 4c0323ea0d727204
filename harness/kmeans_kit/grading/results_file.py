"""results.json, for other programs to read."""

import json
from collections.abc import Sequence

from kmeans_kit.grading.folder import RESULTS, on_disk
from kmeans_kit.grading.records import ClassRow, Settings


def entry_name(row: ClassRow) -> str:
    """A student's part waits on disk beside the staged files, so that memory stays flat."""
    return f"entries/{row.stem}.json"


def write_results(rows: Sequence[ClassRow], settings: Settings) -> None:
    head = {"schema": 1, "seed": settings.seed, "max_points": settings.exercise.points}
    with (settings.folder / RESULTS).open("wb") as file:
        file.write(json.dumps(head).removesuffix("}").encode() + b', "submissions": [')
        for index, row in enumerate(rows):
            file.write(b",\n" if index else b"\n")
            file.write(on_disk(settings.folder.parent, entry_name(row)).read_bytes())
        file.write(b"\n]}\n")
