"""Tells centres that move in the middle of a pass, for which no run can be read."""

import numpy as np

from kmeans_kit.program import Trace
from kmeans_kit.records import Frame
from kmeans_kit.tasks.kmeans.steps.centres import Measurements
from kmeans_kit.tasks.kmeans.steps.reading import subtractions_of
from kmeans_ref.arguments import Floats

FEWEST_POINTS = 12


def moves_in_mid_pass(trace: Trace | None, points: Floats, k: int) -> Frame | None:
    """The statement that moves a centre after each point, if that is certain.

    A pass of n·k distances meets k centres. Here the first two each meet new ones all along, and
    these had just been stored. One such pass alone is a common way to find a start.
    """
    count, width = points.shape
    if trace is None or k < 2 or count < max(FEWEST_POINTS, 4 * k) or not trace.subtractions:
        return None
    if len(np.unique(points)) < points.size:  # equal numbers would blur the counts
        return None
    seen = Measurements(subtractions_of(trace), points, [])
    if not len(seen.site):
        return None
    distances = np.flatnonzero(seen.site == np.bincount(seen.site).argmax())
    distances = distances[np.diff(seen.number[distances], prepend=-1) > 0]
    size = count * k * width
    stores = np.frombuffer(trace.stores).reshape(-1, 3)
    for number in (0, 1):
        one_pass = distances[number * size : (number + 1) * size]
        met = np.unique(seen.other[one_pass])
        is_stored = np.isin(stores[:, 0].view(np.int64), met)
        is_pass = len(np.unique(seen.value[one_pass])) >= 0.9 * points.size
        if not is_pass or len(np.unique(stores[is_stored, 0])) < (k + count / 2) * width:
            return None
    return trace.sites[np.bincount(stores[is_stored, 1].astype(np.intp)).argmax()].frame
