"""The three methods of the reference behind one call."""

from functools import cached_property, partial
from math import log
from typing import NamedTuple

import numpy as np

from kmeans_kit.cluster_command.progress import Tick
from kmeans_kit.cluster_command.request import Algorithm, ClusterRequest, refusal
from kmeans_ref import agglomerative, starts
from kmeans_ref.arguments import Floats, Indices
from kmeans_ref.distances import Metric, euclidean_distances
from kmeans_ref.lloyd import Assign, Iteration, Run, assign, inertia, lloyd, update
from kmeans_ref.manhattan import assign_manhattan, manhattan_distances
from kmeans_ref.mixture import Fit, em
from kmeans_ref.reseeding import update_and_reseed
from kmeans_ref.silhouette import silhouettes

METRICS: dict[str, Metric] = {"euclidean": euclidean_distances, "manhattan": manhattan_distances}
ASSIGN: dict[str, Assign] = {"euclidean": assign, "manhattan": assign_manhattan}

SAMPLE = 2000  # points for what would take too long on all: silhouettes, trying out each k
LARGE = 10_000  # above so many points, starts are compared after FEW_ITERATIONS
FEW_ITERATIONS = 15


class Clustering(NamedTuple):
    method: Algorithm
    assignments: Indices
    centres: Floats
    inertia: float
    iterations: int
    converged: bool
    run: Run | None = None
    fit: Fit | None = None
    merges: tuple[agglomerative.Merge, ...] = ()

    @property
    def k(self) -> int:
        return len(self.centres)

    @property
    def sizes(self) -> Indices:
        return np.bincount(self.assignments, minlength=self.k)


def sample(count: int, seed: int) -> Indices:
    """The indices of SAMPLE points, in order; of all, if there are no more."""
    return np.sort(np.random.default_rng(seed).permutation(count)[:SAMPLE])


def distinct(points: Floats, enough: int) -> int:
    """How many different points there are, up to `enough`."""
    if len(np.unique(points[: 10 * enough], axis=0)) >= enough:
        return enough
    return min(enough, len(np.unique(points, axis=0)))


class Clusterer:
    """Clusters one set of points as the request says."""

    def __init__(self, points: Floats, request: ClusterRequest) -> None:
        self.points = points
        self.request = request
        self._update = update_and_reseed if request.reseed else update
        self._lloyd = partial(lloyd, assign=ASSIGN[request.metric], update=self._update)

    def into(self, k: int, tick: Tick = lambda: None) -> Clustering:
        """`tick` is called after each start that is tried."""
        if self.request.method == "agglomerative":
            return self._cut(agglomerative.cut(self.merges, k))
        if self.request.method == "mixture":
            return self.mixture(self._best_mixture_start(k, tick))
        best = starts.restarts(
            self.points,
            k,
            self.request.tries,
            self.request.seed,
            start=self._draw,
            run=partial(self._try_start, tick=tick),
        )
        return self.kmeans(best.start)

    def starting_at(self, start: Floats) -> Clustering:
        return self.mixture(start) if self.request.method == "mixture" else self.kmeans(start)

    def below(self, height: float) -> Clustering:
        return self._cut(agglomerative.cut_at(self.merges, height))

    def kmeans(self, start: Floats) -> Clustering:
        history = []

        def recorded(points: Floats, assignments: Indices, centres: Floats) -> Floats:
            moved = self._update(points, assignments, centres)
            compact = assignments.astype(np.min_scalar_type(len(centres)))  # runs can be long
            history.append(Iteration(compact, moved, inertia(points, assignments, moved)))
            return moved

        run = self._lloyd(self.points, start, self.request.max_iterations, update=recorded)
        run = run._replace(history=tuple(history))
        return Clustering(
            "kmeans", run.assignments, run.centres, run.inertia, run.iterations, run.converged, run
        )

    def mixture(self, start: Floats) -> Clustering:
        fit = em(self.points, start, self.request.max_iterations)
        labels, means = fit.memberships.argmax(axis=1), fit.mixture.means
        total = inertia(self.points, labels, means)
        return Clustering("mixture", labels, means, total, fit.iterations, fit.converged, fit=fit)

    def silhouettes(self, clustering: Clustering) -> tuple[Indices, Floats] | None:
        """The clusters and silhouettes of the sample. None if it lies in one cluster."""
        chosen = sample(len(self.points), self.request.seed)
        labels = clustering.assignments[chosen]
        if labels.min() == labels.max():
            return None
        return labels, silhouettes(self.points[chosen], labels, METRICS[self.request.metric])

    @cached_property
    def merges(self) -> tuple[agglomerative.Merge, ...]:
        if len(self.points) > agglomerative.MOST_POINTS:
            raise refusal(
                "too-many",
                option="--method agglomerative",
                most=agglomerative.MOST_POINTS,
                count=len(self.points),
            )
        metric = METRICS[self.request.metric]
        return agglomerative.agglomerate(self.points, self.request.linkage, metric)

    def _cut(self, labels: Indices) -> Clustering:
        k = int(labels.max()) + 1
        means = update(self.points, labels, self.points[:k])
        total = inertia(self.points, labels, means)
        made = len(labels) - k  # merges
        return Clustering("agglomerative", labels, means, total, made, True, merges=self.merges)

    def _try_start(self, points: Floats, start: Floats, tick: Tick) -> Run:
        limit = self.request.max_iterations
        if len(points) > LARGE:
            limit = min(limit, FEW_ITERATIONS)
        run = self._lloyd(points, start, limit)
        tick()
        return run

    def _draw(self, points: Floats, k: int, seed: int | np.random.Generator) -> Floats:
        if self.request.start == "random-points":
            return starts.random_points(points, k, seed)
        if self.request.start == "random-positions":
            return starts.random_positions(points, k, seed)
        return starts.kmeans_plus_plus(points, k, seed, candidates=2 + int(log(k)))

    def _best_mixture_start(self, k: int, tick: Tick) -> Floats:
        """Tries each start briefly. Every other one is improved by k-Means first: that helps
        with round clusters, but would cut long ones in the same wrong way each time."""
        random = np.random.default_rng(self.request.seed)
        some = self.points[sample(len(self.points), self.request.seed)]
        if distinct(some, k) < k:
            some = self.points

        rated = []
        for number in range(self.request.tries):
            start = self._draw(some, k, random)
            if number % 2 == 0:
                start = lloyd(some, start).centres
            rated.append((start, em(some, start, 30, tolerance=1e-4)))
            tick()
        sound = [(start, fit) for start, fit in rated if not fit.collapsed] or rated
        best, _ = max(sound, key=lambda pair: pair[1].log_likelihood)
        return best
