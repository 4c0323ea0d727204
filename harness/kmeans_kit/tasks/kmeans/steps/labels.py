"""Finds the labels that the code gave against each value of the centres.

A source gives each point a key: a number in a column as long as the points, the identity of an
object that the point refers to, or something about the group that the point is in. A keying
turns keys into rows of the centres: the row's number, from 0 or 1, or a column beside the centres.
One source and one keying serve the whole run. Of all that the code held, the reading that best
fits "nearest to these centres" and "its means are the next centres" is taken.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from kmeans_kit.tasks.kmeans.steps.points import Holding, PointIndex
from kmeans_kit.tasks.kmeans.steps.run import Run
from kmeans_kit.tasks.kmeans.steps.sheets import Sheet, values_at
from kmeans_kit.traces import Column
from kmeans_ref.arguments import Floats, Indices
from kmeans_ref.distances import squared_distances

CLOSE = 1e-6  # relative; floats are that exact
Keying = Callable[["Pass"], dict[float, int]]
Identify = Callable[["Pass", Floats], Indices]  # which point each member is, or -1


class Agreement(Struct, frozen=True):
    """How well some labels explain a step, in shares."""

    whole: float  # of the points: those with a label
    near: float  # and those at a nearest centre
    followed: float  # of the clusters: those whose mean is one of the next centres
    in_place: float  # and those whose mean is the next centre in their own row

    @property
    def score(self) -> float:
        exact = (
            2 * (self.whole == 1)
            + (self.near == 1)
            + 2 * (self.followed == 1)
            + 3 * (self.in_place == 1)
        )
        return 2 * self.whole + self.near + self.followed + exact


class Pass:
    """One pass, the looks that may show its labels, and what they should explain."""

    def __init__(
        self, index: PointIndex, centres: Floats, moved: Floats | None, looks: tuple[int, int, int]
    ) -> None:
        self.index = index
        self.centres = centres
        self.moved = moved
        self.begun, self.ended, self.last_look = looks
        self.opens_turn = False  # the main loop has turned since the pass before
        distances = squared_distances(index.points, centres)
        distances[np.isnan(distances)] = np.inf
        self.nearest = distances.argmin(axis=1)
        self._is_nearest = distances <= distances.min(axis=1, keepdims=True) * (1 + CLOSE)
        self._tolerance = CLOSE * np.abs(index.points).max(axis=0)
        self._fits: dict[bytes, Agreement] = {}

    def means(self, labels: Indices) -> Floats:
        """NaN for a centre without points."""
        members = labels == np.arange(len(self.centres))[:, None]
        means: Floats = members @ self.index.points / members.sum(axis=1, keepdims=True)
        return means

    def reached(self, targets: Floats) -> NDArray[np.bool_]:
        """By target and by moved centre: whether they are the same."""
        assert self.moved is not None
        return np.asarray((np.abs(targets[:, None] - self.moved) <= self._tolerance).all(axis=2))

    def fit(self, labels: Indices) -> Agreement:
        key = labels.tobytes()
        if key not in self._fits:
            count, labelled = len(labels), labels >= 0
            near = np.count_nonzero(self._is_nearest[np.arange(count), labels] & labelled)
            whole = np.count_nonzero(labelled)
            followed = in_place = 0.0
            if self.moved is not None and whole == count:
                reached, clusters = self.reached(self.means(labels)), len(set(labels.tolist()))
                followed = np.count_nonzero(reached.any(axis=1)) / clusters
                if len(self.moved) == len(self.centres):
                    in_place = np.count_nonzero(reached.diagonal()) / clusters
            self._fits[key] = Agreement(whole / count, near / count, followed, in_place)
        return self._fits[key]

    def leads_to_means(self, labels: Indices | None) -> bool:
        return self.fit(self.nearest if labels is None else labels).followed == 1

    @property
    def best_score(self) -> float:
        return (Agreement(1, 1, 0, 0) if self.moved is None else Agreement(1, 1, 1, 1)).score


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


def find_labels(heap: Heap, steps: Sequence[Pass]) -> list[Indices | None]:
    sample = [*steps[:3], *steps[3:][-1:]]
    perfect = sum(step.best_score for step in sample)
    best, most = None, 0.0
    for source, keying, score in _readings(heap, sample):
        if score > most:
            best, most = (source, keying), score
        if most >= perfect:
            break
    if best is None:
        return [None] * len(steps)
    read = [_best(step, _versions(best[0], step), best[1]) for step in steps]
    return [None if _is_doubtful(steps, read, at) else read[at] for at in range(len(steps))]


def _readings(heap: Heap, steps: Sequence[Pass]) -> Iterator[tuple[LabelSource, Keying, float]]:
    """Each pair of source and keying that gives labels, and how well they fit."""
    tops = {sheet.top for sheet in heap.centres}
    first, *later = steps
    counted, from_one, *others = _keyings(heap, tops)
    keyings = [counted, from_one, *_distinct(others, steps)]
    tried = set()
    for source in _sources(heap, first):
        if source.is_position and source.sheet.unordered and source.sheet.top not in tops:
            continue
        if not (opening := _versions(source, first)):
            continue
        versions = [opening, *(_versions(source, step) for step in later)]
        # Many paths lead to one array.
        likeness = source.is_position, *(np.array(each).tobytes() for each in versions)
        if likeness in tried:
            continue
        for keying in keyings[:2] if source.is_position else keyings:
            labels = _best(first, opening, keying)
            if labels is None or not _is_confirmed(source, first, labels):
                continue
            tried.add(likeness)
            read = [labels, *map(partial(_best, keying=keying), later, versions[1:])]
            fits = [s.fit(each) for s, each in zip(steps, read, strict=True) if each is not None]
            # Labels without a 0 count from 1 only if that makes them whole, or explains a step.
            handicap = 0.99 if keying is from_one else 0
            yield source, keying, sum(fit.score - handicap for fit in fits)


def _distinct(keyings: Sequence[Keying], steps: Sequence[Pass]) -> list[Keying]:
    return list({repr([keying(step) for step in steps]): keying for keying in keyings}.values())


def _versions(source: LabelSource, step: Pass) -> list[Floats]:
    """The keys that the source gave after this pass, the latest first."""
    found = []
    for look in source.sheet.between(step.ended, step.last_look):
        keys = source.keys(step, look)
        if keys is not None and len(set(keys[keys == keys].tolist())) <= len(step.centres) + 1:
            found.append(keys)
    # Among few points, the look at the end of a pass can come before the last label is stored.
    if len(found) > 1 and np.count_nonzero(found[0] != found[1]) == 1:
        del found[0]
    return found[::-1]


def _best(step: Pass, versions: Sequence[Floats], keying: Keying) -> Indices | None:
    rows = keying(step)
    versions = [keys for keys in versions if not rows.keys().isdisjoint(keys.tolist())]
    read = [np.array([rows.get(key, -1) for key in keys.tolist()]) for keys in versions]
    labelled = [labels for labels in read if 2 * np.count_nonzero(labels >= 0) > len(labels)]
    return max(labelled, key=lambda labels: step.fit(labels).score, default=None)


def _is_confirmed(source: LabelSource, first: Pass, labels: Indices) -> bool:
    """Labels explain a step, or at least are written by the first pass. True classes are not."""
    if 1 in (first.fit(labels).near, first.fit(labels).followed):
        return True
    before = source.keys(first, first.begun - 1)
    after = [
        source.keys(first, look) for look in source.sheet.between(first.ended, first.last_look)
    ]
    is_written = before is None or any(a is None or (a != before).any() for a in after)
    return is_written and labels.max() > 0


def _is_doubtful(steps: Sequence[Pass], read: Sequence[Indices | None], at: int) -> bool:
    """Whether labels that are not the nearest may be other than those that the pass gave."""
    step, labels = steps[at], read[at]
    if labels is None or step.fit(labels).near == 1:
        return False
    if np.count_nonzero(labels < 0) == 1 and any(e is not None and e.min() >= 0 for e in read):
        return True  # no look came between the last label and the clearing
    if step.moved is not None and step.fit(step.nearest).followed == 1:
        # The centres moved as they should. Only labels that lead there too can be the cause.
        return step.fit(labels).in_place < 1
    earlier = read[at - 1] if at else None
    if step.moved is not None or earlier is None or step.opens_turn:
        return False
    # A last pass may only sum up distances, and leave the labels as they were.
    return bool((earlier == labels).all()) and steps[at - 1].fit(earlier).near == 1


def _keyings(heap: Heap, tops: set[str]) -> Iterator[Keying]:
    numbers = {float(number): row for row, number in enumerate(heap.rows.tolist())}
    from_one = {number + 1: row for number, row in numbers.items()}
    yield lambda step: {key: row for key, row in numbers.items() if row < len(step.centres)}
    yield lambda step: {key: row for key, row in from_one.items() if row < len(step.centres)}
    for column in heap.columns:
        if column.top in tops and column.depth == 1:
            yield partial(_keys_beside_centres, column)


def _keys_beside_centres(column: Column, step: Pass) -> dict[float, int]:
    keys = values_at(column, step.ended).tolist()
    keys = [key for key in keys if key] if column.is_identity else keys
    if len(keys) != len(step.centres):
        return {}
    return {key: row for row, key in reversed(list(enumerate(keys)))}


def _sources(heap: Heap, first: Pass) -> Iterator[LabelSource]:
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


def moves_to_means(run: Run) -> list[bool]:
    """For each move, whether it led to the means."""
    index = PointIndex(run.points)
    return [
        Pass(index, state.centres, after.centres, (0, 0, 0)).leads_to_means(state.labels)
        for state, after in zip(run.states, run.states[1:], strict=False)
    ]
