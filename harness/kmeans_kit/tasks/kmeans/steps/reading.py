"""Reads the runs of k-Means on known points out of a trace."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from kmeans_kit.program import Column, Trace
from kmeans_kit.tasks.kmeans.steps import centres
from kmeans_kit.tasks.kmeans.steps.centres import Measurements, Stay
from kmeans_kit.tasks.kmeans.steps.labels import Heap, Step, find_labels
from kmeans_kit.tasks.kmeans.steps.loops import main_loop, split_restarts
from kmeans_kit.tasks.kmeans.steps.places import find_places
from kmeans_kit.tasks.kmeans.steps.points import PointIndex, holdings, overwritten
from kmeans_kit.tasks.kmeans.steps.run import Address, Run, State
from kmeans_kit.tasks.kmeans.steps.sheets import sheets_of
from kmeans_ref.arguments import Floats, Indices

RESULT = ".kit.result"  # the path of what the call returned


def find_run(trace: Trace | None, points: Floats, k: int, like: Run | None = None) -> Run | None:
    """The run on these points, or None if the trace does not confirm one.

    Of several runs it gives the one that the result came from, or else the last. Small whole
    numbers turn up everywhere by chance, so for such points give a run of the same code on others
    as `like`: the centres are then looked for where that run had them.
    """
    if trace is None:
        return None
    points = np.asarray(points, dtype=float)
    address = like.address if like and like.points.shape[1] == points.shape[1] else None
    with np.errstate(all="ignore"):
        runs = [] if _subtracts_floats(trace, points) else read_runs(trace, points, k, address)
        operands = subtractions_of(trace)[:, :2]
        if not runs and 2 * np.count_nonzero(_in_floats(operands) == operands) >= operands.size:
            trace = _rounded(trace)
            runs = read_runs(trace, _in_floats(points), k, address)
    if len(runs) > 1:
        runs = [run for run in runs if _is_returned(trace, run.states[-1].centres)] or runs
    return runs[-1] if runs else None


def _in_floats(values: Floats) -> Floats:
    return values.astype(np.float32).astype(float)


def _subtracts_floats(trace: Trace, points: Floats) -> bool:
    operands = set(subtractions_of(trace)[: 50 * points.size, :2].ravel().tolist())
    rounded, exact = _in_floats(points).ravel().tolist(), points.ravel().tolist()
    return len(operands.intersection(rounded)) > len(operands.intersection(exact))


def _rounded(trace: Trace) -> Trace:
    """Code that casts to float subtracts other numbers than it keeps. Rounded, they are equal."""

    def numbers(data: bytes) -> bytes:
        return _in_floats(np.frombuffer(data)).tobytes()

    def column(old: Column) -> Column:
        return replace(old, versions=[replace(v, values=numbers(v.values)) for v in old.versions])

    return replace(
        trace,
        columns=[old if old.is_identity else column(old) for old in trace.columns],
        subtractions=numbers(trace.subtractions),
        stores=numbers(trace.stores),
    )


def subtractions_of(trace: Trace) -> Floats:
    """Those that a look followed."""
    subtractions = np.frombuffer(trace.subtractions).reshape(-1, 4)
    return subtractions[: subtractions[:, 3].searchsorted(trace.looks)]


def read_runs(
    trace: Trace, points: Floats, k: int | None, address: Address | None = None
) -> list[Run]:
    reading = _Reading(trace, points, k)
    known = centres.track_at(address, reading.sheets, reading.seen) if address else None
    if known:
        reading.tracks.append(known)
    if not reading.tracks:
        return []
    track, stays = centres.best_track([known] if known else reading.tracks, reading.seen)
    is_cut = trace.failed or not trace.complete
    if not stays or not centres.all_explained(track, reading.seen, stays, is_cut):
        return []
    if not known and _could_be_chance(points) and not _is_plain(stays[0], reading.seen, k):
        return []
    return [replace(run, address=track.address) for run in reading.runs(stays)]


def _could_be_chance(points: Floats) -> bool:
    """Whether there are so few different coordinates that any whole numbers may match them."""
    return bool((points % 1 == 0).all() and len(np.unique(points)) < 12)


def _is_plain(stay: Stay, seen: Measurements, k: int | None) -> bool:
    """Whether each coordinate of each point was measured against each of k centres."""
    whole = stay.pairs == np.count_nonzero(seen.is_given) * len(stay.centres)
    return whole and len(stay.centres) == (k or len(stay.centres))


def _is_returned(trace: Trace, centres: Floats) -> bool:
    returned = [c.versions[-1].values for c in trace.columns if c.path.startswith(RESULT)]
    values = set(np.frombuffer(b"".join(returned)).tolist())
    return values.issuperset(centres[np.isfinite(centres)].tolist())


class _Reading:
    def __init__(self, trace: Trace, points: Floats, k: int | None) -> None:
        self.trace, self.k = trace, k
        self.index = PointIndex(points)
        self.columns = [column for column in trace.columns if not column.path.startswith(RESULT)]
        self.sheets = list(sheets_of(self.columns, [points.shape[1]]))
        self.holdings = list(holdings(self.sheets, self.index))
        self.changes = overwritten(self.holdings, self.index)
        self.subtractions = subtractions_of(trace)
        later = [rows for versions in self.changes.values() for rows in versions.values()]
        self.seen = Measurements(self.subtractions, points, later)
        of_points = [] if k == len(points) else [holding.sheet for holding in self.holdings]
        others = [sheet for sheet in self.sheets if sheet not in of_points]
        self.tracks = centres.tracks(others, self.seen, k)

    def runs(self, stays: Sequence[Stay]) -> list[Run]:
        loop = main_loop(self.trace, stays)
        parts = split_restarts(stays, loop)
        runs = []
        for part, following in zip(parts, [*parts[1:], None], strict=True):
            last_look = following[0].first_look - 1 if following else self.trace.looks - 1
            if loop and len(parts) > 1:
                # After its loop, the code may measure against the best run, or start the next.
                left = next((look for look, _ in loop.exits if look > part[0].first_end), last_look)
                last_look = min(last_look, left)
                part = [s for s in part if s.first_look <= left or self._holds(s, left)]
                last_look = max(last_look, part[-1].last_end)
            is_cut = not following and (self.trace.failed or not self.trace.complete)
            states = self._states(part, last_look, is_cut)
            places = find_places(self.trace, self.seen, part, states, loop)
            complete = bool(following) or self.trace.complete
            runs.append(Run(self.index.points, tuple(states), places, complete))
        return runs

    def _holds(self, stay: Stay, look: int) -> bool:
        return any(_same(track.at(look), stay.centres) for track in self.tracks)

    def _states(self, stays: Sequence[Stay], last_look: int, is_cut: bool) -> list[State]:
        holders = [
            t for t in self.tracks if all(_same(t.at(s.first_end), s.centres) for s in stays)
        ]
        final = self._final(holders, stays[-1], last_look)
        rows = self._rows_in_use(stays)
        values = [stay.centres for stay in stays] + ([] if final is None else [final])
        values = [value[rows[rows < len(value)]] for value in values]
        unfinished = is_cut and self._is_unfinished(stays)
        steps = []
        for at, stay in enumerate(stays[:-1] if unfinished else stays):
            until = stays[at + 1].first_look - 1 if at + 1 < len(stays) else last_look
            moved = values[at + 1] if at + 1 < len(values) else None
            looks = stay.first_look, stay.last_end, max(until, stay.last_end)
            steps.append(Step(self._points_at(stay), values[at], moved, looks))
        labels = self._labels(holders, rows, steps)
        states = [
            State(step.centres, read, stay.passes, _unless(step.index.points, self.index.points))
            for step, read, stay in zip(steps, labels, stays, strict=False)
        ]
        if unfinished:
            states.append(State(values[len(steps)]))
        elif final is not None and self._last_move_counts(steps, labels, is_cut):
            states.append(State(values[-1]))
        return _merged(_aligned(states, steps))

    def _labels(
        self, holders: Sequence[centres.Track], rows: Indices, steps: Sequence[Step]
    ) -> list[Indices | None]:
        if not steps:
            return []
        sheets = [track.sheet for track in holders]
        return find_labels(Heap(self.columns, self.sheets, self.holdings, sheets, rows), steps)

    def _final(self, holders: Sequence[centres.Track], last: Stay, look: int) -> Floats | None:
        """Where the last move left the centres. A copy for one pass does not follow them there."""
        ends = [end for track in holders if len(end := track.at(look))]
        if look == self.trace.looks - 1:
            ends = [end for end in ends if _is_returned(self.trace, end)] or ends
        return next((end for end in ends if not _same(end, last.centres)), None)

    def _rows_in_use(self, stays: Sequence[Stay]) -> Indices:
        """An array may have more room than there are centres, or be counted from 1."""
        used = np.zeros(max(len(stay.centres) for stay in stays), dtype=bool)
        for stay in stays:
            used[: len(stay.centres)] |= stay.centres.any(axis=1) | stay.searched
        return np.arange(self.k) if self.k and len(used) <= self.k else np.flatnonzero(used)

    def _is_unfinished(self, stays: Sequence[Stay]) -> bool:
        """Whether the record ends before the first pass of the last stay does."""
        last = stays[-1]
        values = np.unique(self.seen.value[last.measurements])
        axes = np.unique(self.seen.axis_of[values])
        whole = np.count_nonzero(self.seen.is_given & np.isin(self.seen.axis_of, axes))
        at_the_end = last.first_end >= self.trace.looks - 2
        return at_the_end and (last.pairs < whole * last.searched.sum() or not self.trace.complete)

    def _last_move_counts(
        self, steps: Sequence[Step], labels: Sequence[Indices | None], is_cut: bool
    ) -> bool:
        """No pass vouches for the last centres. They may be half moved, or scaled for printing."""
        *earlier, last = [
            step.fit(step.nearest if read is None else read).followed == 1
            for step, read in zip(steps, labels, strict=True)
        ]
        if last or is_cut or steps[-1].index is not self.index:
            return last
        final = steps[-1].moved
        assert final is not None
        return not (earlier and all(earlier)) or _is_returned(self.trace, final)

    def _points_at(self, stay: Stay) -> PointIndex:
        """The points that this pass measured."""
        if not self.changes:
            return self.index
        numbers = self.seen.number[stay.measurements]
        operands = self.subtractions[numbers, :2]
        axes = np.unique(self.seen.axis[stay.measurements])

        def missing(points: Floats) -> int:
            return int(np.count_nonzero(~np.isin(points[:, axes], operands)))

        best = self.index.points
        for versions in self.changes.values():
            earlier = [rows for look, rows in versions.items() if look <= stay.first_end]
            if earlier and missing(earlier[-1]) < missing(best):
                best = earlier[-1]
        return self.index if best is self.index.points else PointIndex(best)


def _same(one: Floats, other: Floats) -> bool:
    return one.tobytes() == other.tobytes()


def _unless(points: Floats, usual: Floats) -> Floats | None:
    return None if points is usual else points


def _aligned(states: Sequence[State], steps: Sequence[Step]) -> list[State]:
    """Gives each centre the row of the one that it came from, also if a hash table mixes them."""
    aligned = list(states[:1])
    order = np.arange(len(states[0].centres))  # of the code's rows, in the latest aligned state
    for step, earlier, state in zip(steps, states, states[1:], strict=False):
        origins = _origins(step, earlier.labels)
        order = origins[order] if len(order) == len(origins) else np.arange(len(state.centres))
        if (order == np.arange(len(order))).all():
            aligned.append(state)
            continue
        labels = None if state.labels is None else np.append(order.argsort(), -1)[state.labels]
        aligned.append(replace(state, centres=state.centres[order], labels=labels))
    return aligned


def _origins(step: Step, labels: Indices | None) -> Indices:
    """For each centre, its row after the move. Empty if the number of centres changes."""
    assert step.moved is not None
    count = len(step.centres)
    if len(step.moved) != count:
        return np.arange(0)
    means = step.means(step.nearest if labels is None else labels)
    reached = step.reached(np.where(np.isnan(means), step.centres, means))
    if np.count_nonzero(reached.any(axis=1)) == np.count_nonzero(reached.diagonal()):
        return np.arange(count)
    rows: dict[int, int] = {}
    for centre, row in np.argwhere(reached).tolist():
        if centre not in rows and row not in rows.values():
            rows[centre] = row
    if 2 * len(rows) <= count or len(rows) <= np.count_nonzero(reached.diagonal()):
        return np.arange(count)
    spare = iter(sorted(set(range(count)) - set(rows.values())))
    return np.array([rows[centre] if centre in rows else next(spare) for centre in range(count)])


def _merged(states: Sequence[State]) -> list[State]:
    """Centres that are worked out again, to the same value, are one state."""
    merged: list[State] = []
    for state in states:
        if merged and _same(merged[-1].centres, state.centres):
            earlier = merged.pop()
            labels = earlier.labels if state.labels is None else state.labels
            state = replace(earlier, labels=labels, passes=earlier.passes + state.passes)
        merged.append(state)
    return merged
