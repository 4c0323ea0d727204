"""Finds runs by the distances, where no guess at the heap's columns has led to one.

The distances tell which points were measured, and a table in the heap gives their order. Where the
heap does not show the centres, because they lie in single variables, the distances stand in for it.
Since less bears such a run out, it counts only if one of its steps is right, or it has many rounds.
"""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from kmeans_kit.tasks.kmeans.steps.distances import (
    FEWEST_POINTS,
    Distances,
    distances_in,
    subtractions_of,
)
from kmeans_kit.tasks.kmeans.steps.own_points import Guess, with_forgotten_coordinates
from kmeans_kit.tasks.kmeans.steps.passes import Pass, moves_to_means
from kmeans_kit.tasks.kmeans.steps.points import PointIndex
from kmeans_kit.tasks.kmeans.steps.reading import Reading
from kmeans_kit.tasks.kmeans.steps.run import Run
from kmeans_kit.tasks.kmeans.steps.sheets import Sheet, sheets_of
from kmeans_kit.traces import Column, Trace, Version
from kmeans_ref.arguments import Floats

MEASURED = ".kit.measured[]"


def read_by_distances(trace: Trace) -> list[Run]:
    for distances in distances_in(trace):
        if len(distances.data) < FEWEST_POINTS:
            continue
        held = _in_heap(trace, distances.data)
        if held is None and distances.data.shape[1] == 1:
            continue  # one number may only sum a point up, as the average of its coordinates does
        points = distances.data if held is None else held.points
        for found in _readings(trace, distances, points):
            runs = [run for run in found if len(run.states[0].centres) > 1]
            if runs and _is_borne_out(runs[0], held is not None):
                return with_forgotten_coordinates(trace, held, runs) if held else runs
    return []


def _readings(trace: Trace, distances: Distances, points: Floats) -> Iterator[list[Run]]:
    yield Reading(trace, points, None).runs()
    if part := _first_stretch(trace, distances):
        yield [run for run in Reading(part, points, None).runs() if _moves_right(run)]
    if shown := with_measured_centres(trace, distances):
        yield Reading(shown, points, None).runs()


def _moves_right(run: Run) -> bool:
    return len(run.states) > 1 and all(moves_to_means(run))


def _is_borne_out(run: Run, points_are_held: bool) -> bool:
    if not points_are_held and run.address and run.address.path.startswith(MEASURED):
        return _moves_right(run)  # what is converted for each distance may have its means elsewhere
    first = run.states[0]
    step = Pass(PointIndex(run.points), first.centres, None, (0, 0, 0))
    is_nearest = first.labels is not None and step.fit(first.labels).near == 1
    return is_nearest or any(moves_to_means(run)) or min(run.turns, len(run.states)) > 2


def _in_heap(trace: Trace, data: Floats) -> Guess | None:
    """From a table with all these points, and at most one more that the code may have skipped."""
    wanted = set(map(tuple, data.tolist()))
    found = []
    for sheet in sheets_of(trace.columns, [data.shape[1]]):
        if sheet.is_grouped or sheet.width < data.shape[1] or sheet.most_rows < len(wanted):
            continue
        for rows in _full_versions(sheet):
            if not (columns := _columns_with(rows, data)):
                continue
            is_filled = rows[:, columns].any(axis=1)
            if np.count_nonzero(~is_filled) > np.count_nonzero(~data.any(axis=1)):
                rows = rows[is_filled]  # the rest is spare room
            if 0 <= len(rows) - len(data) <= 1 and wanted <= set(
                map(tuple, rows[:, columns].tolist())
            ):
                found.append(Guess(rows, columns))
                break
    return min(found, key=lambda each: (len(each.rows), -each.rows.shape[1]), default=None)


def _full_versions(sheet: Sheet) -> Iterator[Floats]:
    """A few of them. Data is often scaled in place, and lists lose their start points."""
    long = [rows for rows in sheet.versions if 2 * len(rows) > sheet.most_rows]
    yield from [*long[-1:], *long[:-1][:: len(long) // 8 + 1]]


def _columns_with(rows: Floats, data: Floats) -> list[int]:
    columns: list[int] = []
    for values in data.T:
        fitting = (c for c in range(rows.shape[1]) if c not in columns and values[0] in rows[:, c])
        column = next((c for c in fitting if np.isin(values, rows[:, c]).all()), None)
        if column is None:
            return []
        columns.append(column)
    return columns


def _first_stretch(trace: Trace, distances: Distances) -> Trace | None:
    """Only the first passes that follow each other. Other algorithms may share the distance."""
    sweeps = np.flatnonzero(np.isin(distances.centres.of_distance, distances.sweeping))
    stretches = np.split(sweeps, np.flatnonzero(np.diff(sweeps) > len(distances.data)) + 1)
    first, last = distances.numbers[stretches[0][[0, -1]], [0, -1]]
    subtractions = subtractions_of(trace)
    if last - first + 1 == len(subtractions):
        return None
    return replace(trace, subtractions=subtractions[first : last + 1].tobytes())


def with_measured_centres(trace: Trace, distances: Distances) -> Trace | None:
    """Adds a column with the centres that the first point met in each pass."""
    subtractions, first_point = subtractions_of(trace), distances.visits[0].point
    elsewhere = np.delete(subtractions, distances.numbers.ravel(), axis=0)[:, :2]
    visits = [visit for visit in distances.visits if visit.point == first_point]
    of_points = np.isin(elsewhere, distances.points.rows).any(axis=1)
    if of_points.sum() > len(visits) * distances.points.rows.size / 2:
        return None  # another statement may measure the first centre
    states = {
        int(subtractions[distances.numbers[visit.first, 0], 3]): rows
        for visit in visits
        if len(rows := distances.centres.rows[list(visit.centres)]) > 1
    }
    if not states:
        return None
    versions = [Version(rows.tobytes(), rows.shape[1], []) for rows in states.values()]
    is_whole = not any((rows % 1).any() for rows in states.values())
    longest = max(rows.size for rows in states.values())
    column = Column(
        MEASURED + "[]", ".kit", MEASURED, 2, False, is_whole, False, longest, [*states], versions
    )
    return replace(trace, columns=[*trace.columns, column])
