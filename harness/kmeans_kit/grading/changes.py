"""What a run has changed since the one before."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kmeans_kit.grading.records import ClassRow, MarkedClass, Member
from kmeans_kit.wording import Text, text


class Change(NamedTuple):
    row: ClassRow
    before: float | None  # points
    after: float | None
    cause: Text


def changes(earlier: MarkedClass, seen: Mapping[str, Member], now: MarkedClass) -> list[Change]:
    """`seen` are the earlier run's members, with fingerprints that compare with today's."""
    old_rows = {row.id: row for row in earlier.rows}
    found = []
    for member, row in zip(now.members, now.rows, strict=True):
        old = old_rows.get(row.id)
        before = old.points(earlier.exercise.points) if old else None
        after = row.points(now.exercise.points)
        if not old:
            cause = text("grade.change-new")
        elif seen[row.id].fingerprint != member.fingerprint:
            cause = text("grade.change-work")
        elif old.override != row.override and not row.outdated:
            cause = text("grade.change-override")
        elif before != after:
            cause = text("grade.change-marked-again")
        else:
            continue
        found.append(Change(row, before, after, cause))
    return found


def dropped(earlier: MarkedClass, rows: Sequence[ClassRow]) -> list[str]:
    ids = {row.id for row in rows}
    return [row.name for row in earlier.rows if row.id not in ids]
