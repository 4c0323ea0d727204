"""An empty cluster starts anew: lloyd(points, start, update=update_and_reseed)."""

import numpy as np
from numpy.typing import NDArray

from kmeans_ref.arguments import Floats, Indices
from kmeans_ref.distances import assign
from kmeans_ref.lloyd import update


def update_and_reseed(points: Floats, assignments: Indices, centres: Floats) -> Floats:
    """Each centre without points moves to the point that is farthest from all other centres.

    It stays if no cluster has two different points, since then there is nothing to split.
    """
    centres = update(points, assignments, centres)
    placed = np.bincount(assignments, minlength=len(centres)) > 0
    for empty in np.flatnonzero(~placed):
        others = centres[placed]
        gaps = np.square(points - others[assign(points, others)]).sum(axis=1)
        # The mean of 0.1, 0.1 and 0.1 is not quite 0.1. A centre set on that point would empty
        # its cluster, and the two centres would take turns for ever.
        gaps[_among_copies_only(points, assignments, len(centres))] = 0
        if gaps.any():
            centres[empty] = points[gaps.argmax()]
            placed[empty] = True
    return centres


def _among_copies_only(points: Floats, assignments: Indices, k: int) -> NDArray[np.bool]:
    """For each point, whether all points of its cluster are equal."""
    one_of = np.zeros((k, points.shape[1]))
    one_of[assignments] = points
    differing = (points != one_of[assignments]).any(axis=1)
    return ~np.isin(assignments, assignments[differing])
