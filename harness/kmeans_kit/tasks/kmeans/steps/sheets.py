"""Every way to read the heap's columns as rows of numbers that change over time."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

import numpy as np

from kmeans_kit.traces import Column, Version
from kmeans_ref.arguments import Floats, Indices

Arrangement = Literal[
    "fields",  # p[i].x and p[i].y, or xs[i] and ys[i]
    "rows",  # p[i][j]
    "transposed",  # p[j][i]
    "flat",  # p[i * width + j]
    "flat-transposed",  # p[j * length + i]
    "colours",  # red, green and blue, packed into one int
]
SHIFTS = np.array([16, 8, 0])


class Sheet:
    """One reading of one column, or of neighbouring columns side by side."""

    def __init__(self, columns: Sequence[Column], layout: Arrangement, width: int) -> None:
        self.columns = columns
        self.layout = layout
        self.width = width
        self.top = columns[0].top
        self.unordered = columns[0].unordered
        inner = 1 if layout in ("rows", "transposed") else 0
        self.is_grouped = columns[0].depth - inner > 1  # such as the members of each cluster

    @cached_property
    def most_rows(self) -> int:
        return self.columns[0].longest // (
            1 if self.layout in ("fields", "colours") else self.width
        )

    @cached_property
    def looks(self) -> list[int]:
        """When each version began."""
        return sorted({look for column in self.columns for look in column.looks})

    @cached_property
    def versions(self) -> list[Floats]:
        if len(self.columns) == 1:
            return [self._shaped(version) for version in self.columns[0].versions]
        versions = []
        for look in self.looks:
            parts = [values_at(column, look) for column in self.columns]
            length = min(len(part) for part in parts)
            versions.append(np.array([part[:length] for part in parts]).T)
        return versions

    def at(self, look: int) -> Floats:
        index = bisect_right(self.looks, look) - 1
        return self.versions[index] if index >= 0 else np.empty((0, self.width))

    def between(self, first: int, last: int) -> list[int]:
        """A look for each version that was held from `first` to `last`."""
        return [
            first,
            *self.looks[bisect_right(self.looks, first) : bisect_right(self.looks, last)],
        ]

    def group_count(self, look: int) -> int:
        return len(version_at(self.columns[0], look).shares)

    def groups_at(self, look: int) -> Indices:
        """For each row of a grouped sheet, the number of its group."""
        shares = np.array(version_at(self.columns[0], look).shares, dtype=np.intp)
        rows = shares // self.width if self.layout == "rows" else shares
        return np.repeat(np.arange(len(rows)), rows)

    def with_rows(self, look: int, rows: Floats) -> list[Floats]:
        """What each column would hold at this look, if the sheet had these rows."""
        if self.layout == "fields":
            return list(rows.T)
        if self.layout == "colours":
            opacity = values_at(self.columns[0], look) // 2**24 * 2**24
            return [opacity + rows @ 2.0**SHIFTS]
        return [(rows if self.layout in ("rows", "flat") else rows.T).ravel()]

    def _shaped(self, version: Version) -> Floats:
        values = np.frombuffer(version.values)
        if self.layout == "colours":
            return np.asarray(values.astype(np.int64)[:, None] >> SHIFTS & 255, dtype=float)
        if self.layout == "rows":
            fits = version.width == self.width and len(values) % self.width == 0
        elif self.layout == "transposed":
            fits = len(values) == version.width * self.width
        else:
            fits = len(values) % self.width == 0
        if not fits or not len(values):
            return np.empty((0, self.width))
        if self.layout in ("fields", "rows", "flat"):
            return values.reshape(-1, self.width)
        return values.reshape(self.width, -1).T


def version_at(column: Column, look: int) -> Version:
    index = bisect_right(column.looks, look) - 1
    return column.versions[index] if index >= 0 else Version(b"", 0, [])


def values_at(column: Column, look: int) -> Floats:
    return np.frombuffer(version_at(column, look).values)


def _may_be_colours(column: Column) -> bool:
    if not column.is_whole:
        return False
    values = np.frombuffer(b"".join(version.values for version in column.versions))
    return bool(np.abs(values).max(initial=0) > 0xFFFF)


def sheets_of(columns: Sequence[Column], flat_widths: Sequence[int]) -> Iterator[Sheet]:
    """A plain array does not show how it is folded, so the caller says which widths to try."""
    neighbours = defaultdict(list)
    for column in columns:
        if column.is_identity:
            continue
        length = column.longest
        neighbours[column.holder, column.depth, length].append(column)
        if 3 in flat_widths and _may_be_colours(column):
            yield Sheet([column], "colours", 3)
        if column.depth == 1 and column.path.endswith("[]"):
            for width in flat_widths:
                if 1 < width <= length and length % width == 0:
                    yield Sheet([column], "flat", width)
                    yield Sheet([column], "flat-transposed", width)
        elif column.depth > 1:
            for width in {version.width for version in column.versions} - {0}:
                yield Sheet([column], "rows", width)
                if column.depth == 2 and length % width == 0:
                    yield Sheet([column], "transposed", length // width)
    for group in neighbours.values():
        yield Sheet(group, "fields", len(group))
