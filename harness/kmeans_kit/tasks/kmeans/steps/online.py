"""Tells centres that move in the middle of a pass, for which no run can be read."""

import numpy as np

from kmeans_kit.records import Frame
from kmeans_kit.tasks.kmeans.steps.centres import Measurements
from kmeans_kit.tasks.kmeans.steps.reading import subtractions_of
from kmeans_kit.traces import Trace
from kmeans_ref.arguments import Floats

FEWEST_POINTS = 12


def moves_in_mid_pass(trace: Trace | None, points: Floats, k: int) -> Frame | None:
    """The statement that moves a centre after each point, if that is certain.

    A pass over the points meets k centres. Here the first two each meet new ones all along, and
    these had just been stored. One such pass alone is a common way to find a start.
    """
    count = len(points)
    if trace is None or k < 2 or count < max(FEWEST_POINTS, 4 * k) or not trace.subtractions:
        return None
    if len(np.unique(points)) < points.size:  # equal numbers would blur the counts
        return None
    seen = Measurements(subtractions_of(trace), points, [])
    if not len(seen.site):
        return None
    is_distance = seen.site == np.bincount(seen.site).argmax()
    is_distance &= seen.side == np.bincount(seen.side[is_distance]).argmax()
    distances = np.flatnonzero(is_distance & (seen.axis == seen.axis[is_distance][0]))
    visits = np.cumsum(np.diff(seen.value[distances], prepend=-1) != 0) - 1  # of points
    stores = np.frombuffer(trace.stores).reshape(-1, 3)
    for number in (0, 1):
        one_pass = distances[visits // count == number]
        met = np.unique(seen.other[one_pass])
        is_stored = np.isin(stores[:, 0].view(np.int64), met)
        is_pass = len(np.unique(seen.value[one_pass])) >= 0.9 * count
        if not is_pass or len(np.unique(stores[is_stored, 0])) < k + count / 2:
            return None
    return trace.sites[np.bincount(stores[is_stored, 1].astype(np.intp)).argmax()].frame
