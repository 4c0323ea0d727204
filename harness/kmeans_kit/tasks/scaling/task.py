"""Min-max scaling."""

from collections.abc import Iterator

import numpy as np

from kmeans_kit.java_code import Signature
from kmeans_kit.judge.answers import OneOf
from kmeans_kit.judge.inputs import Inputs, doubles, fewer_columns, fewer_rows, plainer, quarters
from kmeans_kit.judge.questions import Question, question_task
from kmeans_ref.arguments import Floats
from kmeans_ref.scaling import min_max


def varied_cases(random: np.random.Generator) -> Iterator[Inputs]:
    for points in (
        [[2], [4], [10]],
        [[2, 100], [4, 500], [10, 300]],
        [[-1], [-5], [-2]],
        [[0.5, 3], [0.25, -3], [0.75, 0], [0.5, 0]],
        [[2e12, -5e12], [1e12, -1e12], [5e12, -2e12]],
    ):
        yield {"points": doubles(points)}
    for rows, width in ((5, 1), (3, 5), (12, 3)):
        table = quarters(random, rows, width)
        table[0, table[0] == table[1]] += 1  # so that no column is constant
        yield {"points": table}


def varied(points: Floats) -> Floats:
    if not np.ptp(points, axis=0).all():
        raise ValueError("constant columns have a check of their own")
    return min_max(points)


def constant_cases(random: np.random.Generator) -> Iterator[Inputs]:
    for points in ([[2, 7], [4, 7], [10, 7]], [[0, 1], [0, 2]], [[3, -4]]):
        yield {"points": doubles(points)}
    for column in range(3):
        table = quarters(random, 5, 3)
        table[:, column] = table[0, column]
        yield {"points": table}


def _between(points: Floats, low: Floats, high: Floats) -> Floats:
    return np.where(high > low, (points - low) / (high - low), 0)


def extremes_start_at_zero(points: Floats) -> OneOf:
    lows = points.min(axis=0), points.min(axis=0, initial=0)
    highs = points.max(axis=0), points.max(axis=0, initial=0)
    return OneOf(*(_between(points, low, high) for low in lows for high in highs))


SMALLER = (fewer_rows("points"), fewer_columns("points"), plainer("points"))
JAVA = "System.out.println(java.util.Arrays.deepToString(Scaling.scale(points)));"

COLUMNS = Question(
    check="scaling",
    method="scale",
    cases=varied_cases,
    right=varied,
    mistakes={
        "scaled-across-columns": lambda points: _between(points, points.min(), points.max()),
        "extremes-start-at-zero": extremes_start_at_zero,
        "divided-by-maximum": lambda points: OneOf(
            points / points.max(axis=0), (points - points.min(axis=0)) / points.max(axis=0)
        ),
    },
    smaller=SMALLER,
    java=JAVA,
    weight=1.5,
)

CONSTANT = Question(
    check="constant-column",
    method="scale",
    cases=constant_cases,
    right=min_max,
    mistakes={
        "constant-column-nan": lambda points: (points - points.min(axis=0)) / np.ptp(points, axis=0)
    },
    smaller=SMALLER,
    java=JAVA,
    refines="scaling",
    weight=0.5,
)

TASK = question_task(
    __file__, "Scaling", [Signature(("scale",), ("double[][]",), "double[][]")], [COLUMNS, CONSTANT]
)
