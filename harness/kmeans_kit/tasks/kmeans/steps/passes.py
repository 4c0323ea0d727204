"""How well some labels explain a pass: are they the nearest, and do they lead to the next centres?

With the points 0, 3, 10 and the centres 0 and 4, the labels 0 1 1 are all `near`. If the centres
then move to 1.5 and 10, it is the labels 0 0 1 that are `followed`, and only two of them are near.
"""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from kmeans_kit.tasks.kmeans.steps.points import PointIndex
from kmeans_kit.tasks.kmeans.steps.run import Run
from kmeans_ref.arguments import Floats, Indices
from kmeans_ref.distances import squared_distances
from kmeans_ref.lloyd import update

CLOSE = 1e-6  # relative; floats are that exact


class Agreement(Struct, frozen=True):
    """How well some labels explain a step, in shares."""

    whole: float  # of the points: those with a label
    near: float  # and those at a nearest centre
    followed: float  # of the clusters: those whose mean is one of the next centres
    in_place: float  # and those whose mean is the next centre in their own row

    @property
    def score(self) -> float:
        if_exact = ((self.whole, 2), (self.near, 1), (self.followed, 2), (self.in_place, 3))
        bonus = sum(points for share, points in if_exact if share == 1)
        return 2 * self.whole + self.near + self.followed + bonus


class Pass:
    """One pass, the looks that may show its labels, and what they should explain."""

    def __init__(
        self,
        index: PointIndex,
        centres: Floats,
        moved: Floats | None,
        looks: tuple[int, int, int],
        is_whole: bool = False,
    ) -> None:
        self.index = index
        self.centres = centres
        self.moved = moved
        self.begun, self.ended, self.last_look = looks
        self.opens_turn = False  # the main loop has turned since the pass before
        distances = squared_distances(index.points, centres)
        distances[np.isnan(distances)] = np.inf
        self.nearest = distances.argmin(axis=1)
        self._is_nearest = distances <= distances.min(axis=1, keepdims=True) * (1 + CLOSE)
        self._tolerance = CLOSE * np.abs(index.points).max(axis=0)
        if is_whole:  # the centres' type has no fractions, so a mean is cut or rounded
            self._tolerance = np.maximum(self._tolerance, 1 - CLOSE)
        self._fits: dict[bytes, Agreement] = {}

    def means(self, labels: Indices) -> Floats:
        """A centre without points gets NaN, which no moved centre equals."""
        nowhere = np.full_like(self.centres, np.nan)
        return update(self.index.points[labels >= 0], labels[labels >= 0], nowhere)

    def reached(self, targets: Floats) -> NDArray[np.bool_]:
        """By target and by moved centre: whether they are the same."""
        assert self.moved is not None
        return np.asarray((np.abs(targets[:, None] - self.moved) <= self._tolerance).all(axis=2))

    def fit(self, labels: Indices) -> Agreement:
        key = labels.tobytes()
        if key not in self._fits:
            count, labelled = len(labels), labels >= 0
            near = np.count_nonzero(self._is_nearest[np.arange(count), labels] & labelled)
            whole = np.count_nonzero(labelled)
            followed = in_place = 0.0
            if self.moved is not None and whole == count:
                reached, clusters = self.reached(self.means(labels)), len(set(labels.tolist()))
                followed = np.count_nonzero(reached.any(axis=1)) / clusters
                if len(self.moved) == len(self.centres):
                    in_place = np.count_nonzero(reached.diagonal()) / clusters
            self._fits[key] = Agreement(whole / count, near / count, followed, in_place)
        return self._fits[key]

    def leads_to_means(self, labels: Indices | None) -> bool:
        return self.fit(self.nearest if labels is None else labels).followed == 1

    @property
    def best_score(self) -> float:
        return (Agreement(1, 1, 0, 0) if self.moved is None else Agreement(1, 1, 1, 1)).score


def moves_to_means(run: Run) -> list[bool]:
    """For each move, whether it led to the means."""
    index = PointIndex(run.points)
    return [
        Pass(index, state.centres, after.centres, (0, 0, 0)).leads_to_means(state.labels)
        for state, after in zip(run.states, run.states[1:], strict=False)
    ]
