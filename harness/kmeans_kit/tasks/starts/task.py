"""Starts: random points, k-means++, and the best of several runs."""

from collections.abc import Callable, Iterator

import numpy as np

from kmeans_kit.java_code import Signature
from kmeans_kit.judge.answers import OneOf, lowest
from kmeans_kit.judge.inputs import (
    Inputs,
    doubles,
    fewer_columns,
    fewer_rows,
    line,
    lower,
    plainer,
    quarters,
)
from kmeans_kit.judge.questions import Model, Question, question_task
from kmeans_kit.tasks.starts.chances import AlwaysTheSame, Chances, NotFromData, Weigh
from kmeans_ref.arguments import Floats
from kmeans_ref.distances import squared_distances

DRAWS = 2000


def _case(points: Floats, k: int, draws: int = DRAWS) -> Inputs:
    return {"points": points, "k": k, "draws": draws}


def _scattered(random: np.random.Generator, size: int, width: int) -> Floats:
    """No two pairs of these points are equally far apart."""
    while True:
        points = quarters(random, size, width)
        if len(set(squared_distances(points, points).flat)) == size * (size - 1) // 2 + 1:
            return points


def random_cases(random: np.random.Generator) -> Iterator[Inputs]:
    yield _case(line(1, 2, 4), 1)
    yield _case(line(1, 2, 4), 2)
    yield _case(line(1, 2, 4), 3)
    yield _case(_scattered(random, 5, 3), 3)


def plus_plus_cases(random: np.random.Generator) -> Iterator[Inputs]:
    yield _case(line(1, 2, 5), 1)
    yield _case(line(1, 2, 5), 2)
    yield _case(line(1, 2, 9, 12), 3)
    yield _case(line(0.25, 0.5, 1.25), 2)
    yield _case(line(1, 1, 2, 5), 3)
    yield _case(doubles([[1, 1], [5, 1], [2, 4], [1, 2]]), 2)
    yield _case(_scattered(random, 5, 3), 3)


def evenly(points: Floats, drawn: list[int]) -> Floats:
    weights = np.ones(len(points))
    weights[drawn] = 0
    return weights


def by_distance(weight: Callable[[Floats], Floats]) -> Weigh:
    """`weight` gets the squared distances: a row a point, a column a centre drawn so far."""
    return lambda points, drawn: (
        weight(squared_distances(points, points[drawn])) if drawn else evenly(points, drawn)
    )


PLUS_PLUS = by_distance(lambda table: table.min(axis=1))


def drawing(weigh: Weigh, answer: type[Chances] = Chances) -> Model:
    return lambda points, k, draws: answer(points, k, weigh)


def different_points(points: Floats, k: int, draws: int) -> Chances:
    if len(np.unique(points, axis=0)) < len(points):
        raise ValueError("textbooks differ on drawing from repeated points")
    return Chances(points, k, evenly)


def never_last(points: Floats, k: int, draws: int) -> Chances | None:
    return Chances(points[:-1], k, evenly) if k < len(points) else None


def first_fixed(points: Floats, drawn: list[int]) -> Floats:
    return PLUS_PLUS(points, drawn) if drawn else doubles(np.arange(len(points)) == 0)


def restart_cases(random: np.random.Generator) -> Iterator[Inputs]:
    for points, runs in [
        (line(0, 2, 10), [[0, 6], [1, 10]]),
        (line(0, 2, 10), [[1, 10], [0, 6]]),
        (line(0, 2, 10), [[0, 6]]),
        (line(0, 2, 10), [[0, 6], [1, 10], [2, 9]]),
        (line(0, 0, 0, 8), [[0], [2]]),
        (line(0, 1), [[0], [0.5], [0.25]]),
        (line(0, 2e12, 9e12), [[0, 6e12], [1e12, 9e12]]),
        (doubles([[0, 0], [0, 1], [4, 0], [4, 1]]), [[2, 0, 2, 1], [0, 0.5, 4, 0.5]]),
    ]:
        rows = doubles(runs)
        yield {"points": points, "runs": rows.reshape(len(rows), -1, points.shape[1])}
    for width, tries in ((1, 4), (2, 12), (3, 6)):
        yield {"points": quarters(random, 9, width), "runs": quarters(random, tries, 3, width)}


def keeping(choose: Callable[[Floats], list[int]]) -> Model:
    """`choose` gets the squared distances to the nearest centre: a row a run, a column a point."""

    def kept(points: Floats, runs: Floats) -> OneOf:
        table = doubles([squared_distances(points, centres).min(axis=1) for centres in runs])
        return OneOf(*runs[choose(table)], unordered=True)

    return kept


ANY_DRAW = {
    "start-not-random": drawing(evenly, AlwaysTheSame),
    "start-not-from-data": drawing(evenly, NotFromData),
}
SMALLER = (fewer_rows("points"), lower("k"), fewer_columns("points"))
JAVA = """\
java.util.Random random = new java.util.Random();
for (int draw = 0; draw < draws; draw++) {{
    double[][] drawn = Starts.{}(points, k, random);
    System.out.println(java.util.Arrays.deepToString(drawn));
}}"""

RANDOM = Question(
    check="random-points",
    method="randomPoints",
    cases=random_cases,
    right=different_points,
    mistakes={
        "start-drawn-twice": drawing(lambda points, drawn: evenly(points, [])),
        "start-never-last": never_last,
        **ANY_DRAW,
    },
    smaller=SMALLER,
    java=JAVA.format("randomPoints"),
    budget=5000 * DRAWS,
    # A careless shuffle, and taking the next free point after a repeat, are only slightly biased.
    costly_cases=(_case(line(1, 2, 4, 8), 2, 25_000), _case(line(*range(30)), 1, 40_000)),
)

WEIGHTED = Question(
    check="plus-plus",
    method="plusPlus",
    cases=plus_plus_cases,
    right=drawing(PLUS_PLUS),
    mistakes={
        "plus-plus-not-squared": drawing(by_distance(lambda table: np.sqrt(table.min(axis=1)))),
        "plus-plus-last-centre": drawing(by_distance(lambda table: table[:, -1])),
        "plus-plus-farthest": drawing(
            by_distance(lambda table: doubles(table.min(axis=1) == table.min(axis=1).max()))
        ),
        "plus-plus-first-fixed": drawing(first_fixed),
        **ANY_DRAW,
    },
    smaller=SMALLER,
    java=JAVA.format("plusPlus"),
    budget=5000 * DRAWS,
    costly_cases=(
        _case(line(0, 1, 30), 2, 40_000),  # a draw in whole per cents misses its rare start
        _case(doubles([[0, 0], [4, 4], [6, 0]]), 2, 10_000),  # another distance than the Euclidean
        _case(line(*range(30)), 1, 5000),
    ),
)

RESTARTS = Question(
    check="restarts",
    method="bestOf",
    cases=restart_cases,
    right=keeping(lambda table: lowest(table.sum(axis=1))),
    mistakes={
        "restarts-keep-last": keeping(lambda table: [-1]),
        "restarts-keep-worst": keeping(lambda table: lowest(-table.sum(axis=1))),
        "inertia-not-squared": keeping(lambda table: lowest(np.sqrt(table).sum(axis=1))),
    },
    smaller=(fewer_rows("runs"), fewer_rows("points"), plainer("points", "runs")),
    java="""\
int[] next = {0};
double[][] best = Starts.bestOf(points, runs.length,
    () -> runs[next[0]++ % runs.length]);
System.out.println(java.util.Arrays.deepToString(best));""",
)

DRAW = ("double[][]", "int", "Random")
TASK = question_task(
    __file__,
    "Starts",
    [
        Signature(("randomPoints",), DRAW, "double[][]"),
        Signature(("plusPlus",), DRAW, "double[][]"),
        Signature(("bestOf",), ("double[][]", "int", "Supplier<double[][]>"), "double[][]"),
    ],
    [RANDOM, WEIGHTED, RESTARTS],
)
