"""Everything that `cluster` works out. The text, the data formats and the charts draw on it."""

from typing import NamedTuple

import numpy as np

from kmeans_kit.cluster_command.choice import Choice, choose_k
from kmeans_kit.cluster_command.inputs import ClusterInputs
from kmeans_kit.cluster_command.methods import (
    ASSIGN,
    METRICS,
    SAMPLE,
    Clusterer,
    Clustering,
    distinct,
)
from kmeans_kit.cluster_command.progress import ProgressBar
from kmeans_kit.cluster_command.request import ClusterRequest, option_name, refusal
from kmeans_ref.arguments import Floats, Indices
from kmeans_ref.compactness import sum_of_variances
from kmeans_ref.mixture import expect
from kmeans_ref.neighbours import nearest_neighbours, vote

MOST_FOR_STEPS = 1000
KMEANS_FAILS = ("wide-and-dense", "parallel", "outlier")


class Study(NamedTuple):
    request: ClusterRequest
    inputs: ClusterInputs
    result: Clustering
    compared: Clustering | None  # a mixture beside k-Means
    choice: Choice | None
    silhouettes: tuple[Indices, Floats] | None
    sum_of_variances: float | None
    new_clusters: Indices
    neighbours: Indices | None  # of each new point, if they decided

    @property
    def silhouette(self) -> float | None:
        return float(self.silhouettes[1].mean()) if self.silhouettes else None

    @property
    def idle_options(self) -> list[str]:
        """Those that were given, but that this run turned out not to need."""
        drawn = self.inputs.start is None and self.request.method != "agglomerative"
        random = drawn or self.compared or self.choice or len(self.inputs.points) > SAMPLE
        used = {"max_k": self.choice, "criterion": self.choice, "seed": random}
        return [option_name(name) for name in used if name in self.request.given and not used[name]]


def work_out(request: ClusterRequest, inputs: ClusterInputs, progress: ProgressBar) -> Study:
    _check(request, inputs)
    clusterer = Clusterer(inputs.points, request)
    k, choice = request.k, None
    draws_starts = request.restarts or request.method == "mixture"  # a lesson's is for k-Means
    if inputs.start is not None and inputs.lesson_start and draws_starts:
        k, inputs = len(inputs.start), inputs._replace(start=None)
    if inputs.start is not None:
        result = clusterer.starting_at(inputs.start)
    elif request.height is not None:
        result = clusterer.below(request.height)
    else:
        if k is None:
            choice = choose_k(clusterer, progress)
            k = choice.proposed
        with progress.bar("clustering", request.tries + 1) as tick:
            result = clusterer.into(k, tick)

    if choice is None and "elbow" in request.chart:
        choice = choose_k(clusterer, progress)
    return Study(
        request,
        inputs,
        result,
        _mixture_beside(clusterer, inputs, result.k),
        choice,
        clusterer.silhouettes(result),
        sum_of_variances(inputs.points, result.assignments),
        *_classify(request, inputs, result),
    )


def _check(request: ClusterRequest, inputs: ClusterInputs) -> None:
    count = len(inputs.points)
    if request.steps and count > MOST_FOR_STEPS:
        raise refusal("too-many", option="--steps", most=MOST_FOR_STEPS, count=count)
    if (request.neighbours or 0) > count:
        raise refusal("beyond-points", what="--neighbours", value=request.neighbours, count=count)
    if "dendrogram" in request.chart and (request.method != "agglomerative" or count < 2):
        raise refusal("no-dendrogram")
    if inputs.start is not None:
        k = len(inputs.start)
        if request.choose_k:
            raise refusal("clash", first="--choose-k", second="--start")
        if request.k not in (None, k):
            raise refusal("other-k", k=request.k, count=k)
        if k > count:
            raise refusal("beyond-points", what="k", value=k, count=count)
    elif request.k and (places := distinct(inputs.points, request.k)) < request.k:
        raise refusal("beyond-distinct", k=request.k, count=places)


def _mixture_beside(clusterer: Clusterer, inputs: ClusterInputs, k: int) -> Clustering | None:
    request, start = clusterer.request, inputs.start
    lesson = inputs.example if inputs.lesson_start and request.method == "kmeans" else None
    if not request.compare and lesson not in KMEANS_FAILS:
        return None
    if lesson == "outlier" and start is not None:  # its last point gets a cluster of its own
        return clusterer.mixture(np.concatenate([start, inputs.points[-1:]]))
    mixer = Clusterer(inputs.points, request._replace(method="mixture"))
    if start is None or lesson:
        return mixer.into(k)
    return mixer.starting_at(start)


def _classify(
    request: ClusterRequest, inputs: ClusterInputs, result: Clustering
) -> tuple[Indices, Indices | None]:
    new = inputs.as_clustered(inputs.new_points)
    if not len(new):
        return result.assignments[:0], None
    if request.neighbours or result.method == "agglomerative":  # its clusters need not be round
        near = nearest_neighbours(
            inputs.points, new, request.neighbours or 1, METRICS[request.metric]
        )
        return vote(result.assignments[near]), near
    if result.fit:
        return expect(new, result.fit.mixture)[0].argmax(axis=1), None
    return ASSIGN[request.metric](new, result.centres), None
