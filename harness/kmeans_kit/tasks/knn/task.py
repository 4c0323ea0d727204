"""k nearest neighbours."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from kmeans_kit.java_code import Signature
from kmeans_kit.judge.answers import TOLERANCE, OneOf, lowest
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
from kmeans_kit.judge.questions import Question, question_task
from kmeans_ref import examples
from kmeans_ref.arguments import Floats, Indices
from kmeans_ref.distances import euclidean_distances
from kmeans_ref.lloyd import lloyd
from kmeans_ref.manhattan import manhattan_distances
from kmeans_ref.neighbours import nearest_neighbours


def _case(points: Floats, query: object, k: int) -> Inputs:
    return {"points": points, "query": doubles(query), "k": k}


def _distances(points: Floats, query: Floats) -> Floats:
    return euclidean_distances(points, query[None])[:, 0]


def _all_differ(points: Floats, query: Floats) -> bool:
    return len(set(_distances(points, query))) == len(points)


def _scattered(random: np.random.Generator, size: int, width: int, k: int) -> Inputs:
    while True:
        points, query = quarters(random, size, width), quarters(random, width)
        if _all_differ(points, query):
            return _case(points, query, k)


def nearest_cases(random: np.random.Generator) -> Iterator[Inputs]:
    yield _case(line(9, 1, 4), [0], 1)
    yield _case(line(9, 1, 4), [4], 2)
    yield _case(line(9, 1, 4), [0], 3)
    yield _case(line(0.75, 0.25, 0.5), [0], 1)
    yield _case(doubles([[3, 0], [2, 2]]), [0, 0], 1)
    yield _case(line(9e12, 1e12, 4e12), [0], 2)
    for width, k in ((1, 3), (2, 1), (2, 4), (3, 5), (5, 3)):
        yield _scattered(random, 12, width, k)


def tie_cases(random: np.random.Generator) -> Iterator[Inputs]:
    yield _case(line(1, 3, 9), [2], 2)
    yield _case(line(9, 5, 5, 0), [4], 3)
    yield _case(line(9, 1, 3, 1), [2], 2)
    yield _case(examples.load("plant-growth").points, [1, 1, 7], 3)
    for width in (1, 2):
        yield _case(np.tile(quarters(random, 4, width), (2, 1)), quarters(random, width), 4)


def _choices(points: Floats, query: Floats, k: int) -> list[list[int]]:
    """Every set of k nearest points, the reference's first."""
    found = nearest_neighbours(points, [query], k)[0]
    distances = _distances(points, query)
    tied = np.isclose(distances, distances[found[-1]], TOLERANCE, 0)
    sure = [int(p) for p in found if not tied[p]]
    return [[*sure, *rest] for rest in combinations(np.flatnonzero(tied).tolist(), k - len(sure))]


def nearest(points: Floats, query: Floats, k: int) -> OneOf:
    return OneOf(*_choices(points, query, k), unordered=True)


def nearest_without_ties(points: Floats, query: Floats, k: int) -> OneOf:
    if not _all_differ(points, query):
        raise ValueError("equal distances have a check of their own")
    return nearest(points, query, k)


def farthest(points: Floats, query: Floats, k: int) -> OneOf:
    return OneOf(np.argsort(-_distances(points, query))[:k], unordered=True)


def by_manhattan(points: Floats, query: Floats, k: int) -> OneOf:
    return OneOf(nearest_neighbours(points, [query], k, manhattan_distances)[0], unordered=True)


def found_by_distance(points: Floats, query: Floats, k: int) -> OneOf:
    """Sorts the distances, then looks each one up: the first or the last point that has it."""
    distances = _distances(points, query)
    return _looked_up(distances, np.sort(distances)[:k])


def keyed_by_distance(points: Floats, query: Floats, k: int) -> OneOf | None:
    """A map from distance to index keeps one point a distance, and may run out of points."""
    distances = _distances(points, query)
    keys = np.unique(distances)[:k]
    return _looked_up(distances, keys) if len(keys) == k else None


def _looked_up(distances: Floats, wanted: Floats) -> OneOf:
    holders = [np.flatnonzero(distances == each) for each in wanted]
    return OneOf([each[0] for each in holders], [each[-1] for each in holders], unordered=True)


def vote_cases(random: np.random.Generator) -> Iterator[Inputs]:
    plants = examples.load("plant-growth")
    clusters = lloyd(plants.points, plants.start).assignments
    for case, labels in [
        (_case(line(1, 2, 4), [0], 3), [0, 1, 1]),
        (_case(line(1, 2, 4, 8, 9), [0], 1), [1, 0, 0, 0, 0]),
        (_case(line(1, 2, 4, 8, 9), [0], 5), [2, 0, 1, 0, 3]),
        (_case(line(1, 2, 4, 8, 9), [0], 5), [0, 1, 4, 4, 2]),
        (_case(line(1, 2, 9), [0], 2), [2, 1, 0]),
        (_case(plants.points, [0, 1, 4], 1), clusters),
    ]:
        yield _labelled(case, np.array(labels))
    for width, k in ((1, 3), (2, 5), (2, 7), (3, 5), (3, 1), (4, 9)):
        yield _labelled(_scattered(random, 14, width, k), random.integers(4, size=14))
    yield _labelled(_scattered(random, 14, 2, 1), random.permutation(14) + 10)


def _labelled(case: Inputs, labels: Indices) -> Inputs:
    return {"points": case["points"], "labels": labels} | case


def _votes(points: Floats, labels: Indices, query: Floats, k: int) -> list[Indices]:
    return [np.bincount(labels[choice]) for choice in _choices(points, query, k)]


def winners(points: Floats, labels: Indices, query: Floats, k: int) -> OneOf:
    tallies = _votes(points, labels, query, k)
    return OneOf(*sorted({label for votes in tallies for label in lowest(-votes)}))


SMALLER = (lower("k"), fewer_columns("points", "query"), plainer("points", "query"))
JAVA = """\
int[] nearest = Neighbours.nearest(points, query, k);
System.out.println(java.util.Arrays.toString(nearest));"""

NEAREST = Question(
    check="neighbours",
    method="nearest",
    cases=nearest_cases,
    right=nearest_without_ties,
    mistakes={"farthest-neighbours": farthest, "manhattan-instead": by_manhattan},
    smaller=(fewer_rows("points"), *SMALLER),
    java=JAVA,
)

TIES = Question(
    check="equally-near",
    method="nearest",
    cases=tie_cases,
    right=nearest,
    mistakes={"neighbour-repeated": found_by_distance, "neighbour-lost": keyed_by_distance},
    smaller=(fewer_rows("points"), *SMALLER),
    java=JAVA,
    refines="neighbours",
    weight=0.5,
)

VOTE = Question(
    check="vote",
    method="classify",
    cases=vote_cases,
    right=winners,
    mistakes={
        "only-nearest-votes": lambda k, **inputs: winners(**inputs, k=1),
        "vote-returns-count": lambda **inputs: OneOf(*(each.max() for each in _votes(**inputs))),
    },
    smaller=(fewer_rows("points", "labels"), *SMALLER),
    java="System.out.println(Neighbours.classify(points, labels, query, k));",
    builds_on="neighbours",
)

TASK = question_task(
    __file__,
    "Neighbours",
    [
        Signature(("nearest",), ("double[][]", "double[]", "int"), "int[]"),
        Signature(("classify",), ("double[][]", "int[]", "double[]", "int"), "int"),
    ],
    [NEAREST, TIES, VOTE],
)
