"""The starter's `distance`, `assign` and `update`, called alone. They can earn, but not cost."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_kit.java_code import Method
from kmeans_kit.judge.answers import OneOf
from kmeans_kit.judge.inputs import Inputs, doubles, fewer_columns, fewer_rows, plainer
from kmeans_kit.judge.questions import Examiner, Question, cases_of
from kmeans_kit.judge.task import Subject
from kmeans_kit.tasks.kmeans.checks import ASSIGNMENT, UPDATE
from kmeans_kit.tasks.kmeans.judging.rounds import Round, Space
from kmeans_ref.arguments import Floats, Indices
from kmeans_ref.lloyd import assign, update

BUDGET = 50_000  # some hundred times what the plain loops take
PARAMETERS = {
    "distance": ("double[]", "double[]"),
    "assign": ("double[][]", "double[][]"),
    "update": ("double[][]", "int[]", "double[][]"),
    "fit": ("double[][]", "int"),
}


def _assign_cases(random: np.random.Generator) -> Iterator[Inputs]:
    """Ordinary inputs only, since a mistake at an edge does not cost the step."""
    yield {"points": doubles([[2, 0], [3, 0], [3, 1]]), "centres": doubles([[5, 2], [0, 0]])}
    factor = random.integers(1025, 1281) / 1024
    fixed = np.random.default_rng(0)  # so that no seed finds a mistake that another misses
    for k in (2, 3, 4):
        points = fixed.integers(-600, 600, (14, 2)) / 100 * factor
        yield {"points": points, "centres": points[:k] + (0 if k == 3 else 0.3)}


def _update_cases(random: np.random.Generator) -> Iterator[Inputs]:
    for inputs in _assign_cases(random):
        yield inputs | {"assignments": assign(**inputs)}


def _distance_cases(random: np.random.Generator) -> Iterator[Inputs]:
    yield {"a": doubles([0, 4]), "b": doubles([3, 0])}
    yield from (
        {"a": each["points"][-1], "b": each["centres"][0]} for each in _assign_cases(random)
    )


def _nearest(points: Floats, centres: Floats) -> OneOf:
    labels = assign(points, centres)
    if Round(Space(points), centres, labels, None).choices.has_tie:
        raise ValueError("either centre is right")
    return OneOf(labels, labels + 1)


def _means(points: Floats, assignments: Indices, centres: Floats) -> Any:
    if len(set(assignments)) < len(centres):
        raise ValueError("an empty cluster is an edge")
    return update(points, assignments, centres)


QUESTIONS = (
    Question(
        check=ASSIGNMENT,
        method="distance",
        cases=_distance_cases,
        right=lambda a, b: OneOf(math.dist(a, b), math.dist(a, b) ** 2),
        mistakes={},
        smaller=(fewer_columns("a", "b"), plainer("a", "b")),
        java="System.out.println(KMeans.distance(a, b));",
        may_change=("a", "b"),
        budget=BUDGET,
    ),
    Question(
        check=ASSIGNMENT,
        method="assign",
        cases=_assign_cases,
        right=_nearest,
        mistakes={},
        smaller=(fewer_rows("points"), fewer_rows("centres"), plainer("points", "centres")),
        java="System.out.println(java.util.Arrays.toString(KMeans.assign(points, centres)));",
        may_change=("points", "centres"),
        budget=BUDGET,
    ),
    Question(
        check=UPDATE,
        method="update",
        cases=_update_cases,
        right=_means,
        mistakes={},
        smaller=(fewer_rows("points", "assignments"), plainer("points", "centres")),
        java="System.out.println(java.util.Arrays.deepToString("
        "KMeans.update(points, assignments, centres)));",
        may_change=("points", "assignments", "centres"),
        budget=BUDGET,
    ),
)


def helper(subject: Subject, name: str) -> Method | None:
    """The starter's method of this name, if the code still has it."""
    for method in () if subject.binding.description else subject.binding.entry.methods:
        types = tuple(each.type for each in method.parameters)
        if method.name == name and types == PARAMETERS[name]:
            return method
    return None


def ask_helpers(subject: Subject) -> dict[str, Examiner]:
    present = [question for question in QUESTIONS if helper(subject, question.method)]
    return {
        question.method: Examiner("kmeans", subject, question, cases_of(question, subject.seed))
        for question in present
    }


def vouched(helpers: dict[str, Examiner]) -> set[str]:
    """The steps whose helper is right."""
    steps = [each for name, each in helpers.items() if name != "distance"]
    return {each.question.check for each in steps if not each.first_wrong}
