"""Tells the kit's own marks in a download from the teacher's, so that only its own are replaced.

The kit cannot know which of its worksheets was uploaded, so it remembers every mark that it wrote
into a line. Say it wrote 12 and then 14. A download with 14 shows that 12 is history. One with 12
is the kit's still, unless its date is newer than the one that the kit replaced: then the teacher
has put it back.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from kmeans_kit.grading.records import WrittenMark


def same_grade(one: str, other: str) -> bool:
    """13.5 comes back as 13.50 or 13,50. On a scale, grades are words."""
    if all(re.fullmatch(r"\d+([.,]\d+)?", each) for each in (one, other)):
        return float(one.replace(",", ".")) == float(other.replace(",", "."))
    return one == other


def from_grade_on(history: Sequence[WrittenMark], grade: str, modified: str) -> list[WrittenMark]:
    """The entry that the download shows, and all later ones. Empty if it is not the kit's."""
    for index, entry in enumerate(history):
        if same_grade(entry.grade, grade) and entry.modified in (None, modified):
            return list(history[index:])
    return []


def followed_by(
    history: Sequence[WrittenMark], new: WrittenMark, shown: str, modified: str
) -> list[WrittenMark]:
    """`shown` is the download's grade, which `new` replaces, and `modified` its date."""
    older = [
        replace(entry, modified=modified) if same_grade(entry.grade, shown) else entry
        for entry in history
        if (entry.grade, entry.comment) != (new.grade, new.comment)
    ]
    return [*older, new]
