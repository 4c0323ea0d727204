"""One input, and what the reference does with it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kmeans_kit.program import Call, fit_inputs
from kmeans_kit.records import Rows
from kmeans_kit.tasks.kmeans.endings import TOLERANCE, Ending, Round, endings, moved_little
from kmeans_ref.arguments import Floats, Indices
from kmeans_ref.distances import euclidean_distances
from kmeans_ref.lloyd import lloyd

Metric = Callable[[Floats, Floats], Floats]
"""The distance from each point (rows) to each centre (columns)."""


class Reference(NamedTuple):
    path: list[Round]  # to the end, or one round past the limit
    has_tie: bool
    has_empty: bool


@dataclass(frozen=True, eq=False)
class Case:
    points: Rows
    start: Rows
    limit: int = 100
    name: str = ""
    check: str = ""
    hidden: bool = False
    metric: Metric = field(default=euclidean_distances, repr=False)

    @cached_property
    def array(self) -> Floats:
        return np.array(self.points, dtype=np.float64)

    @cached_property
    def extent(self) -> float:
        return float(np.abs(self.array).max())

    @cached_property
    def noise(self) -> float:
        """How far `float` arithmetic can put a mean from its place."""
        return (self.extent or 1) * 3e-7 * (4 + math.sqrt(len(self.points)))

    @cached_property
    def reference(self) -> Reference:
        two_nearest: list[Floats] = []

        def assign(points: Floats, centres: Floats) -> Indices:
            distances = self.metric(points, centres)
            two_nearest.append(np.sort(distances, axis=1)[:, :2].copy())
            labels: Indices = distances.argmin(axis=1)
            return labels

        run = lloyd(self.array, self.start, self.limit + 1, record=True, assign=assign)
        nearest = np.array(two_nearest)
        margin = 4 * math.sqrt(len(self.start[0])) * self.noise + 1e-6 * nearest[:, :, :1]
        # Code that stops on the inertia takes it after assigning or after moving.
        on_assigning = _stalls(np.square(nearest[:, :, 0]).sum(axis=1).tolist(), len(self.points))
        on_moving = _stalls([step.inertia for step in run.history], len(self.points))

        path: list[Round] = []
        before = self.start
        for index, step in enumerate(run.history):
            labels, after = step.assignments.tolist(), step.centres.tolist()
            may_stop = on_assigning[index] or on_moving[index]
            may_stop = may_stop or moved_little(before, after, self.extent)
            path.append(Round(labels, before, after, may_stop, may_stop))
            before = after
        return Reference(
            path,
            has_tie=bool((np.diff(nearest, axis=2) <= margin).any()),
            has_empty=any(len(set(each.labels)) < len(self.start) for each in path),
        )

    @property
    def is_open(self) -> bool:
        """Whether right solutions may take different paths."""
        return self.reference.has_tie or self.reference.has_empty

    @cached_property
    def endings(self) -> list[Ending]:
        path = self.reference.path
        found = endings(path, self.limit)
        labels, centres = path[-1].labels, path[-1].after
        # A relative tolerance can never be met where the inertia or a centre ends as 0.
        exact_fit = all(centres[c] == point for c, point in zip(labels, self.points, strict=True))
        if len(path) < self.limit and (exact_fit or not all(map(any, centres))):
            found.append(Ending(labels, centres, self.limit, converged=False))
        return found

    @cached_property
    def call(self) -> Call:
        n, k, d = len(self.points), len(self.start), len(self.start[0])
        # Forty times the plain loops, and room for code that is quadratic in the points.
        per_round = 40 * n * k * (d + 2) + 4 * n * n
        rounds = len(self.reference.path) + 10
        if self.is_open:
            rounds = max(rounds, min(self.limit, 1000) + 2)
        inputs = fit_inputs(self.array, np.array(self.start, dtype=np.float64), self.limit)
        return Call("fit", inputs, budget=200_000 + per_round * rounds)


def is_fair(points: Rows, start: Rows) -> bool:
    """With fewer than k distinct points or start centres, right code may never end."""
    return len(set(map(tuple, points))) >= len(set(map(tuple, start))) == len(start) > 0


def _stalls(inertias: list[float], n: int) -> list[bool]:
    steps = pairwise(inertias)
    return [False, *(old - new <= TOLERANCE * max(n, old) for old, new in steps)]
