"""Python models of every accepted variation pass the rules, on the fixtures and beyond."""

import math
import random
from itertools import product
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from kmeans_kit.calls import Outcome
from kmeans_kit.java_code import Shape
from kmeans_kit.tasks.kmeans.checks import CORE, LIMIT
from kmeans_kit.tasks.kmeans.inputs.case import Case, is_fair
from kmeans_kit.tasks.kmeans.inputs.suite import suite
from kmeans_kit.tasks.kmeans.judging import bench
from kmeans_kit.tasks.kmeans.judging.reference import reference
from kmeans_kit.tasks.kmeans.steps.run import Run, State


class Style(NamedTuple):
    tie: str = "first"
    empty: str = "stays"
    stop: str = "labels"
    relabel: bool = False
    reverse: bool = False
    base: int = 0
    dtype: type = np.float64


CHOICES = Style(
    ["first", "last", "random"],
    ["stays", "box", "point", "steals", "dropped"],
    ["labels", "labels-first", "centres", "inertia"]
    + [f"{what}-{how}" for what, how in product(("move", "square", "inertia"), ("abs", "rel"))],
    [False, True],
    [False, True],
    [0, 1],
    [np.float64, np.float32],
)
styles = st.builds(Style, *map(st.sampled_from, CHOICES))


def solve(case, style, chance):
    """The result, and the run as a watcher would see it."""
    points, centres = case.points.astype(style.dtype), case.start.astype(style.dtype)
    if not case.shape.start:
        centres = points[chance.choice(len(points), case.k, replace=False)]
    states = []

    def note(labels):
        passes = int(labels is not None)
        if states and np.array_equal(states[-1].centres, centres):
            same = states.pop()
            labels, passes = labels if passes else same.labels, passes + same.passes
        states.append(State(centres.astype(float), labels, passes))

    def assign():
        distances = ((points[:, None] - centres) ** 2).sum(axis=2)
        nearest = distances == distances.min(axis=1, keepdims=True)
        order = np.arange(len(centres)) + 1.0
        rank = {"first": 1 / order, "last": order, "random": chance.random(nearest.shape) + 1}
        labels = (nearest * rank[style.tie]).argmax(axis=1)
        note(labels.copy())
        return labels

    labels, inertia, done, rounds = None, math.inf, False, 0
    while not done and rounds < case.limit:
        rounds += 1
        previous, labels, before, last_inertia = labels, assign(), centres.copy(), inertia
        if style.stop == "labels-first" and np.array_equal(previous, labels):
            done = True
            break
        empty = [c for c in range(len(centres)) if c not in labels]
        for c in empty:
            if style.empty == "box":
                centres[c] = chance.uniform(points.min(axis=0), points.max(axis=0))
            elif style.empty == "point":
                centres[c] = chance.choice(points)
            elif style.empty == "steals":
                spare = np.bincount(labels)[labels] > 1
                labels[((((points - before[labels]) ** 2).sum(axis=1) + 1) * spare).argmax()] = c
        for c in set(labels):
            centres[c] = points[labels == c].cumsum(axis=0)[-1] / style.dtype((labels == c).sum())
        move = float(np.linalg.norm(centres - before))
        size = float(np.linalg.norm(before))
        inertia = float(((points - centres[labels]) ** 2).sum())
        if style.empty == "dropped":
            kept, labels = np.unique(labels, return_inverse=True)
            centres = centres[kept]
        done = {
            "centres": move == 0,
            "inertia": inertia == last_inertia,
            "move-abs": move <= 1e-4,
            "move-rel": move < 1e-4 * size,
            "square-abs": move**2 <= 1e-4,
            "square-rel": move**2 <= 1e-4 * size**2,
            "inertia-abs": abs(last_inertia - inertia) <= 1e-4,
            "inertia-rel": abs(last_inertia - inertia) < 1e-4 * inertia,
        }.get(style.stop, np.array_equal(previous, labels))
    if style.relabel:
        labels = assign()
    note(None)
    if style.reverse:
        labels, centres = len(centres) - 1 - labels, centres[::-1]
    shown = {"assignments": (labels + style.base).tolist(), "centres": centres.tolist()}
    return shown | {"iterations": rounds, "converged": bool(done)}, Run(case.points, tuple(states))


def flaws(case, style, seed, watchable):
    result, run = solve(case, style, np.random.default_rng(seed))
    found = run if watchable else None
    nothing = dict.fromkeys(["find_online_run", "never_subtracts"], lambda *_: None)
    with patch.multiple(bench, find_run=lambda *_: found, **nothing):
        [judgement] = bench.Bench(lambda calls: [Outcome(result, trace=run)]).run([case])
    return [flaw.kind for flaw in judgement.flaws]


@pytest.mark.parametrize("watchable", [True, False])
@pytest.mark.parametrize("given_start", [True, False])
def test_variations_pass_every_fixture(given_start, watchable):
    chance = random.Random(0)
    for seed in range(60 if given_start else 30):
        style = Style(*map(chance.choice, CHOICES))
        for case in suite(seed % 3, Shape(start=given_start)).cases:
            assert flaws(case, style, seed, watchable) == [], (case.name, style)


@st.composite
def cases(draw):
    row = st.lists(
        st.integers(-9, 20).map(float), min_size=(d := draw(st.integers(1, 3))), max_size=d
    )
    points = np.array(draw(st.lists(row, min_size=1, max_size=9)))
    start = np.array(draw(st.lists(row, min_size=1, max_size=4)))
    assume(is_fair(points, start))
    limit = draw(st.sampled_from([1, 2, 3, 5, 100]))
    return Case(points, start, limit, Shape(start=draw(st.booleans())), watched=True)


@settings(max_examples=600)
@given(cases(), styles, st.integers(0, 9))
def test_variations_pass_on_any_small_input(case, style, seed):
    assert flaws(case, style, seed, watchable=True) == []


def test_fixtures_cover_the_edges():
    everything = suite(0, Shape()).cases
    exact = [case for case in everything if not reference(case).is_open]
    assert all(is_fair(case.points, case.start) for case in everything)
    assert {case.points.shape[1] for case in exact} >= {1, 2, 3, 12}
    assert {case.k for case in exact} >= {1, 2, 3, 4, 6, 12}
    assert any(case.k == len(case.points) for case in exact)
    assert max(len(case.points) for case in everything) > 1000
    assert min(np.abs(case.points).max() for case in exact) < 0.1


def test_ordinary_fixtures_meet_no_edge():
    ordinary = [case for case in suite(0, Shape()).cases if case.check in (*CORE, LIMIT)]
    assert len(ordinary) > 20
    assert [case.name for case in ordinary if reference(case).is_open] == []
    assert {(case.points.shape[1], case.k) for case in ordinary} == {(2, 2), (2, 3), (2, 4)}


def test_one_run_has_no_reason_to_stop_for_over_100_rounds():
    [wheel] = [case for case in suite(0, Shape()).cases if case.name == "wheel"]
    assert [round.number for round in reference(wheel).rounds if round.may_stop] == [105]
