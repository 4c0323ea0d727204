"""The six tasks beside k-Means: their hand-outs, example submissions, cases and statistics."""

import json
import math
import re
from collections import Counter
from importlib import import_module

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binom

from kmeans_kit import tasks
from kmeans_kit.checking import check_submission
from kmeans_kit.exercise import Exercise
from kmeans_kit.judge.inputs import line
from kmeans_kit.judge.questions import OneOf, Question
from kmeans_kit.records import Source, Submission
from kmeans_kit.report import render
from kmeans_kit.starter import handout_files
from kmeans_kit.tasks.starts import chances
from kmeans_kit.tasks.starts.task import DRAWS, PLUS_PLUS
from kmeans_kit.wording import LANGUAGES
from kmeans_ref.starts import kmeans_plus_plus, random_points
from support import ROOT

NAMES = tasks.NAMES[1:]
EXAMPLES = sorted((ROOT / "tests/submissions/tasks").glob("*/*.java"))


def questions(task):
    members = vars(import_module(f"kmeans_kit.tasks.{task}.task")).values()
    found = [each for each in members if isinstance(each, Question)]
    assert [each.check for each in found] == list(tasks.load(task).checks)
    return found


def handout(task, solution):
    files = handout_files(task, solution, "en")
    return [Source(name, code) for name, code in files.items() if name.endswith(".java")]


def example(task, name):
    path = ROOT / "tests/submissions/tasks" / task / f"{name}.java"
    return [Source(f"{tasks.load(task).contract.class_name}.java", path.read_text("utf-8"))]


def expectation(path):
    return path.read_text("utf-8").partition("\n")[0].removeprefix("// expect:").split()


def check(worker, sources, *names, seed=0):
    return check_submission(Submission(tuple(sources)), Exercise(tasks=names), worker, seed)


def ids(result):
    return [mistake.id for mistake in result.mistakes]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_example_gets_its_verdict(worker, path, tmp_path):
    task = path.parent.name
    result = check(worker, example(task, path.stem), task)
    assert [result.verdict, *ids(result)] == expectation(path)
    for language in LANGUAGES:  # every text that it needs exists
        assert render(result, "text", Exercise(tasks=(task,)), language, tmp_path)
    for mistake in result.mistakes:
        if mistake.id not in ("unfinished", "missing-method"):
            inputs = mistake.counterexample.inputs.values()
            assert sum(np.size(value) for value in inputs) <= 14
            table = mistake.counterexample.table
            is_compared = mistake.id not in ("data-modified", "exception", "endless-loop")
            assert any(row.differs for row in table) == is_compared


@pytest.mark.parametrize("task", NAMES)
def test_solution_passes_on_any_seed(worker, task):
    for seed in (0, -7, 2**40):
        result = check(worker, handout(task, solution=True), task, seed=seed)
        assert (result.verdict, result.score) == ("passed", 1)


@pytest.mark.parametrize("task", NAMES)
def test_starter_is_not_attempted(worker, task):
    result = check(worker, handout(task, solution=False), task)
    assert (result.score, ids(result)) == (0, ["not-attempted"])


@pytest.mark.parametrize("task", NAMES)
def test_every_named_mistake_has_an_example(task):
    shown = {id for path in EXAMPLES if path.parent.name == task for id in expectation(path)}
    assert {id for question in questions(task) for id in question.mistakes} <= shown


def test_check_names_are_unique_and_documented():
    names = [name for task in tasks.NAMES for name in tasks.load(task).checks]
    assert len(names) == len(set(names))
    quoted = set(re.findall(r"`([\w-]+)`", (ROOT / "docs/tasks.md").read_text("utf-8")))
    for task in NAMES:
        assert {name for each in questions(task) for name in (each.check, *each.mistakes)} <= quoted


def test_a_broken_task_costs_only_its_own_marks(worker):
    sources = [source for task in NAMES if task != "knn" for source in handout(task, True)]
    sources.append(Source("Neighbours.java", "public class Neighbours { int broken }"))
    result = check(worker, sources, *tasks.NAMES)
    assert {each.task for each in result.checks if each.status != "passed"} == {"kmeans", "knn"}


@pytest.mark.parametrize(
    ("task", "name", "failed"),
    [
        ("scaling", "constant-column-nan", "constant-column"),
        ("scaling", "data-modified", "scaling"),
        ("choosek", "silhouette-single-point", "cluster-of-one"),
        ("knn", "neighbour-repeated", "equally-near"),
        ("starts", "plus-plus-not-squared", "plus-plus"),
    ],
)
def test_one_mistake_costs_once(worker, task, name, failed):
    result = check(worker, example(task, name), task)
    assert [each.name for each in result.checks if each.status == "failed"] == [failed]


@pytest.mark.parametrize(
    ("task", "name"),
    [
        ("predict", "inertia-averaged"),
        ("manhattan", "euclidean-in-fit"),
        ("scaling", "constant-column-nan"),
        ("choosek", "elbow-off-by-one"),
        ("knn", "neighbour-repeated"),
        ("starts", "plus-plus-not-squared"),
        ("starts", "restarts-keep-last"),
    ],
)
def test_lines_to_paste_compile(worker, task, name):
    (source,) = example(task, name)
    lines = check(worker, [source], task).mistakes[0].counterexample.java
    pasted = Source(source.path, f"{source.text}class Main {{ void main() {{ {lines} }} }}")
    assert worker.outline([pasted])[0].syntax_error is None
    assert worker.compile((pasted.path,)) is None


@pytest.mark.parametrize("task", ["manhattan", "choosek", "knn", "starts"])
def test_a_search_for_the_minimum_must_start_high_enough(worker, task):
    [model] = handout(task, solution=True)
    low = Source(model.path, model.text.replace("Double.POSITIVE_INFINITY", "Integer.MAX_VALUE"))
    assert check(worker, [low], task).verdict == "failed"


def test_random_code_gets_the_same_result_every_time(worker):
    sources = example("starts", "plus-plus-not-squared")
    first = check(worker, sources, "starts")
    assert first.mistakes[0].counterexample.table and first == check(worker, sources, "starts")


@pytest.mark.parametrize("task", NAMES)
def test_part_of_every_check_depends_on_the_seed(task):
    for question in questions(task):
        first, second = (repr(list(question.cases(np.random.default_rng(n)))) for n in (0, 1))
        assert first != second


@pytest.mark.parametrize("task", NAMES)
@settings(max_examples=15)
@given(seed=st.integers())
def test_every_seed_gives_cases_with_a_right_answer(task, seed):
    assert min(len(cases) for cases in tasks.load(task).prepare(seed)) >= 3


@given(st.lists(st.floats(-1e12, 1e12), min_size=1, max_size=5))
def test_float_rounding_and_order_are_forgiven_but_no_more(values):
    answer = OneOf(values, unordered=True)
    assert answer.allows(np.float32(values[::-1]).tolist())
    assert not answer.allows([value + 0.001 * (1 + abs(value)) for value in values])
    assert not answer.allows([*values, 0.0])
    assert not answer.allows([math.nan] * len(values))


def test_chances_are_those_worked_out_by_hand():
    found = chances.Chances(line(0, 1, 3), 2, PLUS_PLUS).chances
    assert found[(0,), (1,)] == pytest.approx((1 / 10 + 1 / 5) / 3)
    assert found[(0,), (3,)] == pytest.approx((9 / 10 + 9 / 13) / 3)
    assert sum(found.values()) == pytest.approx(1)


def test_chances_are_those_of_the_reference():
    points, random = line(1, 2, 9, 12), np.random.default_rng(0)
    answers = [each.right(points, 3, DRAWS) for each in questions("starts")[:2]]
    for own, draw in enumerate((random_points, kmeans_plus_plus)):
        tally = Counter(json.dumps(draw(points, 3, random).tolist()) for _ in range(DRAWS))
        assert answers[own].allows(tally)
        assert not answers[1 - own].allows(tally)


def test_false_alarms_are_rarer_than_one_in_a_million():
    """Adds the exact binomial chances of all counts that would be refused."""
    alarm, starts = 0, 0
    for question in questions("starts")[:2]:
        for inputs in [*question.cases(np.random.default_rng(0)), *question.costly_cases]:
            draws, shares = inputs["draws"], question.right(**inputs).chances.values()
            for chance, sets in Counter(round(share, 12) for share in shares).items():
                counts = range(draws + 1)
                refused = [
                    n for n in counts if chances.surprise(n, draws, chance) >= chances.SURPRISE
                ]
                alarm += sets * binom.pmf(refused, draws, min(chance, 1)).sum()
                starts += sets
    assert starts <= 140
    assert 0 < alarm <= 2 * starts * math.exp(-chances.SURPRISE) < 4e-9


DRAWING = "centres[c] = left.remove(random.nextInt(left.size())).clone();"


@pytest.mark.parametrize(
    ("right", "slip", "failed"),
    [
        (
            DRAWING,
            "for (int i = 0; c == 0 && i < points.length; i++)"
            " java.util.Collections.swap(left, i, random.nextInt(points.length));"
            "centres[c] = left.get(c);",
            "random-points",
        ),
        (
            DRAWING,
            "int i = random.nextInt(points.length);"
            "while (left.get(i) == null) i = (i + 1) % points.length;"
            "centres[c] = left.set(i, null);",
            "random-points",
        ),
        ("random.nextInt(points.length)", "random.nextInt(10) % points.length", "plus-plus"),
        ("random.nextDouble()", "random.nextInt(100) / 100.0", "plus-plus"),
    ],
    ids=["careless-shuffle", "next-free-point", "remainder", "per-cents"],
)
def test_a_slightly_biased_draw_fails(worker, right, slip, failed):
    [model] = handout("starts", solution=True)
    result = check(worker, [Source(model.path, model.text.replace(right, slip))], "starts")
    assert [each.name for each in result.checks if each.status == "failed"] == [failed]
