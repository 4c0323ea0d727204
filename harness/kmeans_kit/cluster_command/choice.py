"""Proposes k: by elbow and silhouette, or for a mixture by BIC or AIC."""

from typing import NamedTuple

from kmeans_kit.cluster_command.methods import SAMPLE, Clusterer, distinct, sample
from kmeans_kit.cluster_command.progress import ProgressBar
from kmeans_kit.cluster_command.request import refusal
from kmeans_ref.elbow import elbow

AGREEMENT = 0.75  # the elbow stands if its silhouette is at least this share of the best


class ScoredK(NamedTuple):
    k: int
    inertia: float
    silhouette: float | None
    bic: float | None
    aic: float | None
    collapsed: bool


class Choice(NamedTuple):
    candidates: list[ScoredK]
    elbow: int
    best_silhouette: int
    proposed: int
    points: int  # how many were looked at


def choose_k(whole: Clusterer, progress: ProgressBar) -> Choice:
    request, clusterer = whole.request, whole
    if len(whole.points) > SAMPLE and request.method != "agglomerative":
        some = whole.points[sample(len(whole.points), request.seed)]
        clusterer = Clusterer(some, request)
    count = len(clusterer.points)
    if count < 3:
        raise refusal("too-few")
    # With fewer than two points a cluster, J falls to 0 whatever the data.
    most = min(request.max_k, max(3, count // 2))
    places = distinct(clusterer.points, most + 1)
    ks = range(1, min(most, places) + 1)
    candidates = []
    with progress.bar("choosing", len(ks)) as tick:
        for k in ks:
            candidates.append(_candidate(clusterer, k))
            tick()

    inertias = [candidate.inertia for candidate in candidates]
    if places <= most and places < count:  # only copies are left, so the curve goes on flat
        inertias += inertias[-1:] * 2
    bend = candidates[elbow(inertias) - 1]
    best = max(candidates, key=lambda c: -1 if c.silhouette is None else c.silhouette)
    if request.method == "mixture":
        proposed = min(candidates, key=lambda c: (c.collapsed, getattr(c, request.criterion)))
    elif (bend.silhouette or 0) >= AGREEMENT * (best.silhouette or 0):
        proposed = bend
    else:
        proposed = best
    return Choice(candidates, bend.k, best.k, proposed.k, count)


def _candidate(clusterer: Clusterer, k: int) -> ScoredK:
    found = clusterer.into(k)
    rated, fit = clusterer.silhouettes(found), found.fit
    return ScoredK(
        k,
        found.inertia,
        float(rated[1].mean()) if rated else None,
        fit.bic if fit else None,
        fit.aic if fit else None,
        bool(fit and fit.collapsed),
    )
