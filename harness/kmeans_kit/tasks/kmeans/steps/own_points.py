"""Finds the points of a program that brings its own, by what was subtracted.

Columns of which nearly all values were subtracted, again and again, may be coordinates. Ids and
class labels never are. Such a guess counts only if centres are found for it, and if it accounts
for all that was measured in the first pass. One cluster's list, or one batch of data, does not.
"""

from collections.abc import Iterator
from operator import itemgetter

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from kmeans_kit.tasks.kmeans.steps.centres import NEARLY_ALL
from kmeans_kit.tasks.kmeans.steps.distances import FEWEST_POINTS, subtractions_of
from kmeans_kit.tasks.kmeans.steps.passes import moves_to_means
from kmeans_kit.tasks.kmeans.steps.reading import Reading
from kmeans_kit.tasks.kmeans.steps.run import Run
from kmeans_kit.tasks.kmeans.steps.sheets import Sheet, sheets_of
from kmeans_kit.traces import Trace
from kmeans_ref.arguments import Floats

MOST_GUESSES = 6
FLAT_WIDTHS = (2, 3, 4)
FEW_CLASSES = 10
MOST_COLUMNS = 65


class Guess(Struct, frozen=True):
    rows: Floats
    measured: list[int]  # the columns that were subtracted

    @property
    def points(self) -> Floats:
        return np.ascontiguousarray(self.rows[:, self.measured])


def read_own_points(trace: Trace, like: Run | None) -> list[Run]:
    operands, counts = np.unique(subtractions_of(trace)[:, :2], return_counts=True)
    total = len(subtractions_of(trace))
    guesses: dict[bytes, tuple[tuple[int, bool], Guess]] = {}
    for sheet in sheets_of(trace.columns, FLAT_WIDTHS):
        for guess in _guesses(sheet, operands[counts > 1]):
            distinct = len(set(map(bytes, guess.points)))
            if distinct >= FEWEST_POINTS and len(guess.measured) < min(
                len(guess.rows), MOST_COLUMNS
            ):
                rank = -distinct * len(guess.measured), sheet.is_grouped
                key = guess.points.tobytes()
                guesses[key] = min(
                    (rank, guess), guesses.get(key, (rank, guess)), key=itemgetter(0)
                )
    best, most = None, 0
    for _, guess in sorted(guesses.values(), key=itemgetter(0))[:MOST_GUESSES]:
        if 2 * guess.points.size > total or (like and len(guess.measured) < like.points.shape[1]):
            continue
        if found := _narrowed(trace, guess, like):
            accounted = sum(len(stay.measurements) for stay in found[1].stays)
            if accounted > most:
                best, most = found, accounted
        if 2 * most > total:
            break
    return with_forgotten_coordinates(trace, best[0], best[1].runs()) if best else []


def _guesses(sheet: Sheet, subtracted: Floats) -> Iterator[Guess]:
    """From a few of the sheet's full versions, the last first. Data is often scaled in place."""
    # The members of all clusters as one column are coordinates in a row, and no points.
    if sheet.is_grouped and sheet.width == 1 and sheet.columns[0].versions[-1].width > 1:
        return
    if sheet.most_rows < FEWEST_POINTS or not len(subtracted):
        return
    full = [rows for rows in sheet.versions if len(rows) == sheet.most_rows]
    for rows in [*full[-1:], *full[:-1][:1], *full[1:-1][:: len(full) // 3 + 1]]:
        filled = rows[rows.any(axis=1)]
        if len(filled) < FEWEST_POINTS:
            continue
        found = subtracted[subtracted.searchsorted(filled) % len(subtracted)] == filled
        varies = (filled != filled[0]).any(axis=0)
        measured = np.flatnonzero((found.mean(axis=0) >= NEARLY_ALL) & varies).tolist()
        # Small whole numbers are subtracted everywhere, so a class can look like a coordinate.
        likely = [column for column in measured if _may_be_coordinate(filled[:, column])]
        yield from (Guess(rows, columns) for columns in (measured, likely) if columns)


def with_forgotten_coordinates(trace: Trace, guess: Guess, runs: list[Run]) -> list[Run]:
    """A coordinate that is averaged and never measured was forgotten in the distance."""
    unmeasured = [
        column
        for column in range(guess.rows.shape[1])
        if column not in guess.measured and _may_be_coordinate(guess.rows[:, column])
    ]
    if not unmeasured or not runs or not (address := runs[0].address):
        return runs
    wider = Guess(guess.rows, sorted(guess.measured + unmeasured))
    shift = address.columns[0] - guess.measured[0]  # the centres are likely laid out alike
    address = replace(address, columns=tuple(column + shift for column in wider.measured))
    others = Reading(trace, wider.points, None, address).runs()
    return others if others and moves_to_means(others[0])[:1] == [True] else runs


def _narrowed(trace: Trace, guess: Guess, like: Run | None) -> tuple[Guess, Reading] | None:
    """Leaves out the columns and the unused room that the first pass did not measure."""
    for _ in range(3):
        points = guess.points
        if len(points) < FEWEST_POINTS:
            return None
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
        first = next(stay for stay in reading.stays if stay is not reading.opening)
        in_pass = first.measurements[seen.look[first.measurements] <= first.last_end]
        matches = reading.track.matches[in_pass].sum(axis=1)
        hits = np.bincount(seen.value[in_pass], matches, minlength=len(seen.copies))
        is_measured = (hits >= seen.copies * first.searched.sum())[seen.values_of_points]
        columns = np.array(guess.measured)[is_measured.mean(axis=0) >= NEARLY_ALL].tolist()
        is_point = is_measured.all(axis=1) | points.any(axis=1)
        if not columns:
            return None
        if columns == guess.measured and is_point.all():
            few_skipped = np.count_nonzero(~is_measured.all(axis=1)) <= 1
            return (guess, reading) if few_skipped and _is_all_data(reading) else None
        guess = Guess(guess.rows if columns != guess.measured else guess.rows[is_point], columns)
    return None


def _is_all_data(reading: Reading) -> bool:
    """Whether the statements of the first passes subtracted nothing else while these lasted."""
    seen = reading.seen
    operands, (sites, looks) = reading.subtractions[:, :2], reading.subtractions[:, 2:].T
    # After a move, the old centres may be measured against the new.
    for moves, stay in enumerate(reading.stays[:2]):
        in_pass = stay.measurements[seen.look[stay.measurements] <= stay.first_end]
        # A start that is found point by point ends on values that the first pass then uses.
        earliest = stay.first_look
        if moves == 0 and len(in_pass) > seen.points.size * len(stay.centres):
            earliest = seen.look[in_pass[-seen.points.size * len(stay.centres)]]
        is_other = (earliest <= looks) & (looks <= stay.first_end)
        is_other &= np.isin(sites, seen.site[in_pass])
        is_other[seen.number[in_pass]] = False
        others = np.isin(operands[is_other], stay.centres).sum(axis=1) == 1
        if np.count_nonzero(others) >= len(stay.centres) + moves * stay.centres.size:
            return False
        if np.count_nonzero(is_other) > len(in_pass) / 10 + 2 * stay.centres.size:
            return False
    return True


def _may_be_coordinate(values: Floats) -> bool:
    """Neither a class nor a running number."""
    distinct = np.unique(values)
    if (distinct % 1).any():
        return len(distinct) > 4  # a few classes may have been scaled with the rest
    return len(distinct) > min(FEW_CLASSES, len(values) / 2) and (np.diff(distinct) != 1).any()
