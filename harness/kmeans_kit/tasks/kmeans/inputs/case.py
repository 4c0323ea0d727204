"""One input, and the call that hands it to the code."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kmeans_kit.calls import Call, fit_inputs
from kmeans_kit.java_code import Shape
from kmeans_ref.arguments import Floats
from kmeans_ref.distances import Metric, euclidean_distances

SMALL = 16  # points
NO_LIMIT = 1000  # stands in where the code takes none


@dataclass(frozen=True, eq=False)
class Case:
    points: Floats
    start: Floats  # if the code picks its own, only the number of rows counts
    limit: int = 100
    shape: Shape = Shape()  # noqa: RUF009 (it is frozen)
    name: str = ""
    check: str = ""  # the one that it was made for
    basic: bool = False  # it is run even on code that has a wrong step
    draw: int = 0  # seeds the code's own random numbers
    secret: bool = False  # it depends on the seed, so its answer cannot be known by heart
    hidden: bool = False  # the teacher does not want it shown
    watched: bool = False  # even if the result looks right
    metric: Metric = euclidean_distances

    @property
    def k(self) -> int:
        return len(self.start)

    @property
    def is_small(self) -> bool:
        return len(self.points) <= SMALL

    @cached_property
    def is_irregular(self) -> bool:
        """Small whole numbers also turn up as labels and counts. Others cannot match by chance."""
        return bool((self.points % 1).any() or self.points.max() > 100)

    @cached_property
    def call(self) -> Call:
        """The budget pays for some hundred plain rounds. A slower run is tried again with more."""
        n, d = self.points.shape
        budget = 20_000 + 16 * (40 * n * self.k * (d + 2) + n * min(n, 200))
        limit = self.limit if self.shape.limit else NO_LIMIT
        return Call("fit", fit_inputs(self.points, self.start, limit), budget, self.draw)


def distinct(rows: Floats) -> int:
    return len(set(map(tuple, rows.tolist())))


def is_fair(points: Floats, start: Floats) -> bool:
    """With fewer than k distinct points or start centres, right code may never end."""
    return bool(np.size(start)) and distinct(points) >= distinct(start) == len(start)
