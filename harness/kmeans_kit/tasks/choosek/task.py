"""Choosing k: the elbow and the silhouette."""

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
from kmeans_ref.distances import euclidean_distances, squared_distances
from kmeans_ref.elbow import elbow, relative_drops
from kmeans_ref.silhouette import silhouette, silhouettes

SMALL, LARGE = 0.2, 0.55  # no drop lies between, so any sensible threshold gives the same k


def elbow_cases(random: np.random.Generator) -> Iterator[Inputs]:
    for inertias in (
        [100, 20, 18],
        [100, 20, 8, 7],
        [21335.9, 8215.0, 2725.9, 460.8, 412.5],
        [100, 90, 20, 18, 17],
        [100, 20, 18, 5, 4.5, 4.25],
        [0.5, 0.125, 0.03125, 0.03],
    ):
        yield {"inertias": doubles(inertias)}
    for large in random.permutation(6) + 1:
        drops = [*random.uniform(0.6, 0.85, large), *random.uniform(0.03, 0.15, large % 3 + 1)]
        curve = 100 * 5.0**large * np.cumprod([1, *(1 - np.array(drops))])
        yield {"inertias": curve.round(1)}


def clear_elbow(inertias: Floats) -> int:
    drops = relative_drops(inertias.tolist())
    k = elbow(inertias.tolist())
    clear = all(0 < drop <= SMALL or LARGE <= drop < 1 for drop in drops)
    if not clear or drops[-1] > SMALL or max(drops) < LARGE:
        raise ValueError("the curve has no clear elbow")
    return k


def _after_largest(drops: Floats) -> OneOf:
    """The first drop leads from k = 1 to k = 2."""
    return OneOf(*(index + 2 for index in lowest(-drops)))


def silhouette_cases(random: np.random.Generator) -> Iterator[Inputs]:
    for points, assignments in [
        (line(0, 2, 8, 10), [0, 0, 1, 1]),
        (line(0, 2, 6, 8, 20, 22), [0, 0, 1, 1, 2, 2]),
        (line(0, 9, 1, 10, 4), [1, 1, 0, 0, 0]),
        (line(0, 0, 3, 8, 10), [0, 0, 0, 1, 1]),
        (line(0, 2e12, 8e12, 9e12), [0, 0, 1, 1]),
    ]:
        yield {"points": points, "assignments": np.array(assignments)}
    for width, sizes in ((2, [3, 4]), (3, [2, 5, 3]), (4, [4, 2, 3, 5])):
        yield _clusters(random, width, sizes)


def single_cases(random: np.random.Generator) -> Iterator[Inputs]:
    yield {"points": line(0, 2, 10), "assignments": np.array([0, 0, 1])}
    for width, sizes in ((1, [1, 4]), (2, [3, 1, 2, 1])):
        yield _clusters(random, width, sizes)


def _clusters(random: np.random.Generator, width: int, sizes: list[int]) -> Inputs:
    assignments = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
    points = quarters(random, len(assignments), width)
    points[:, 0] = random.choice(80, len(points), replace=False) / 4  # no two are equal
    return {"points": points, "assignments": assignments}


def any_clusters(points: Floats, assignments: Indices) -> float:
    apart = assignments[:, None] != assignments
    if not np.bincount(assignments).all() or not squared_distances(points, points)[apart].all():
        raise ValueError("a cluster is empty, or two clusters share a place")
    if assignments.max() + 1 == len(points):
        raise ValueError("every point is alone")
    return silhouette(points, assignments)


def larger_clusters(points: Floats, assignments: Indices) -> float:
    if _alone(assignments).any():
        raise ValueError("clusters of one have a check of their own")
    return any_clusters(points, assignments)


def _alone(assignments: Indices) -> Indices:
    alone: Indices = np.bincount(assignments)[assignments] == 1
    return alone


def counts_itself(points: Floats, assignments: Indices) -> float:
    members = np.eye(assignments.max() + 1)[assignments]
    means = euclidean_distances(points, points) @ members / members.sum(axis=0)
    a, b = means[members == 1], np.where(members, np.inf, means).min(axis=1)
    return float(np.mean((b - a) / np.maximum(a, b)))


def all_others(points: Floats, assignments: Indices) -> float:
    """Each point sees just two clusters: its own and the rest."""
    values = [
        silhouettes(points, np.where(assignments == own, 1, 0))[p]
        for p, own in enumerate(assignments)
    ]
    return float(np.mean(values))


def single_point(points: Floats, assignments: Indices) -> OneOf:
    """Its a is 0/0, or 0, or it is left out of the mean."""
    values, alone = silhouettes(points, assignments), _alone(assignments)
    right = values.mean()
    return OneOf(np.nan, right + alone.mean(), right / (1 - alone.mean()))


ELBOW = Question(
    check="elbow",
    method="elbow",
    cases=elbow_cases,
    right=clear_elbow,
    mistakes={
        "elbow-smallest-inertia": lambda inertias: len(inertias),
        "elbow-off-by-one": lambda inertias: clear_elbow(inertias) - 1,
        "elbow-absolute-drop": lambda inertias: _after_largest(-np.diff(inertias)),
        "elbow-largest-drop": lambda inertias: _after_largest(doubles(relative_drops(inertias))),
    },
    smaller=(fewer_rows("inertias"), plainer("inertias")),
    java="System.out.println(ChooseK.elbow(inertias));",
)

SMALLER = (fewer_rows("points", "assignments"), fewer_columns("points"), plainer("points"))
JAVA = "System.out.println(ChooseK.silhouette(points, assignments));"

SILHOUETTE = Question(
    check="silhouette",
    method="silhouette",
    cases=silhouette_cases,
    right=larger_clusters,
    mistakes={
        "silhouette-counts-itself": counts_itself,
        "silhouette-all-others": all_others,
        "silhouette-squared": lambda **inputs: silhouette(**inputs, metric=squared_distances),
    },
    smaller=SMALLER,
    java=JAVA,
    weight=1.5,
)

SINGLE = Question(
    check="cluster-of-one",
    method="silhouette",
    cases=single_cases,
    right=any_clusters,
    mistakes={"silhouette-single-point": single_point},
    smaller=SMALLER,
    java=JAVA,
    refines="silhouette",
    weight=0.5,
)

TASK = question_task(
    __file__,
    "ChooseK",
    [
        Signature(("elbow",), ("double[]",), "int"),
        Signature(("silhouette",), ("double[][]", "int[]"), "double"),
    ],
    [ELBOW, SILHOUETTE, SINGLE],
)
