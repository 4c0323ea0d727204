"""Where the code keeps the points, in which order, and what it has made of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct

from kmeans_kit.tasks.kmeans.steps.sheets import Sheet
from kmeans_ref.arguments import Floats, Indices


class PointIndex:
    """Finds points by their coordinates."""

    def __init__(self, points: Floats) -> None:
        self.points = points
        self.numbers: dict[tuple[float, ...], list[int]] = defaultdict(list)
        for number, point in enumerate(points.tolist()):
            self.numbers[tuple(point)].append(number)

    def numbers_of(self, rows: Floats) -> Indices:
        """Which point each row is, or -1. Equal points are handed out in turn."""
        met: dict[tuple[float, ...], int] = {}
        found = []
        for row in map(tuple, rows.tolist()):
            twins = self.numbers.get(row, [-1])
            met[row] = turn = met.get(row, -1) + 1
            found.append(twins[turn % len(twins)])
        return np.array(found, dtype=np.intp)

    def columns_in(self, rows: Floats) -> list[int] | None:
        """The neighbouring columns in which most of these rows hold points."""
        width = self.points.shape[1]
        sample = rows[:: len(rows) // 8 + 1].tolist()
        for first in range(rows.shape[1] - width + 1):
            hits = sum(tuple(row[first : first + width]) in self.numbers for row in sample)
            if 2 * hits > len(sample):
                return list(range(first, first + width))
        return None


class Holding(Struct, frozen=True, eq=False):
    """A sheet that has held all points."""

    sheet: Sheet
    columns: list[int]
    since: int  # the look at which it first did

    def rows_at(self, look: int, count: int) -> Floats:
        return self.sheet.at(look)[:count, self.columns]


def holdings(sheets: Sequence[Sheet], index: PointIndex) -> Iterator[Holding]:
    count, width = index.points.shape
    for sheet in sheets:
        if sheet.is_grouped or sheet.width < width or sheet.most_rows < count:
            continue
        for look, rows in zip(sheet.looks, sheet.versions, strict=True):
            columns = index.columns_in(rows[:count]) if len(rows) >= count else None
            if (
                columns
                and len(set(index.numbers_of(rows[:count, columns]).tolist()) - {-1}) == count
            ):
                yield Holding(sheet, columns, look)
                break


def overwritten(held: Sequence[Holding], index: PointIndex) -> dict[Holding, dict[int, Floats]]:
    """The points, in their given order, from each look at which a sheet of them held others."""
    count = len(index.points)
    changes: dict[Holding, dict[int, Floats]] = defaultdict(dict)
    for holding in held:
        first = holding.rows_at(holding.since, count)
        for look in holding.sheet.between(holding.since, holding.sheet.looks[-1])[1:]:
            rows = holding.rows_at(look, count)
            if len(rows) < count or (rows == first).all() or index.numbers_of(rows).min() >= 0:
                continue
            changes[holding][look] = rows[np.argsort(index.numbers_of(first))]
    return changes
