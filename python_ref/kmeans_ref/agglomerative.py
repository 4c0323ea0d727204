"""Agglomerative clustering: merge the two nearest clusters until one is left.

A table always holds the distance between every two clusters that still exist. A merge needs only
the two old rows to work out the new one. For the points 0, 1 and 5 with average linkage:

    0 to 1 is 1, 0 to 5 is 5, 1 to 5 is 4    so 0 and 1 merge at the height 1
    {0, 1} to 5 is (5 + 4) / 2               so these merge at 4.5
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike

from kmeans_ref.arguments import Floats, Indices, as_points, check_count
from kmeans_ref.distances import Metric, blocks, euclidean_distances

Linkage = Literal["single", "average", "centroid"]

MOST_POINTS = 5000  # the table of all distances then takes 200 MB


class Merge(NamedTuple):
    """Points are the clusters 0 to n - 1, and merge i makes cluster n + i, as in SciPy."""

    left: int
    right: int
    height: float
    size: int


def agglomerate(
    points: ArrayLike, linkage: Linkage = "average", metric: Metric = euclidean_distances
) -> tuple[Merge, ...]:
    points = as_points(points)
    if linkage not in get_args(Linkage):
        raise ValueError(f"linkage must be one of {get_args(Linkage)}, not {linkage!r}")
    if linkage == "centroid" and metric is not euclidean_distances:
        raise ValueError("metric must be Euclidean for centroid linkage")
    if len(points) > MOST_POINTS:
        raise ValueError(f"points has {len(points)} rows; the limit is {MOST_POINTS}")

    # A cluster lives in the row of one of its points. Rows given up are infinitely far away.
    table = np.empty((len(points), len(points)))
    for part in blocks(*table.shape):
        table[part] = metric(points[part], points)
    np.fill_diagonal(table, np.inf)
    sizes, means = np.ones(len(points)), points - points[0]

    joins = []
    next_pairs = _nearest_pairs if linkage == "centroid" else _mutual_pairs
    for a, b in next_pairs(table, sizes):  # it sees the changes that this loop makes to both
        joins.append((a, b, float(table[a, b])))
        share = sizes[a] / (sizes[a] + sizes[b])
        if linkage == "single":
            row = np.minimum(table[a], table[b])
        elif linkage == "average":
            row = share * table[a] + (1 - share) * table[b]
            row = np.maximum(row, table[a, b])  # rounding must not bring a cluster nearer
        else:
            means[b] += share * (means[a] - means[b])
            row = np.where(sizes > 0, metric(means, means[[b]])[:, 0], np.inf)
        row[[a, b]] = np.inf
        table[b] = table[:, b] = row
        table[a] = table[:, a] = np.inf
        sizes[a], sizes[b] = 0, sizes[a] + sizes[b]
    if linkage != "centroid":
        joins.sort(key=lambda join: join[2])
    return tuple(_numbered(joins))


def _mutual_pairs(table: Floats, sizes: Floats) -> Iterator[tuple[int, int]]:
    """Follows nearest neighbours until two are each other's: quadratic time in all.

    Such a pair merges sooner or later, provided that no merge brings a cluster nearer.
    """
    chain: list[int] = []
    for _ in range(len(table) - 1):
        chain = chain or [int((sizes > 0).argmax())]
        while len(chain) < 2 or table[chain[-1]].min() < table[chain[-1], chain[-2]]:
            chain.append(int(table[chain[-1]].argmin()))
        a, b = sorted((chain.pop(), chain.pop()))
        yield a, b


def _nearest_pairs(table: Floats, sizes: Floats) -> Iterator[tuple[int, int]]:
    """The nearest pair of all, each time. A merged centroid can be nearer than either part."""
    bounds = table.min(axis=1)  # no row ever holds less than its bound
    for _ in range(len(table) - 1):
        a = int(bounds.argmin())
        while bounds[a] < table[a].min():  # out of date: its nearest cluster has merged
            bounds[a] = table[a].min()
            a = int(bounds.argmin())
        a, b = sorted((a, int(table[a].argmin())))
        yield a, b
        np.minimum(bounds, table[b], out=bounds)
        bounds[a], bounds[b] = np.inf, table[b].min()


def _numbered(joins: list[tuple[int, int, float]]) -> Iterator[Merge]:
    count = len(joins) + 1
    cluster_of = np.arange(count)
    for new, (a, b, height) in enumerate(joins, start=count):
        left, right = sorted((int(cluster_of[a]), int(cluster_of[b])))
        members = (cluster_of == left) | (cluster_of == right)
        cluster_of[members] = new
        yield Merge(left, right, height, int(members.sum()))


def cut(merges: Sequence[Merge], k: int) -> Indices:
    """Each point's cluster when k are left, numbered in the order of their first points."""
    check_count(k, "k", len(merges) + 1)
    wanted = len(merges) + 1 - k
    return _clusters(merges, made=[i < wanted for i in range(len(merges))])


def cut_at(merges: Sequence[Merge], height: float) -> Indices:
    """Each point's cluster when no merge above that height is made."""
    made = [True] * (len(merges) + 1)
    for merge in merges:
        made.append(merge.height <= height and made[merge.left] and made[merge.right])
    return _clusters(merges, made[len(merges) + 1 :])


def _clusters(merges: Sequence[Merge], made: list[bool]) -> Indices:
    """From the last merge down, the parts of a merge that is made take its own top cluster."""
    count = len(merges) + 1
    top = list(range(count + len(merges)))
    for i, merge in reversed(list(enumerate(merges))):
        if made[i]:
            top[merge.left] = top[merge.right] = top[count + i]
    numbers: dict[int, int] = {}
    return np.array([numbers.setdefault(root, len(numbers)) for root in top[:count]], dtype=np.intp)
