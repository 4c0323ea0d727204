"""Tells centres that move after each point, for which no run can be read."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kmeans_kit.records import Frame
from kmeans_kit.tasks.kmeans.steps.distances import (
    FEWEST_POINTS,
    NEARLY_ALL,
    Distances,
    Visit,
    distances_in,
    subtractions_of,
)
from kmeans_kit.traces import Trace
from kmeans_ref.arguments import Floats
from kmeans_ref.distances import squared_distances

MOSTLY = 0.6


class OnlineRun(NamedTuple):
    points: Floats
    start: Floats
    place: Frame  # what stored the moved centres
    repeats: bool  # they moved in a later pass too; one such pass is a common way to find a start
    to_nearest: bool  # the centre that moved was always the nearest
    rests: bool  # in the last pass none moved


def find_online_run(trace: Trace | None) -> OnlineRun | None:
    if trace is None:
        return None
    with np.errstate(all="ignore"):
        total = len(subtractions_of(trace))
        busiest = (each for each in distances_in(trace) if 2 * each.numbers.size > total)
        # Wider rows hold several distances each, and always seem to move.
        plainest = min(busiest, key=lambda each: each.numbers.shape[1], default=None)
        return _online(trace, plainest) if plainest else None


def _online(trace: Trace, distances: Distances) -> OnlineRun | None:
    visits = distances.visits
    points = list(dict.fromkeys(visit.point for visit in visits))
    ks = np.array([len(visit.centres) for visit in visits])
    if len(points) < FEWEST_POINTS or np.mean(ks == max(2, np.median(ks))) < NEARLY_ALL:
        return None
    # A point joins one cluster, and may leave another.
    left = [set(one.centres) - set(two.centres) for one, two in pairwise(visits)]
    moved = [0 < len(each) <= 2 for each in left]
    first_pass = len(points) - 1
    if np.mean(moved[:first_pass]) < MOSTLY:
        return None
    nearest = [
        not gone.isdisjoint(_nearest(distances, visit))
        for visit, gone, counts in zip(visits, left, moved, strict=False)
        if counts
    ]
    later_passes = round(len(moved[first_pass:]) / len(points))
    repeats = sum(moved[first_pass:]) > later_passes + 1  # a plain run moves once a pass
    has_ended = trace.complete and not trace.failed
    if np.mean(nearest) < MOSTLY or not (repeats or (has_ended and not later_passes)):
        return None
    return OnlineRun(
        distances.points.rows[points],
        distances.centres.rows[list(visits[0].centres)],
        _storing(trace, distances),
        repeats,
        all(nearest),
        repeats and has_ended and not any(left[-first_pass:]),
    )


def _nearest(distances: Distances, visit: Visit) -> list[int]:
    centres = distances.centres.rows[list(visit.centres)]
    [squares] = squared_distances(distances.points.rows[[visit.point]], centres)
    return list(np.array(visit.centres)[squares <= np.nanmin([*squares, np.inf]) * (1 + 1e-6)])


def _storing(trace: Trace, distances: Distances) -> Frame:
    """Whole numbers are not seen being stored. Then the distance has to do."""
    values, sites, _ = np.frombuffer(trace.stores).reshape(-1, 3).T
    sites = sites[np.isin(values, distances.centres.rows) & ~np.isin(values, distances.points.rows)]
    if not len(sites):
        sites = subtractions_of(trace)[distances.numbers[0], 2]
    return trace.sites[np.bincount(sites.astype(np.intp)).argmax()].frame
