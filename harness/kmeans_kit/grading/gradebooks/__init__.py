"""Fills a copy of the teacher's download: Moodle's grading worksheet or Canvas's gradebook."""

from collections.abc import Sequence
from pathlib import Path

from kmeans_kit.grading.gradebooks.canvas import CanvasGradebook
from kmeans_kit.grading.gradebooks.download import read_sheet
from kmeans_kit.grading.gradebooks.moodle import MoodleWorksheet
from kmeans_kit.grading.records import Member
from kmeans_kit.intake.platforms import Platform
from kmeans_kit.wording import KitError, text

WORKSHEET = "worksheet.csv"

Gradebook = MoodleWorksheet | CanvasGradebook


def open_gradebook(
    path: Path, members: Sequence[Member], origin: Platform, assignment: str | None
) -> Gradebook:
    """Finds every fault of the file before any student is marked."""
    book: Gradebook
    if sheet := read_sheet(path, MoodleWorksheet.is_header):
        book, platform = MoodleWorksheet(sheet, members), "moodle"
    elif sheet := read_sheet(path, CanvasGradebook.is_header):
        book, platform = CanvasGradebook(sheet, members, assignment), "canvas"
    else:
        raise KitError(text("gradebook.unknown", file=str(path)))
    if origin not in (platform, "folder") or not book.owners:
        raise KitError(text("gradebook.other-class", file=str(path)))
    return book
