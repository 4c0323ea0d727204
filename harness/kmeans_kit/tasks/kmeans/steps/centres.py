"""Finds the centres by what is subtracted from the points, and the values that a pass used.

With the points 1, 2 and 9, the subtractions 1-0, 1-8, 2-0, 2-8, 9-0, 9-8 are one pass of the
centres 0 and 8. The sheet that held the other operand of most such subtractions, at their time, is
the centres. A value of that sheet is a stay if whole passes used it, so half-finished sums, and
the one distance a point of an inertia, never count.

Numbers are compared by their bits here, so that a NaN equals a NaN.
"""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from kmeans_kit.tasks.kmeans.steps.run import Address
from kmeans_kit.tasks.kmeans.steps.sheets import Sheet
from kmeans_ref.arguments import Floats, Indices

NEARLY_ALL = 0.74  # of the points; wrong code skips some, or overwrites them
MOST_CENTRES = 33
MOST_AMBIGUOUS = 100_000  # measurements; more would take minutes to sort out
NO_ROW = -1  # bits that no number in a trace has
Bits = NDArray[np.int64]


class Measurements:
    """The subtractions that have a coordinate of a point on one side, in order of time."""

    def __init__(self, subtractions: Floats, points: Floats, later: Sequence[Floats]) -> None:
        self.points = points
        self.swept: list[set[int]] = []  # by coordinate: what was subtracted from many points
        self.needed = np.zeros(points.shape[1])  # by coordinate: how many values are nearly all
        operands = subtractions[:, :2].ravel().view(np.int64)
        parts, is_given, of_each = [], [], []
        copies: list[Indices] = []
        of_points = np.zeros(len(operands), dtype=bool)
        for axis in range(points.shape[1]):
            given = (points[:, axis] + 0.0).view(np.int64)
            known = np.unique(np.concatenate([given, *(p[:, axis].view(np.int64) for p in later)]))
            value_of_point = known.searchsorted(given)
            counts = np.bincount(value_of_point, minlength=len(known))
            value = known.searchsorted(operands) % len(known)
            places = np.flatnonzero(known[value] == operands)
            of_points[places] = True
            first_value = sum(map(len, copies))
            parts.append((places, np.full(len(places), axis), value[places] + first_value))
            of_each.append(value_of_point + first_value)
            copies.append(np.maximum(counts, 1))
            is_given.append(counts > 0)
            self.needed[axis] = NEARLY_ALL * np.count_nonzero(counts)
            others, often = np.unique(operands[places ^ 1], return_counts=True)
            self.swept.append(set(others[often >= NEARLY_ALL * len(points)].tolist()))
        joined = np.concatenate(parts, axis=1)
        if joined.shape[1] > max(MOST_AMBIGUOUS, 3 * len(operands)):
            # A few values fit every coordinate, as in a wide table of 0 and 1: that shows nothing.
            joined, self.swept = joined[:, :0], [set() for _ in self.swept]
        self.all_swept: set[int] = set().union(*self.swept)
        self.is_swept = np.array([bool(values) for values in self.swept])
        places, self.axis, self.value = joined[:, joined[0].argsort(kind="stable")]
        self.number, self.side = np.divmod(places, 2)  # of the subtraction, and of the point in it
        self.other = operands[places ^ 1]
        self.between_points = of_points[places ^ 1]
        self.site, self.look = subtractions[self.number, 2:].astype(np.intp).T
        self.values_of_points = np.array(of_each).T
        # By value of a coordinate:
        self.copies = np.concatenate(copies)  # how many points have it
        self.is_given = np.concatenate(is_given)
        self.axis_of = np.repeat(np.arange(len(copies)), [len(each) for each in copies])


class Track:
    """Some columns of a sheet, as a candidate for the centres."""

    def __init__(self, sheet: Sheet, columns: list[int], room: int, seen: Measurements) -> None:
        self.sheet = sheet
        self.room = room
        self.coordinates = [sheet.columns[c % len(sheet.columns)] for c in columns]
        self.address = Address(sheet.columns[0].path, sheet.layout, tuple(columns))
        stack = np.full((len(sheet.looks) + 1, room, len(columns)), NO_ROW)
        for slot, rows in zip(stack[1:], sheet.versions, strict=True):
            slot[: len(rows)] = rows[:room, columns].view(np.int64)
        changed = np.append(True, (stack[1:] != stack[:-1]).any(axis=(1, 2)))
        self.values: Bits = stack[changed]
        self.looks = np.array([-1, *sheet.looks])[changed]
        self.value_of = self.looks.searchsorted(seen.look, "right") - 1  # by measurement
        self.matches = self.values[self.value_of, :, seen.axis] == seen.other[:, None]
        self.explains = self.matches.any(axis=1)
        self.explained = int(np.count_nonzero(np.diff(seen.number[self.explains], prepend=-1)))

    def at(self, look: int) -> Floats:
        bits: Bits = self.values[self.looks.searchsorted(look, "right") - 1]
        centres: Floats = bits[bits[:, 0] != NO_ROW].view(np.float64)
        return centres


class Stay(Struct, eq=False):
    """A time during which the centres had one value, and the points were measured against it."""

    centres: Floats
    searched: NDArray[np.bool_]  # which of them nearly all points were measured against
    passes: int
    pairs: int  # how many different pairs of a point's value and a centre were subtracted
    first_look: int  # at the start of its first pass
    first_end: int  # the look after its first pass
    last_end: int  # and after its last
    measurements: Indices


def tracks(sheets: Sequence[Sheet], seen: Measurements, k: int | None) -> list[Track]:
    """The readings of the heap that hold what was subtracted from the points, the best first."""
    count, width = seen.points.shape
    candidates = []
    for sheet in sheets:
        if sheet.is_grouped or sheet.width < width or not _holds_any(sheet, seen.all_swept):
            continue
        room = min(sheet.most_rows, k + 1 if k else min(MOST_CENTRES, count - 1))
        if room < min(k or 2, 2):
            continue
        if sheet.most_rows > room and any(rows[room:].any() for rows in sheet.versions):
            continue
        columns, fit = _coordinates(sheet, seen.swept)
        candidates.append((fit, sheet, columns, room))
    most = max((fit for fit, *_ in candidates), default=0)
    found = [
        Track(sheet, columns, room, seen)
        for fit, sheet, columns, room in candidates
        if 3 * fit > most
    ]
    return sorted(found, key=lambda track: (-track.explained, track.room != k, -track.room))


def track_at(address: Address, sheets: Sequence[Sheet], seen: Measurements) -> Track | None:
    for sheet in sheets:
        is_there = (sheet.columns[0].path, sheet.layout) == (address.path, address.layout)
        if is_there and sheet.width > max(address.columns):
            return Track(sheet, list(address.columns), sheet.most_rows, seen)
    return None


def best_track(candidates: Sequence[Track], seen: Measurements) -> tuple[Track, list[Stay]]:
    """The one whose whole passes account for most subtractions, and its stays."""
    one_centre = len(seen.points) * int(seen.is_swept.sum())
    best: tuple[Track, list[Stay]] = candidates[0], []
    most = 0
    tried = set()
    for track in candidates:
        likeness = track.matches.tobytes()
        if track.explained <= most or likeness in tried:
            continue
        tried.add(likeness)
        found = without_start_up(stays(track, seen))
        accounted = one_centre * sum(stay.passes * int(stay.searched.sum()) for stay in found)
        accounted = min(accounted, track.explained)
        if accounted > most:
            best, most = (track, found), accounted
    return best


def _holds_any(sheet: Sheet, bits: set[int]) -> bool:
    if sheet.layout == "colours":
        return True
    versions = {version.values for column in sheet.columns for version in column.versions}
    return not bits.isdisjoint(memoryview(b"".join(versions)).cast("q"))


def _coordinates(sheet: Sheet, swept: Sequence[set[int]]) -> tuple[list[int], int]:
    """A column for each coordinate, and how many of the swept values these hold.

    A coordinate that the distance ignores is known by its neighbours.
    """
    held = [set(column) for column in np.concatenate(sheet.versions).view(np.int64).T.tolist()]
    fits = [[len(values & column) for column in held] for values in swept]
    if any(values and not max(fit) for values, fit in zip(swept, fits, strict=True)):
        return [], 0
    first = max(
        range(sheet.width - len(swept) + 1),
        key=lambda first: sum(fit[first + axis] for axis, fit in enumerate(fits)),
    )
    columns = [
        first + axis if 2 * fit[first + axis] >= max(fit) else fit.index(max(fit))
        for axis, fit in enumerate(fits)
    ]
    if len(set(columns)) < len(columns):
        return [], 0
    return columns, sum(fit[column] for fit, column in zip(fits, columns, strict=True))


def stays(track: Track, seen: Measurements) -> list[Stay]:
    """Each value of the track of which some centre was subtracted from nearly all points."""
    found = []
    explained = np.flatnonzero(track.explains)
    bounds = track.value_of[explained].searchsorted(np.arange(len(track.values) + 1))
    for value in np.flatnonzero(np.diff(bounds) >= seen.needed.min()):
        if stay := _stay(track, seen, explained[bounds[value] : bounds[value + 1]]):
            found.append(stay)
    return found


def _stay(track: Track, seen: Measurements, measurements: Indices) -> Stay | None:
    looks = seen.look[measurements]
    centres = track.at(looks[0])
    which, row = np.nonzero(track.matches[measurements])
    size = len(seen.copies)
    pair = row * size + seen.value[measurements[which]]
    counts = np.bincount(pair, minlength=len(centres) * size).reshape(-1, size)
    on_axis = seen.axis_of[:, None] == np.arange(len(seen.needed))
    covered = (counts > 0).astype(float) @ on_axis >= seen.needed  # by centre and coordinate
    if not covered.any():
        return None
    # A pass subtracts each pair once, or more often if points or centres share the value.
    bits = centres.view(np.int64)
    per_pass = (bits[:, None] == bits).sum(axis=1)[:, seen.axis_of] * seen.copies
    counted = (counts > 0) & covered[:, seen.axis_of] & seen.is_given
    if not counted.any():
        return None
    rounds = np.sort(counts[counted] // per_pass[counted])
    passes = max(1, int(rounds[len(rounds) // 10]))
    # The end of a pass is when the last pair has had its turn.
    in_order = looks[which][pair.argsort(kind="stable")]
    starts = (counts.cumsum() - counts.ravel())[counted.ravel()]

    def end_of(number: int) -> int:
        turns = np.minimum(number * per_pass[counted], counts[counted])
        return int(in_order[starts + turns - 1].max())

    first_end = end_of(1)
    last_end = end_of(passes) if passes > 1 else first_end
    pairs = int(counted.sum())
    searched = covered.any(axis=1)
    return Stay(centres, searched, passes, pairs, int(looks[0]), first_end, last_end, measurements)


def without_start_up(found: Sequence[Stay]) -> list[Stay]:
    """Drops the passes that search fewer centres than the run does, as those of k-means++ do."""
    most = max(int(stay.searched.sum()) for stay in found) if found else 0
    kept: list[Stay] = []
    for stay, following in zip(found, [*found[1:], None], strict=False):
        searched = int(stay.searched.sum())
        choosing = following is not None and _adds_centres(stay, following)
        if stay.searched.all():  # a list that grows at the start, or one without empty clusters
            keep = searched == most or not choosing
        else:
            keep = searched >= max(most - 1, min(most, 2)) and not (choosing and searched < most)
            keep = keep and not (choosing and not kept)
        if keep:
            kept.append(stay)
    return kept


def _adds_centres(stay: Stay, following: Stay) -> bool:
    later = set(map(tuple, following.centres.tolist()))
    return later.issuperset(map(tuple, stay.centres[stay.searched].tolist()))


def all_explained(
    track: Track, seen: Measurements, kept: Sequence[Stay], is_cut: bool, any_start: bool
) -> bool:
    """False if about a pass of distances used centres that no stay has: a step would be missing."""
    in_stay = np.zeros(len(seen.look), dtype=bool)
    for stay in kept:
        in_stay[stay.measurements] = True
    sites = np.bincount(seen.site[in_stay], minlength=seen.site.max() + 1) > 0
    distances = sites[seen.site] & ~seen.between_points
    distances &= np.diff(seen.number, prepend=-1) > 0  # once for each subtraction
    ends = [stay.last_end for stay in kept]
    if any_start:  # such as by moving the centres point by point, which sweeps no value
        distances &= (seen.look > ends[0]) | np.isin(seen.other, list(seen.all_swept))

    def most_missed(explains: NDArray[np.bool_]) -> float:
        """For each pass, in any time between the ends of two stays."""
        missed = distances & (np.bincount(seen.number, explains)[seen.number] == 0)
        counts = np.bincount(np.searchsorted(ends, seen.look[missed]), minlength=len(ends) + 1)
        return float(
            (counts / [*(stay.passes for stay in kept), 1])[: -1 if is_cut else None].max()
        )

    one_centre = len(seen.points) * np.count_nonzero(np.bincount(seen.axis[in_stay]))
    rows = max(len(stay.centres) for stay in kept)
    if most_missed(in_stay) > NEARLY_ALL * one_centre * max(rows, 2):
        return False
    if all(stay.searched.all() for stay in kept):
        return True
    # A centre that moves during the pass looks like one that is not searched.
    return bool(most_missed(track.explains) <= one_centre / 2)
