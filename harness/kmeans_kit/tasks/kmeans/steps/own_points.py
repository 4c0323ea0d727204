"""Finds the points of a program that brings its own, by what was subtracted.

Columns of which nearly all values were subtracted, again and again, may be coordinates. Ids and
class labels never are. Such a guess counts only if centres are found for it, and if it accounts
for all that was measured in the first pass. One cluster's list, or one batch of data, does not.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct

from kmeans_kit.program import Trace
from kmeans_kit.tasks.kmeans.steps.centres import NEARLY_ALL
from kmeans_kit.tasks.kmeans.steps.labels import Step
from kmeans_kit.tasks.kmeans.steps.points import PointIndex
from kmeans_kit.tasks.kmeans.steps.reading import Reading, subtractions_of
from kmeans_kit.tasks.kmeans.steps.run import Run
from kmeans_kit.tasks.kmeans.steps.sheets import Sheet, sheets_of
from kmeans_ref.arguments import Floats

FEWEST_POINTS = 5
MOST_GUESSES = 6
FLAT_WIDTHS = (2, 3, 4)
FEW_CLASSES = 10


class Guess(Struct, frozen=True):
    rows: Floats
    measured: list[int]  # the columns that were subtracted

    @property
    def points(self) -> Floats:
        return np.ascontiguousarray(self.rows[:, self.measured])


def read_own_points(trace: Trace, like: Run | None) -> list[Run]:
    operands, counts = np.unique(subtractions_of(trace)[:, :2], return_counts=True)
    guesses: dict[bytes, Guess] = {}
    for sheet in sheets_of(trace.columns, FLAT_WIDTHS):
        for guess in _guesses(sheet, operands[counts > 1]):
            guesses.setdefault(guess.points.tobytes(), guess)
    ranked = sorted(guesses.values(), key=lambda guess: -guess.points.size)
    for guess in ranked[:MOST_GUESSES]:
        if runs := _runs(trace, guess, like):
            return runs
    return []


def _guesses(sheet: Sheet, subtracted: Floats) -> Iterator[Guess]:
    """From the sheet's first and last full version. Data is often scaled in place."""
    if sheet.most_rows < FEWEST_POINTS or not len(subtracted):
        return
    full = [rows for rows in sheet.versions if len(rows) == sheet.most_rows]
    for rows in [*full[-1:], *full[:-1][:1], *full[1:-1][:: len(full) // 4 + 1]]:
        found = subtracted[subtracted.searchsorted(rows) % len(subtracted)] == rows
        filled = rows.any(axis=1)
        if np.count_nonzero(filled) < FEWEST_POINTS:
            continue
        measured = np.flatnonzero(found[filled].mean(axis=0) >= NEARLY_ALL).tolist()
        if measured and len(np.unique(rows[filled][:, measured])) > 2:
            yield Guess(rows, measured)


def _runs(trace: Trace, guess: Guess, like: Run | None) -> list[Run]:
    reading = _narrowed(trace, guess, like)
    if reading is None:
        return []
    guess, found = reading
    runs = found.runs()
    # A coordinate that is averaged and never measured was forgotten in the distance.
    unmeasured = [
        column
        for column in range(guess.rows.shape[1])
        if column not in guess.measured and _may_be_coordinate(guess.rows[:, column])
    ]
    if unmeasured:
        wider = Guess(guess.rows, sorted(guess.measured + unmeasured))
        others = Reading(trace, wider.points, None).runs()
        if others and _moves(others[0])[:1] == [True]:
            runs = others
    return [run for run in runs if _is_one_run(run) and not _is_weighted(run, trace, found)]


def _narrowed(trace: Trace, guess: Guess, like: Run | None) -> tuple[Guess, Reading] | None:
    """Leaves out the columns and the unused room that the first pass did not measure."""
    for _ in range(3):
        points = guess.points
        address = like.address if like and like.points.shape[1] == points.shape[1] else None
        reading = Reading(trace, points, None, address)
        seen = reading.seen
        if not reading.stays:
            filled = guess.rows[points.any(axis=1)]
            columns = np.array(guess.measured)[seen.is_swept].tolist() or guess.measured
            if (len(filled), columns) == (len(points), guess.measured):
                return None
            guess = Guess(filled, columns)
            continue
        first = reading.stays[0]
        in_pass = first.measurements[seen.look[first.measurements] <= first.first_end]
        hits = np.bincount(seen.value[in_pass], minlength=len(seen.copies))
        is_measured = (hits >= seen.copies)[seen.values_of_points]
        columns = np.array(guess.measured)[is_measured.mean(axis=0) >= NEARLY_ALL].tolist()
        is_point = is_measured.all(axis=1) | points.any(axis=1)
        if not columns:
            return None
        if columns == guess.measured and is_point.all():
            few_skipped = np.count_nonzero(~is_measured.all(axis=1)) <= len(first.centres)
            return (guess, reading) if few_skipped and _is_all_data(reading) else None
        guess = Guess(guess.rows if columns != guess.measured else guess.rows[is_point], columns)
    return None


def _is_all_data(reading: Reading) -> bool:
    """Whether the first pass measured nothing against its centres but these points."""
    first, seen = reading.stays[0], reading.seen
    numbers = seen.number[first.measurements]
    during = reading.subtractions[reading.subtractions[:, 3] <= first.first_end]
    is_other = np.isin(during[:, 2], seen.site[first.measurements])
    is_other &= np.isin(during[:, :2], first.centres).any(axis=1)
    is_other &= ~np.isin(during[:, :2], first.centres).all(axis=1)
    is_other &= during[:, 3] >= first.first_look
    is_other[numbers[numbers < len(during)]] = False
    return int(np.count_nonzero(is_other)) < len(first.centres)


def _may_be_coordinate(values: Floats) -> bool:
    """Neither a class nor a running number."""
    distinct = np.unique(values)
    is_numbering = (distinct % 1 == 0).all() and (np.diff(distinct) == 1).all()
    return len(distinct) > min(FEW_CLASSES, len(values) / 2) and not is_numbering


def _steps(run: Run) -> Sequence[Step]:
    index = PointIndex(run.points)
    pairs = zip(run.states, run.states[1:], strict=False)
    return [Step(index, state.centres, after.centres, (0, 0, 0)) for state, after in pairs]


def _moves(run: Run) -> list[bool]:
    """For each move, whether it led to the means."""
    return [
        step.fit(step.nearest if state.labels is None else state.labels).followed == 1
        for step, state in zip(_steps(run), run.states, strict=False)
    ]


def _is_one_run(run: Run) -> bool:
    """Without a main loop to tell them apart, a wrong move among right ones may be a new start."""
    return run.turns > 0 or len(set(_moves(run))) < 2


def _is_weighted(run: Run, trace: Trace, reading: Reading) -> bool:
    """Code that divides each difference by a spread measures in other units than it keeps."""
    sites = np.unique(reading.seen.site[reading.stays[0].measurements])
    if not any(trace.sites[site].then_divides for site in sites):
        return False
    labelled = zip(_steps(run), run.states, strict=False)
    return any(state.labels is None or step.fit(state.labels).near < 1 for step, state in labelled)
