"""Inputs for code that picks its own start. Each has a seed of its own, and all are fixed.

Only the number of a case's start centres counts: it is k.
"""

import random
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from kmeans_kit.program import Call, Shape, fit_inputs
from kmeans_kit.records import Rows
from kmeans_kit.tasks.kmeans.case import Case
from kmeans_kit.tasks.kmeans.fixtures import fitted

LIMIT = 100
TINY, ROOMY = 6, 30  # points

# Code often starts within a fixed range, so the data must lie in each of the usual ones.
RANGES = ((0, 1), (-1.5, 1.5), (0, 10), (-10, 10), (0, 100), (-50, 50))
# Unclustered, since a wrong distance or an early stop hardly shows on blobs.
UNIFORM = (  # check, inputs in each range, ranges, points, k, dimensions
    ("stopping", 2, RANGES, ROOMY, 3, 2),
    ("assignment", 1, RANGES[3:], 200, 4, 2),
    ("dimensions", 1, RANGES[3:], ROOMY, 3, 3),
    ("dimensions", 1, RANGES[3:], ROOMY, 3, 5),
    ("large-values", 2, ((0, 500), (0, 1000)), ROOMY, 3, 2),
    ("large-values", 8, ((-1e12, 1e12),), TINY, 2, 2),
)
WHOLE = (  # check, inputs, points, different points, k, dimensions
    ("update", 3, 3, 3, 1, 2),
    ("update", 4, 4, 4, 2, 2),
    ("assignment", 12, TINY, TINY, 2, 2),
    ("dimensions", 2, 4, 4, 2, 1),
    ("dimensions", 4, TINY, TINY, 2, 3),
    ("ties-and-duplicates", 2, 5, 2, 1, 2),
    ("ties-and-duplicates", 4, 9, 4, 2, 2),
    ("ties-and-duplicates", 4, 24, 12, 2, 2),
    ("empty-cluster", 6, 4, 2, 2, 2),
    ("empty-cluster", 4, 5, 4, 4, 2),
)
MIRRORED = 10  # pairs of inputs on which two clusters trade points while their sizes stay the same
# Even from 6 different ones of these points, one start in five leaves a cluster empty later on.
TRAP = (0, 1, 2, 3, 6, 10, 13, 14, 94, 110, 112, 175, 185, 191, 192, 193, 209, 210, 211, 212)
TRAP_K, TRAP_ORDERS = 6, 16


@lru_cache(maxsize=4)
def cases_for(shape: Shape) -> list[Case]:
    return fitted(list(_cases(random.Random(0))), shape)


@lru_cache(maxsize=4)
def small_cases(shape: Shape) -> list[list[Case]]:
    """Batches in which to look for a counterexample. Shrinking is weak when the start changes."""
    chance = random.Random(1)
    batches = ([_whole(chance, "", n, n, 2, 2) for _ in range(40)] for n in (3, 4, 5, 5, 6, 6))
    return [fitted(batch, shape) for batch in batches]


def limited(cases: list[Case], limit: int) -> list[Case]:
    """The same runs, cut short. The seed goes with the points, so the start does too."""
    return [replace(case, limit=limit, check="limit") for case in cases]


def call_of(case: Case, rounds: int) -> Call:
    n, (k, d) = len(case.points), (len(case.start), len(case.start[0]))
    inputs = fit_inputs(case.array, case.array[:k], case.limit)
    budget = rounds * (500 + 40 * n * k * (d + 2) + n * n)
    return Call("fit", inputs, budget, seed=zlib.crc32(repr(case.points).encode()) // 2)


def _cases(chance: random.Random) -> Iterator[Case]:
    for check, inputs, *sizes in WHOLE:
        yield from (_whole(chance, check, *sizes) for _ in range(inputs))
    for check, inputs, ranges, n, k, d in UNIFORM:
        for low, high in ranges * inputs:
            points = [[round(chance.uniform(low, high), 3) for _ in range(d)] for _ in range(n)]
            yield _case(points, k, check)
    for middle in (0, 50) * MIRRORED:
        half = [[round(chance.gauss(0, spread), 2) for spread in (25, 18)] for _ in range(8)]
        points = [[middle + sign * x, middle + sign * y] for sign in (1, -1) for x, y in half]
        yield _case(points, 2, "stopping")
    for _ in range(TRAP_ORDERS):
        order = chance.sample(TRAP, len(TRAP))
        yield _case([[float(value), float(value)] for value in order], TRAP_K, "empty-cluster")


def _whole(chance: random.Random, check: str, n: int, different: int, k: int, d: int) -> Case:
    places = zip(*(chance.sample(range(-6, 13), different) for _ in range(d)), strict=True)
    points = [list(map(float, place)) for place in places]
    return _case(points + points[:1] * (n - different), k, check)


def _case(points: Rows, k: int, check: str) -> Case:
    return Case(points, points[:k], LIMIT, check=check)
