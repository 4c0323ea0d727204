"""Where the centres start. A seed is a number or a numpy Generator; no two centres are equal."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from kmeans_ref.arguments import Floats, as_points, check_count
from kmeans_ref.distances import squared_distances
from kmeans_ref.lloyd import Run, lloyd

Seed = int | np.random.Generator
Start = Callable[[Floats, int, Seed], Floats]


def random_points(points: ArrayLike, k: int, seed: Seed = 0) -> Floats:
    """k of the points, drawn one by one. Copies of a drawn point are out of the draw."""
    points, random = _checked(points, k, seed)
    centres: list[Floats] = []
    free = np.ones(len(points), dtype=bool)
    for _ in range(k):
        _need_more(free.any(), k, len(centres))
        centres.append(points[random.choice(np.flatnonzero(free))])
        free &= (points != centres[-1]).any(axis=1)
    return np.array(centres)


def random_positions(points: ArrayLike, k: int, seed: Seed = 0) -> Floats:
    """k places anywhere in the points' bounding box. Some may attract no point."""
    points, random = _checked(points, k, seed)
    low, high = points.min(axis=0), points.max(axis=0)
    _need_more(k == 1 or (low < high).any(), k, 1)
    return random.uniform(low, high, size=(k, points.shape[1]))


def kmeans_plus_plus(points: ArrayLike, k: int, seed: Seed = 0, *, candidates: int = 1) -> Floats:
    """Draws each next centre with a chance in proportion to the squared distance to the others.

    With more candidates than one, it draws that many and keeps the one that lowers J most.
    """
    points, random = _checked(points, k, seed)
    check_count(candidates, "candidates")
    chosen = [int(random.integers(len(points)))]
    nearest = squared_distances(points, points[chosen])[:, 0]
    while len(chosen) < k:
        _need_more(nearest.any(), k, len(chosen))
        drawn = random.choice(len(points), size=candidates, p=nearest / nearest.sum())
        outcomes = [
            np.minimum(nearest, squared_distances(points, points[[i]])[:, 0]) for i in drawn
        ]
        best = np.argmin([outcome.sum() for outcome in outcomes])
        chosen.append(drawn[best])
        nearest = outcomes[best]
    return points[chosen]


def restarts(
    points: ArrayLike,
    k: int,
    tries: int = 10,
    seed: Seed = 0,
    *,
    start: Start = kmeans_plus_plus,
    run: Callable[[Floats, Floats], Run] = lloyd,
) -> Run:
    """Runs from several starts, and keeps the first run with the lowest J."""
    points, random = _checked(points, k, seed)
    check_count(tries, "tries")
    runs = (run(points, start(points, k, random)) for _ in range(tries))
    return min(runs, key=lambda finished: finished.inertia)


def _checked(points: ArrayLike, k: int, seed: Seed) -> tuple[Floats, np.random.Generator]:
    points = np.asfortranarray(as_points(points))
    check_count(k, "k", len(points))
    return points, np.random.default_rng(seed)


def _need_more(available: bool | np.bool, k: int, distinct: int) -> None:
    if not available:
        raise ValueError(f"k is {k}, but there are only {distinct} distinct points")
