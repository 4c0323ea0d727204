"""The Manhattan distance, and k-Means with it. The rules of the k-Means task judge the runs."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from kmeans_kit.calls import Outcome
from kmeans_kit.java_code import Signature
from kmeans_kit.judge.answers import Answer, OneOf
from kmeans_kit.judge.inputs import Inputs, doubles, fewer_columns, fewer_rows, plainer, quarters
from kmeans_kit.judge.questions import Question, question_task
from kmeans_kit.records import Comparison
from kmeans_kit.tasks.kmeans.inputs.case import Case, is_fair
from kmeans_kit.tasks.kmeans.judging.bench import by_result
from kmeans_kit.tasks.kmeans.judging.reference import agrees, reference, space_of
from kmeans_kit.tasks.kmeans.judging.returned import Returned, read
from kmeans_kit.tasks.kmeans.judging.rounds import Round
from kmeans_kit.wording import text
from kmeans_ref.arguments import Floats, Indices
from kmeans_ref.distances import euclidean_distances
from kmeans_ref.lloyd import lloyd
from kmeans_ref.manhattan import assign_manhattan, manhattan_distances


def distance_cases(random: np.random.Generator) -> Iterator[Inputs]:
    for a, b in [([0, 4], [3, 0]), ([1], [3]), ([2, 2], [2, 2]), ([0.5, 1], [0, 0.25])]:
        yield {"a": doubles(a), "b": doubles(b)}
    for width in (1, 2, 3, 5, 8):
        yield {"a": quarters(random, width), "b": quarters(random, width)}


class Clusters(Answer):
    def __init__(self, case: Case) -> None:
        self.case = case

    def allows(self, actual: Any) -> bool:
        return by_result(self.case, Outcome(actual)).attempt.looked_right

    def has_form(self, actual: Any) -> bool:
        return not self._read(actual).malformed

    def compare(self, actual: Any) -> tuple[Comparison, ...]:
        end, returned = reference(self.case).rounds[-1], self._read(actual)
        rows = [
            ("assignments", end.labels, Returned(labels=returned.labels)),
            ("centres", end.means, Returned(centres=returned.centres)),
        ]
        return tuple(
            Comparison(
                text(f"kmeans.row-{name}"),
                expected.tolist(),
                actual[name],
                differs=not (part.has_clusters and agrees(part, end, end.means)),
            )
            for name, expected, part in rows
        )

    def _read(self, actual: Any) -> Returned:
        return read(actual, self.case.points, self.case.k)


class Medians(Clusters):
    def allows(self, actual: Any) -> bool:
        case, returned = self.case, self._read(actual)
        run = lloyd(case.points, case.start, case.limit, assign=assign_manhattan, update=_medians)
        end = Round(space_of(case), run.centres, run.assignments, None)
        return returned.has_clusters and agrees(returned, end, run.centres)


def _medians(points: Floats, labels: Indices, centres: Floats) -> Floats:
    moved = centres.copy()
    for cluster in set(labels):
        moved[cluster] = np.median(points[labels == cluster], axis=0)
    return moved


def _case(points: Floats, start: Floats, limit: int, metric: Any = manhattan_distances) -> Case:
    return Case(points, start, limit, metric=metric)


def clusters(points: Floats, start: Floats, limit: int) -> Clusters:
    """Only for runs that every right solution ends alike.

    Ties and empty clusters carry marks in the k-Means task, and one mistake costs once.
    """
    case = _case(points, start, limit)
    if not is_fair(case.points, case.start) or reference(case).is_open or not _costs_fall(case):
        raise ValueError("right solutions may differ here")
    return Clusters(case)


def _costs_fall(case: Case) -> bool:
    """Whether code that stops once its cost no longer falls gets to the end, for any cost."""
    rounds = reference(case).rounds
    rounds = rounds[:-1] or rounds  # the last one only confirms
    rows = np.arange(len(case.points))
    for metric in (manhattan_distances, euclidean_distances):
        for centres in ([each.before for each in rounds], [each.means for each in rounds]):
            own = [
                metric(case.points, at)[rows, each.labels]
                for at, each in zip(centres, rounds, strict=True)
            ]
            costs = np.array([np.sum(own, axis=1), np.sum(np.square(own), axis=1)])
            if (costs[:, 1:] > 0.999 * costs[:, :-1]).any():
                return False
    return True


def fit_cases(random: np.random.Generator) -> Iterator[Inputs]:
    line = [[1], [2], [3], [8], [9], [10]]
    for points, start, limit in [
        ([[0, 0], [3, 0], [2, 2]], [[3, 0], [2, 2]], 100),
        ([[0], [1], [5]], [[9]], 100),
        (line, [[1], [2]], 100),
        ([[0], [2], [3], [7], [16]], [[0], [3]], 1),
        ([[0], [1e12], [8e12], [9e12]], [[2e12], [6e12]], 100),
    ]:
        yield {"points": doubles(points), "start": doubles(start), "limit": limit}
    for size, k, width in ((8, 2, 2), (14, 3, 2), (12, 3, 4)):
        yield _generated(random, size, k, width)


def _generated(random: np.random.Generator, size: int, k: int, width: int) -> Inputs:
    while True:
        points = quarters(random, size, width)
        inputs: Inputs = {"points": points, "start": quarters(random, k, width), "limit": 100}
        with suppress(ValueError):
            if len(reference(clusters(**inputs).case).rounds) > 2:
                return inputs


DISTANCE = Question(
    check="manhattan-distance",
    method="distance",
    cases=distance_cases,
    right=lambda a, b: manhattan_distances(a[None], b[None]).item(),
    mistakes={
        "euclidean-instead": lambda a, b: np.linalg.norm(a - b),
        "differences-cancel": lambda a, b: OneOf(np.sum(a - b), np.sum(b - a)),
    },
    smaller=(fewer_columns("a", "b"), plainer("a", "b")),
    java="System.out.println(ManhattanKMeans.distance(a, b));",
)

FIT = Question(
    check="manhattan-kmeans",
    method="fit",
    cases=fit_cases,
    right=clusters,
    mistakes={
        "euclidean-instead": lambda **inputs: Clusters(_case(**inputs, metric=euclidean_distances)),
        "centres-are-medians": lambda **inputs: Medians(_case(**inputs)),
    },
    smaller=(
        fewer_rows("points"),
        fewer_rows("start"),
        fewer_columns("points", "start"),
        plainer("points", "start"),
    ),
    java="""\
ManhattanKMeans model = new ManhattanKMeans(start);
model.fit(points, limit);
System.out.println(java.util.Arrays.toString(model.getAssignments()));
System.out.println(java.util.Arrays.deepToString(model.getCentres()));""",
    builds_on="manhattan-distance",
    may_change=("start",),
    weight=2,
)

TASK = question_task(
    __file__,
    "ManhattanKMeans",
    [
        Signature(("<init>",), ("double[][]",), "void"),
        Signature(("distance",), ("double[]", "double[]"), "double"),
        Signature(("fit",), ("double[][]", "int"), "void"),
        Signature(("getAssignments",), (), "int[]"),
        Signature(("getCentres", "getCenters"), (), "double[][]"),
    ],
    [DISTANCE, FIT],
)
