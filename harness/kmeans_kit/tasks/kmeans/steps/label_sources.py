"""Every place in the heap that may say which cluster each point is in.

A source gives each point a key: a number in a column as long as the points, the identity of an
object that the point refers to, or the place or name of the group that the point is in. For three
points, `label = [1, 0, 1]` and `members = [[1], [0, 2]]` both give the keys 1, 0, 1.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from msgspec import Struct

from kmeans_kit.tasks.kmeans.steps.passes import Pass
from kmeans_kit.tasks.kmeans.steps.points import Holding, PointIndex
from kmeans_kit.tasks.kmeans.steps.sheets import Sheet, values_at
from kmeans_kit.traces import Column
from kmeans_ref.arguments import Floats, Indices

Identify = Callable[[Pass, Floats], Indices]  # which point each member is, or -1


class LabelSource(Struct, frozen=True):
    sheet: Sheet
    keys: Callable[[Pass, int], Floats | None]  # at a look, by point; NaN for a point without one
    is_position: bool = False  # the key is the place of the point's group among the groups


class Heap(Struct, frozen=True):
    columns: Sequence[Column]
    sheets: Sequence[Sheet]
    holdings: Sequence[Holding]
    centres: Sequence[Sheet]  # all that held them
    rows: Indices  # those of such a sheet that hold centres


def label_sources(heap: Heap, first: Pass) -> Iterator[LabelSource]:
    count = len(first.index.points)
    reordered = _reordered(heap.holdings, first)
    for sheet, column in _long_columns(heap, count):
        beside = [holding for holding in heap.holdings if holding.sheet.top == sheet.top]
        if not beside:
            yield LabelSource(sheet, partial(_in_order, sheet, column, None))
        for holding in beside or reordered:
            yield LabelSource(sheet, partial(_in_order, sheet, column, holding))
    for sheet, identify in _groups(heap, first.index):
        identify = _remembering(identify)
        yield LabelSource(sheet, partial(_by_group, sheet, identify, None), is_position=True)
        for name in heap.columns:
            if name.top == sheet.top and name.depth == 1:
                yield LabelSource(sheet, partial(_by_group, sheet, identify, name))
    for sheet in heap.sheets:
        is_table = sheet.layout in ("rows", "transposed")
        if is_table and (sheet.most_rows, sheet.width) == (count, len(first.centres)):
            yield LabelSource(sheet, partial(_one_hot, sheet))


def _remembering(identify: Identify) -> Identify:
    """The members are the same, whichever column names their groups."""
    known: dict[tuple[PointIndex, bytes], Indices] = {}

    def remembered(step: Pass, rows: Floats) -> Indices:
        if (key := (step.index, rows.tobytes())) not in known:
            known[key] = identify(step, rows)
        return known[key]

    return remembered


def _groups(heap: Heap, index: PointIndex) -> Iterator[tuple[Sheet, Identify]]:
    """Lists of members, which are points or the numbers of points."""
    half = len(index.points) / 2
    for sheet in heap.sheets:
        is_long = sheet.is_grouped and sheet.most_rows > half
        if is_long and (columns := index.columns_in(max(sheet.versions, key=len))):
            yield sheet, partial(_members_by_value, columns)
    for column in heap.columns:
        if column.depth == 2 and column.longest > half and column.is_whole:
            yield Sheet([column], "fields", 1), _members_by_number


def _long_columns(heap: Heap, count: int) -> Iterator[tuple[Sheet, int]]:
    for column in heap.columns:
        if column.depth == 1 and column.longest >= count:
            yield Sheet([column], "fields", 1), 0
    for holding in heap.holdings:  # a label beside the coordinates, in the same array
        if holding.sheet.layout != "fields":
            for number in set(range(holding.sheet.width)) - set(holding.columns):
                yield holding.sheet, number


def _reordered(held: Sequence[Holding], step: Pass) -> list[Holding]:
    points = step.index.points
    return [h for h in held if not np.array_equal(h.rows_at(step.ended, len(points)), points)]


def _in_order(
    sheet: Sheet, column: int, order: Holding | None, step: Pass, look: int
) -> Floats | None:
    count = len(step.index.points)
    values = sheet.at(look)[:count, column]
    if len(values) < count - 1:
        return None
    numbers = np.arange(count)
    if order:
        numbers = step.index.numbers_of(order.rows_at(look, count))
        if len(numbers) and numbers.min() < 0:  # the code is overwriting them
            numbers = step.index.numbers_of(order.rows_at(step.ended, count))
    size = min(len(values), len(numbers))
    return _spread(step, numbers[:size], values[:size])


def _one_hot(sheet: Sheet, step: Pass, look: int) -> Floats | None:
    rows = sheet.at(look)
    if len(rows) != len(step.index.points) or not ((rows == 0) | (rows == 1)).all():
        return None
    return np.where(rows.any(axis=1), rows.argmax(axis=1), np.nan)


def _members_by_value(columns: list[int], step: Pass, rows: Floats) -> Indices:
    return step.index.numbers_of(rows[:, columns])


def _members_by_number(step: Pass, rows: Floats) -> Indices:
    values = rows[:, 0]
    valid = (values >= 0) & (values < len(step.index.points)) & (values % 1 == 0)
    return np.where(valid, values, -1).astype(np.intp)


def _by_group(
    sheet: Sheet,
    identify: Identify,
    name: Column | None,
    step: Pass,
    look: int,
) -> Floats | None:
    rows, groups = sheet.at(look), sheet.groups_at(look)
    if not len(rows) or len(rows) != len(groups):
        return None
    if name is None and sheet.group_count(look) < sheet.group_count(step.ended):
        return None  # an empty group was removed, and the others have moved up
    if len(rows) >= 2 * len(step.index.points):  # never cleared: the newest members count
        before = np.bincount(sheet.groups_at(step.begun - 1), minlength=groups.max() + 1)
        is_new = np.arange(len(groups)) - groups.searchsorted(groups) >= before[groups]
        rows, groups = rows[is_new], groups[is_new]
    names = np.arange(groups.max(initial=0) + 1.0) if name is None else values_at(name, look)
    if groups.max(initial=0) >= len(names):
        return None
    keys = _spread(step, identify(step, rows), names[groups])
    for twins in step.index.numbers.values():  # a set keeps one of several equal points
        if len(twins) > 1:
            keys[twins] = np.where(np.isnan(keys[twins]), keys[twins[0]], keys[twins])
    return keys


def _spread(step: Pass, numbers: Indices, values: Floats) -> Floats:
    """The first value of each point."""
    keys = np.full(len(step.index.points) + 1, np.nan)  # the last takes what is no point
    keys[numbers[::-1]] = values[::-1]
    return keys[:-1]
