"""Inputs that are too large to write down. They are the same for every seed, and all invented."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kmeans_kit.records import Rows
from kmeans_kit.tasks.kmeans.checks import (
    ASSIGNMENT,
    DIMENSIONS,
    EMPTY,
    LARGE,
    LIMIT,
    STOPPING,
    TIES,
)
from kmeans_kit.tasks.kmeans.inputs.case import Case

ROOMY = 30  # points: most starts give every cluster some
# Code often starts within a fixed range, so the data must lie in each of the usual ones.
RANGES = ((0, 1), (-1.5, 1.5), (0, 10), (-10, 10), (0, 100), (-50, 50), (0, 500), (0, 1000))
# Even from 6 different ones of these points, one start in five leaves a cluster empty later on.
TRAP = (0, 1, 2, 3, 6, 10, 13, 14, 94, 110, 112, 175, 185, 191, 192, 193, 209, 210, 211, 212)


def large_cases() -> list[Case]:
    chance = random.Random(0)
    blobs = [[chance.gauss(5 * (i % 3), 0.3), chance.gauss(i % 3, 0.3)] for i in range(1100)]
    return [
        _case(_uniform(chance, 60, 2, -9, 9), 4, ASSIGNMENT, "unclustered"),
        _case(_uniform(chance, 60, 2, 0, 10), 12, DIMENSIONS, "twelve-clusters"),
        _case(_uniform(chance, 40, 12, -5, 5), 3, DIMENSIONS, "twelve-dimensions"),
        _case(np.round(blobs, 4).tolist(), 3, DIMENSIONS, "many-points"),
        _wheel(),
    ]


def _wheel() -> Case:
    """Two centres that turn round a ring for over 100 rounds, never by so little as a tolerance.

    The ring is symmetric, so each centre is the sum of its half over the half's size. Each point
    is put just behind the border that the sum draws, and so changes sides in the next round.
    """
    first = total = np.array([0.0, 74.0])
    half = []
    for _ in range(104):
        angle = math.atan2(total[1], total[0]) - math.pi / 2 - 0.013
        half.append(np.array([math.cos(angle), math.sin(angle)]))
        total = total - 2 * half[-1]
    # The points that never change sides make up the first sum.
    rest = (first - np.sum(half, axis=0)) / 15
    half += [rest * (1 + step / 1000) for step in range(-7, 8)]
    points = np.round(20 * np.array([*half, *np.negative(half)]), 4)
    start = np.array([[0.0, 12], [0, -12]])
    return Case(points, start, 200, name="wheel", check=STOPPING)


def for_own_start() -> Iterator[Case]:
    """Whether an edge is met depends on the start, so such code gets many chances to meet it."""
    chance = random.Random(1)
    for low, high in (*RANGES, *RANGES[:6], (-0.06, 0.06), (-0.06, 0.06)):
        yield _case(_uniform(chance, ROOMY, 2, low, high), 3, STOPPING, "range")
    for limit, (low, high) in zip((1, 2, 1, 2), RANGES[2:6], strict=True):
        case = _case(_uniform(chance, ROOMY, 2, low, high), 4, LIMIT, "cut-short")
        yield replace(case, limit=limit, watched=True, basic=high == 10)
    for low, high in RANGES[2:6]:
        yield _case(_uniform(chance, ROOMY, 3, low, high), 3, DIMENSIONS, "space")
        yield _case(_uniform(chance, 6, 2, -1e12, 1e12), 2, LARGE, "huge")
    for middle in (0, 50) * 5:  # two clusters trade points, and their sizes stay the same
        half = np.round([[chance.gauss(0, 25), chance.gauss(0, 18)] for _ in range(8)], 2)
        yield _case((middle + np.concatenate([half, -half])).tolist(), 2, STOPPING, "mirrored")
    for order in (slice(None), slice(None, None, -1)) * 4:  # one coordinate is soon at rest
        line = [round(chance.expovariate(1 / 12) - 15, 2) for _ in range(16)]
        points = [[side, value][order] for value in line for side in (0.25, 0.5)]
        yield _case(points, 4, STOPPING, "ladder")
    for digits in (0, 0, 2, 2):
        a, b, c = _uniform(chance, 3, 2, 1, 9, digits)
        yield _case([a, [a[0] + 3, a[1] + 1], a, a], 2, EMPTY, "crowded")
        yield _case([[b[0] - 2, b[1] - 1], [b[0] + 2, b[1] + 1], b], 2, TIES, "tie")
        yield _case(
            [c, [c[0] + 9, 2], c, [c[0] + 1, c[1] + 2], c, [c[0] + 12, 5]], 2, TIES, "thrice"
        )
    for _ in range(16):
        points = [[value, value / 2 + 1] for value in chance.sample(TRAP, len(TRAP))]
        yield _case(points, 6, EMPTY, "trap")


def _uniform(
    chance: random.Random, n: int, d: int, low: float, high: float, digits: int = 4
) -> Rows:
    """Unclustered, since a wrong distance or an early stop hardly shows on blobs."""
    return [[round(chance.uniform(low, high), digits) for _ in range(d)] for _ in range(n)]


def _case(points: Rows, k: int, check: str, name: str) -> Case:
    array = np.array(points, dtype=np.float64)
    return Case(array, array[:k], name=name, check=check, basic=name in ("crowded", "thrice"))
