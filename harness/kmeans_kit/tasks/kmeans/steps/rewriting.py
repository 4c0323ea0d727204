"""Works out what to write into a program's tables, so that it runs on other points.

Rows are replaced by value, wherever they lie. If (2, 10) is to become (3, 4), it does so among the
points, in the list of a cluster, and in a centre that was copied from it or shares it. Nothing here
is trusted: the run that follows counts only if it is read on the new points.
"""

from collections.abc import Sequence

import numpy as np

from kmeans_kit.tasks.kmeans.steps.loops import events_of
from kmeans_kit.tasks.kmeans.steps.points import PointIndex
from kmeans_kit.tasks.kmeans.steps.run import Run
from kmeans_kit.tasks.kmeans.steps.sheets import sheets_of, values_at
from kmeans_kit.traces import Rewrite, Trace
from kmeans_ref.arguments import Floats


class Tables:
    """Those that hold the points and the start of one of a trace's runs."""

    def __init__(self, trace: Trace, runs: Sequence[Run], run: Run) -> None:
        self.run, start = run, run.states[0].centres
        self.event = _before_pass(trace, runs, run)
        self._index = PointIndex(np.vstack([run.points, start]))
        # A start centre that is one of the points stays with it. The others get any point.
        numbers = PointIndex(run.points).numbers_of(start)
        spare = [each for each in range(len(run.points)) if each not in numbers]
        first = [number if number >= 0 else spare.pop() for number in numbers.tolist()]
        self._order = np.argsort([*first, *spare])
        self._held = [
            (sheet, columns)
            for sheet in sheets_of(trace.columns, [start.shape[1]])
            if len(rows := sheet.at(run.first_look)) > 1 and (columns := self._columns_in(rows))
        ]
        # A short reading of a table may hold points by chance. The longest is written last.
        self._held.sort(key=lambda held: held[0].most_rows)

    def _columns_in(self, rows: Floats) -> list[int] | None:
        filled = rows[rows.any(axis=1)]  # an array may have spare room
        return self._index.columns_in(filled)

    @property
    def hold_whole_numbers(self) -> bool:
        return any(
            sheet.columns[column % len(sheet.columns)].is_whole
            for sheet, columns in self._held
            for column in columns
        )

    def points(self, new_rows: Floats) -> Floats:
        """In the order in which the program will have them. The new rows begin with the start."""
        return new_rows[self._order]

    def rewrite(self, new_rows: Floats) -> Rewrite:
        look, before, after = self.run.first_look, {}, {}
        new_rows = np.vstack([self.points(new_rows), new_rows[: len(self.run.states[0].centres)]])
        for sheet, columns in self._held:
            rows = sheet.at(look).copy()
            numbers = self._index.numbers_of(rows[:, columns])
            rows[np.flatnonzero(numbers >= 0)[:, None], columns] = new_rows[numbers[numbers >= 0]]
            for column, values in zip(sheet.columns, sheet.with_rows(look, rows), strict=True):
                before[column.path] = values_at(column, look)[: len(values)].tobytes()
                after[column.path] = values.tobytes()
        return Rewrite(self.event, before, after)


def _before_pass(trace: Trace, runs: Sequence[Run], run: Run) -> int:
    """The last event before the loop that makes the first pass: no point is in a variable yet.

    The loops within it turn several times for each point, and it does at most once.
    """
    visits = sum(len(each.points) * state.passes for each in runs for state in each.states)
    events = events_of(trace)
    earlier = [trace.sites[site] for site, look in events.tolist() if look <= run.first_look]
    outer = (at for at, site in enumerate(earlier) if site.loop_end and site.count < 1.5 * visits)
    return max(outer, default=0) - 1
