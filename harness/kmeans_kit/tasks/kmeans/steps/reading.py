"""Reads the runs of k-Means on certain points out of a trace.

It keeps true that no step is missing between two states: if about a pass of distances belongs to no
stay, there is no run. Say the centres' table holds A, zeros, sums, B, zeros, sums, C, and passes
used A and B. Then the states are A, B and C, with the labels seen after its pass. C has no pass
to vouch for it, so it counts only as the end of a move. The main loop splits restarts apart.
"""

from collections.abc import Sequence

import numpy as np

from kmeans_kit.tasks.kmeans.steps import centres
from kmeans_kit.tasks.kmeans.steps.centres import Measurements, Stay, Track
from kmeans_kit.tasks.kmeans.steps.distances import subtractions_of
from kmeans_kit.tasks.kmeans.steps.label_sources import Heap
from kmeans_kit.tasks.kmeans.steps.labels import find_labels
from kmeans_kit.tasks.kmeans.steps.loops import MainLoop, main_loop, split_restarts
from kmeans_kit.tasks.kmeans.steps.order import aligned, merged, same
from kmeans_kit.tasks.kmeans.steps.passes import Pass
from kmeans_kit.tasks.kmeans.steps.places import find_places
from kmeans_kit.tasks.kmeans.steps.points import PointIndex, holdings, overwritten
from kmeans_kit.tasks.kmeans.steps.run import Address, Run, State
from kmeans_kit.tasks.kmeans.steps.sheets import Sheet, sheets_of
from kmeans_kit.traces import Trace
from kmeans_ref.arguments import Floats, Indices

RESULT = ".kit.result"  # the path of what the call returned
FEW_VALUES = 12  # so few different whole numbers are matched by counters and labels too


def is_returned(trace: Trace, centres: Floats) -> bool:
    returned = [c.versions[-1].values for c in trace.columns if c.path.startswith(RESULT)]
    values = set(np.frombuffer(b"".join(returned)).tolist())
    return values.issuperset(centres[np.isfinite(centres)].tolist())


class Reading:
    """`stays` is empty unless the trace confirms a run on these points."""

    def __init__(
        self, trace: Trace, points: Floats, k: int | None, address: Address | None = None
    ) -> None:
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
        self.stays: list[Stay] = []
        known = centres.track_at(address, self.sheets, self.seen) if address else None
        self.tracks += [known] if known else []
        # A run of one round may have given the address of a copy of the start.
        for candidates in filter(None, [[known] if known else [], self.tracks]):
            self.track, stays = centres.best_track(candidates, self.seen)
            self.opening = self._opening(stays[0], others, later) if stays else None
            stays = [self.opening, *stays] if self.opening else stays
            if stays and self._is_confirmed(stays, is_known=self.track is known):
                self.stays = stays
                break

    def _opening(
        self, first: Stay, sheets: Sequence[Sheet], later: Sequence[Floats]
    ) -> Stay | None:
        """A first round that is written out before the loop may keep its centres elsewhere."""
        points = self.index.points
        if self.seen.look.searchsorted(first.first_look) < len(points) * len(first.centres):
            return None
        before = self.subtractions[: self.subtractions[:, 3].searchsorted(first.first_look)]
        seen = Measurements(before, points, later)
        tracks = centres.tracks(sheets, seen, self.k)
        stays = centres.best_track(tracks, seen)[1] if tracks else []
        if len(stays) != 1 or stays[0].centres.shape != first.centres.shape:
            return None
        return stays[0] if stays[0].searched.all() else None

    def _is_confirmed(self, stays: Sequence[Stay], is_known: bool) -> bool:
        points, first = self.index.points, stays[0]
        is_cut = self.trace.failed or not self.trace.complete
        if not centres.all_explained(self.track, self.seen, stays, is_cut, self.k is None):
            return False
        if is_known or (points % 1).any() or len(np.unique(points)) >= FEW_VALUES:
            return True
        all_pairs = np.count_nonzero(self.seen.is_given) * len(first.centres)
        return first.pairs == all_pairs and self.k in (None, len(first.centres))

    def runs(self) -> list[Run]:
        if not self.stays:
            return []
        loop = main_loop(self.trace, self.stays, len(self.index.points))
        *earlier, last = parts = split_restarts(self.stays, loop)
        runs = []
        for part, following in zip(earlier, parts[1:], strict=True):
            runs.append(self._run(*self._within(part, loop, following[0].first_look - 1), loop))
        end = self.trace.looks - 1
        stays, end = self._within(last, loop, end) if earlier else (last, end)
        if loop and loop.was_left:
            return [*runs, self._run(stays, end, loop)]
        broke_off = self.trace.failed or bool(loop and loop.was_thrown_out)
        return [*runs, self._run(stays, end, loop, self.trace.complete, broke_off)]

    def _within(
        self, stays: Sequence[Stay], loop: MainLoop | None, end: int
    ) -> tuple[Sequence[Stay], int]:
        """One of several runs ends with its loop. Later passes may measure against the best."""
        exits = (look for look, _ in (loop.exits if loop else ()) if look >= stays[0].first_end)
        left = min(end, next(exits, end))
        stays = [stay for stay in stays if stay.first_look <= left or self._holds(stay, left)]
        return stays, max(left, stays[-1].last_end)

    def _run(
        self,
        stays: Sequence[Stay],
        end: int,
        loop: MainLoop | None,
        complete: bool = True,
        broke_off: bool = False,
    ) -> Run:
        states = self._states(stays, end, loop, is_cut=broke_off or not complete)
        return Run(
            self.index.points,
            tuple(states),
            find_places(self.trace, self.seen, stays, states, loop),
            complete,
            self.track.address,
            self._is_whole,
            stays[0].first_look,
            loop.head.turns if loop else 0,
            broke_off,
        )

    @property
    def _is_whole(self) -> bool:
        return all(column.is_whole for column in self.track.coordinates)

    def _holds(self, stay: Stay, look: int) -> bool:
        return any(same(track.at(look), stay.centres) for track in self.tracks)

    def _states(
        self, stays: Sequence[Stay], last_look: int, loop: MainLoop | None, is_cut: bool
    ) -> list[State]:
        tracked = [stay for stay in stays if stay is not self.opening]
        holders = [
            t for t in self.tracks if all(same(t.at(s.first_end), s.centres) for s in tracked)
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
            steps.append(Pass(self._points_at(stay), values[at], moved, looks, self._is_whole))
            if at and loop:
                steps[-1].opens_turn = loop.turns_between(stays[at - 1].last_end, stay.first_end)
        labels = self._labels(holders, rows, steps)
        states = [
            State(step.centres, read, stay.passes, self._changed(step))
            for step, read, stay in zip(steps, labels, stays, strict=False)
        ]
        if steps and len(stays) > 1 and self._only_chose(stays[0], steps[0], labels[0], loop):
            return self._states(stays[1:], last_look, loop, is_cut)
        left = loop.exits[-1][0] if loop and loop.was_left else last_look
        if len(steps) > 2 and stays[-1].first_look > left:
            *earlier, last = map(Pass.leads_to_means, steps[:-1], labels)
            if all(earlier) and not last:  # the centres were rounded or scaled for a report
                return self._states(stays[:-1], max(left, stays[-2].last_end), loop, is_cut)
        if unfinished:
            states.append(State(values[len(steps)]))
        elif final is not None and self._last_move_counts(steps, labels, is_cut):
            states.append(State(values[-1]))
        return merged(aligned(states, steps))

    def _only_chose(
        self, stay: Stay, step: Pass, labels: Indices | None, loop: MainLoop | None
    ) -> bool:
        """Whether a first pass, before the loop, served to find a start and is no round."""
        if stay is self.opening:
            return not step.leads_to_means(labels)
        is_early = loop is not None and stay.last_end <= loop.entries[0]
        if not is_early or step.moved is None or (labels is not None and labels.min() >= 0):
            return False
        return bool(self.index.numbers_of(step.moved).min() >= 0)

    def _labels(
        self, holders: Sequence[Track], rows: Indices, steps: Sequence[Pass]
    ) -> list[Indices | None]:
        if not steps:
            return []
        sheets = [track.sheet for track in holders]
        return find_labels(Heap(self.columns, self.sheets, self.holdings, sheets, rows), steps)

    def _final(self, holders: Sequence[Track], last: Stay, look: int) -> Floats | None:
        """Where the last move left the centres. A copy for one pass does not follow them there."""
        ends = [end for track in holders if len(end := track.at(look))]
        if look == self.trace.looks - 1:
            ends = [end for end in ends if is_returned(self.trace, end)] or ends
        return next((end for end in ends if not same(end, last.centres)), None)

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
        self, steps: Sequence[Pass], labels: Sequence[Indices | None], is_cut: bool
    ) -> bool:
        """No pass vouches for the last centres. They may be half moved, or scaled for printing."""
        *earlier, last = map(Pass.leads_to_means, steps, labels)
        if last or is_cut or steps[-1].index is not self.index:
            return last
        final = steps[-1].moved
        assert final is not None
        is_set = final.any(axis=1)
        if not is_set.all() and (self.index.numbers_of(final[is_set]) >= 0).all():
            return False  # the next start is being picked
        return not (earlier and all(earlier)) or is_returned(self.trace, final)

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

    def _changed(self, step: Pass) -> Floats | None:
        return None if step.index is self.index else step.index.points
