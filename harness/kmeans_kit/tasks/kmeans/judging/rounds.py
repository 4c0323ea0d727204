"""One iteration, and what holds in it. Each half is judged from the state that the code had.

With points 0, 3, 10 and centres 0 and 4, the labels 0 1 1 are right, and so is the move to 0 and
6.5. Code that gives the labels 0 0 1 assigns wrongly, yet its move to 1.5 and 10 is right.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kmeans_kit.tasks.kmeans.inputs.case import distinct
from kmeans_ref.arguments import Floats, Indices
from kmeans_ref.distances import Metric, euclidean_distances
from kmeans_ref.lloyd import update

TOLERANCE = 1e-4  # the largest that right code may stop on
Mask = NDArray[np.bool_]


class Space:
    """The points of a run, and how exactly code can be expected to work with them."""

    def __init__(
        self, points: Floats, metric: Metric = euclidean_distances, whole_centres: bool = False
    ) -> None:
        self.points, self.metric = points, metric
        self.extent = float(np.abs(points).max())
        self.low, self.high = points.min(axis=0), points.max(axis=0)
        # How far `float` arithmetic can put a mean from its place.
        rounding = (self.extent or 1) * 3e-7 * (4 + math.sqrt(len(points)))
        self.noise = rounding + whole_centres
        self.tie_margin = 4 * math.sqrt(points.shape[1]) * rounding

    @cached_property
    def has_duplicates(self) -> bool:
        return distinct(self.points) < len(self.points)

    def distances(self, centres: Floats) -> Floats:
        """A row a point. A centre that is NaN is nearest to none."""
        distances: Floats = np.fmin(self.metric(self.points, centres), np.inf)
        return distances

    def nearest(self, centres: Floats) -> Indices:
        labels: Indices = self.distances(centres).argmin(axis=1)
        return labels

    def among(self, rows: Floats, others: Floats) -> Mask:
        """For each row, whether it is one of the others."""
        gaps = np.abs(rows[:, None] - others).max(axis=2)
        found: Mask = (gaps <= self.noise + 1e-6 * np.abs(rows).max(axis=1)[:, None]).any(axis=1)
        return found

    def contains(self, rows: Floats) -> Mask:
        inside = (self.low - self.noise <= rows) & (rows <= self.high + self.noise)
        return np.asarray(inside.all(axis=1))


class Choices(NamedTuple):
    wrong: Mask  # the points that did not go to a nearest centre
    least: Floats  # each point's distance from its nearest centre
    has_tie: bool


@dataclass(frozen=True, eq=False)
class Round:
    space: Space
    before: Floats
    labels: Indices  # rows of `before`, or -1
    after: Floats | None  # None if the centres did not move
    previous: "Round | None" = None
    number: int = 1
    labels_seen: bool = True  # if not, they are the nearest centres

    # Assigning

    @cached_property
    def choices(self) -> Choices:
        distances = self.space.distances(self.before)
        least = distances.min(axis=1)
        near = distances <= (least * (1 + 1e-6) + self.space.tie_margin)[:, None]
        wrong = ~near[np.arange(len(near)), self.labels] | (self.labels < 0)
        if wrong.any():  # a cluster that would be empty may take one point
            robbed = ~near.any(axis=0) & (self.sizes == 1)
            wrong &= ~robbed[self.labels] | (self.labels < 0)
        return Choices(wrong, least, int(near.sum()) > len(near))

    @property
    def assigns_right(self) -> bool:
        return not self.choices.wrong.any()

    @cached_property
    def sizes(self) -> Indices:
        return np.bincount(self.labels[self.labels >= 0], minlength=len(self.before))

    @cached_property
    def has_empty(self) -> bool:
        return not self.sizes.all()

    # Moving

    @cached_property
    def means(self) -> Floats:
        """A centre without points stays."""
        return self._means_of(self.labels >= 0)

    def _means_of(self, counted: Mask) -> Floats:
        return update(self.space.points[counted], self.labels[counted], self.before)

    def is_mean(self, centres: Floats) -> bool:
        """Whether each cluster's mean is among these centres, in whatever order."""
        return bool(self.space.among(self.means[self.sizes > 0], centres).all())

    @cached_property
    def at_mean(self) -> bool:
        """Whether a move would change nothing."""
        return bool(np.abs(self.means - self.before).max() <= self.space.noise)

    @cached_property
    def moves_right(self) -> bool:
        assert self.after is not None
        if self.is_mean(self.after):
            return True
        if not self.has_empty:
            return False
        # An empty centre may take a point from a cluster, or be set anew before the others move.
        space, used = self.space, self.sizes > 0
        kept = (self.labels >= 0) & ~space.among(space.points, self.after)
        if space.among(self._means_of(kept)[used], self.after).all():
            return True
        return bool(space.among(self.before[used], self.after).all())

    @cached_property
    def strays(self) -> Floats:
        """Centres that are no mean, and went where an empty cluster's centre may not go."""
        assert self.after is not None
        outside: Floats = self.after[~self.space.contains(self.after)]
        return outside[~self.space.among(outside, self.before)]

    # Stopping

    @cached_property
    def unchanged(self) -> bool:
        return self.previous is not None and same_clusters(self.previous.labels, self.labels)

    @cached_property
    def moves(self) -> Floats:
        """Of the centres that have points: the move that they made, or were about to make."""
        made = self.after is not None and self.after.shape == self.before.shape
        target = self.after if made and self.after is not None else self.means
        return (target - self.before)[self.sizes > 0]

    @cached_property
    def inertias(self) -> tuple[float, float]:
        """After assigning, and after moving."""
        points = self.space.points
        assigned, moved = (np.square(points - at[self.labels]) for at in (self.before, self.means))
        return float(assigned.sum()), float(moved.sum())

    @cached_property
    def may_stop(self) -> bool:
        """Whether one of the accepted tests would end the run here."""
        return self.unchanged or self._moves_little() or self._inertia_stalls()

    def _moves_little(self) -> bool:
        """The tolerance may be meant for the square, and relative to the centres or the data."""
        squares = np.square(self.moves)
        scale = max(float(np.square(self.before).sum()), self.space.extent**2)
        absolute = squares.sum() / len(self.before) <= TOLERANCE
        return bool(absolute or squares.max(initial=0) <= TOLERANCE * scale)

    def _inertia_stalls(self) -> bool:
        steps = [self.inertias]
        if self.previous:
            steps += zip(self.previous.inertias, self.inertias, strict=True)
        return any(old - new <= TOLERANCE * max(len(self.labels), old) for old, new in steps)

    def following(self) -> "Round":
        """What right code would do next, up to its move."""
        centres = self.means if self.after is None else self.after
        labels = self.space.nearest(centres)
        return Round(self.space, centres, labels, None, self, self.number + 1)


def same_clusters(first: Indices, second: Indices) -> bool:
    """Whether two lists of labels put the same points together, whatever the numbers."""
    ours, theirs = first.tolist(), second.tolist()
    pairs = set(zip(ours, theirs, strict=True))
    return len(pairs) == len(set(ours)) == len(set(theirs))
