"""Predicting the cluster of a new point, and the inertia of a clustering."""

from collections.abc import Iterator

import numpy as np

from kmeans_kit.java_code import Signature
from kmeans_kit.judge.answers import OneOf, lowest
from kmeans_kit.judge.inputs import (
    Inputs,
    doubles,
    fewer_columns,
    fewer_rows,
    line,
    plainer,
    quarters,
)
from kmeans_kit.judge.questions import Question, question_task
from kmeans_ref.arguments import Floats, Indices
from kmeans_ref.distances import assign, euclidean_distances
from kmeans_ref.lloyd import inertia
from kmeans_ref.manhattan import manhattan_distances


def predict_cases(random: np.random.Generator) -> Iterator[Inputs]:
    for point, centres in [
        ([6], [[2], [9]]),
        ([1], [[9], [0], [5]]),
        ([1], [[0], [2], [9]]),
        ([3], [[7]]),
        ([3], [[4], [3], [5]]),
        ([0], [[0.75], [0.25], [0.5]]),
        ([0, 0], [[3, 0], [2, 2]]),
        ([0, 0, 0], [[0, 0, 5], [1, 1, 1], [5, 0, 0]]),
        ([3e12], [[1e11], [2.5e12], [9e12]]),
        ([0, 0], [[9e12, 0], [0, -5e12], [1e12, 1e12]]),
    ]:
        yield {"point": doubles(point), "centres": doubles(centres)}
    for width in (1, 2, 3, 4) * 3:
        yield {"point": quarters(random, width), "centres": quarters(random, width + 3, width)}


def _distances(point: Floats, centres: Floats) -> Floats:
    return euclidean_distances(centres, point[None])[:, 0]


def nearest(point: Floats, centres: Floats) -> OneOf:
    return OneOf(*lowest(_distances(point, centres)))


def minimum_not_updated(point: Floats, centres: Floats) -> OneOf:
    """The last centre that beats the first, or that beats the start value."""
    distances = _distances(point, centres)
    return OneOf(max(np.flatnonzero(distances < distances[0]), default=0), len(centres) - 1)


def small_sentinel(point: Floats, centres: Floats) -> OneOf:
    return OneOf(0, -1) if _distances(point, centres).min() > 1e6 else nearest(point, centres)


def inertia_cases(random: np.random.Generator) -> Iterator[Inputs]:
    for points, assignments, centres in [
        (line(0, 4), [0, 0], line(2)),
        (line(1, 2, 3, 8, 9, 10), [0, 0, 0, 1, 1, 1], line(2, 9)),
        (line(1, 2, 3, 8, 9, 10), [0, 1, 1, 1, 1, 1], line(1, 6.5)),
        (line(0, 0, 3), [1, 1, 1], line(50, 1)),
        (line(0, 4e12), [0, 0], line(2e12)),
    ]:
        yield {"points": points, "assignments": np.array(assignments), "centres": centres}
    for width in (1, 2, 3, 5):
        points, centres = quarters(random, 12, width), quarters(random, 3, width)
        yield {"points": points, "assignments": random.integers(3, size=12), "centres": centres}


def not_squared(points: Floats, assignments: Indices, centres: Floats) -> float:
    return float(np.linalg.norm(points - centres[assignments], axis=1).sum())


PREDICT = Question(
    check="predict",
    method="predict",
    cases=predict_cases,
    right=nearest,
    mistakes={
        "farthest-centre": lambda point, centres: OneOf(*lowest(-_distances(point, centres))),
        "minimum-not-updated": minimum_not_updated,
        "manhattan-instead": lambda point, centres: OneOf(
            *lowest(manhattan_distances(centres, point[None]))
        ),
        "small-sentinel": small_sentinel,
    },
    smaller=(fewer_rows("centres"), fewer_columns("point", "centres"), plainer("point", "centres")),
    java="System.out.println(Prediction.predict(point, centres));",
)

INERTIA = Question(
    check="inertia",
    method="inertia",
    cases=inertia_cases,
    right=inertia,
    mistakes={
        "inertia-not-squared": not_squared,
        "inertia-averaged": lambda **inputs: inertia(**inputs) / len(inputs["points"]),
        "inertia-ignores-assignments": lambda points, assignments, centres: inertia(
            points, assign(points, centres), centres
        ),
    },
    smaller=(
        fewer_rows("points", "assignments"),
        fewer_columns("points", "centres"),
        plainer("points", "centres"),
    ),
    java="System.out.println(Prediction.inertia(points, assignments, centres));",
)

TASK = question_task(
    __file__,
    "Prediction",
    [
        Signature(("predict",), ("double[]", "double[][]"), "int"),
        Signature(("inertia",), ("double[][]", "int[]", "double[][]"), "double"),
    ],
    [PREDICT, INERTIA],
)
