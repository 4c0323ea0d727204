"""What the student is told: the mistake, its line, its input, and what comes next."""

import re
import tomllib
from importlib import import_module

import numpy as np
import pytest

from kmeans_kit.exercise import Exercise, OwnFixture
from kmeans_kit.records import Source
from kmeans_kit.report.json_report import as_data
from kmeans_kit.tasks.kmeans.mistakes import catalogue
from kmeans_kit.wording import catalogue as wording_of
from kmeans_ref.lloyd import assign
from support import ROOT, sample

SOLUTION = (ROOT / "java_student/solution/KMeans.java").read_text()
STARTER = (ROOT / "java_student/starter/KMeans.java").read_text()
MAIN = (ROOT / "java_student/starter/Main.java").read_text()


def failed(result):
    return [check.name for check in result.checks if check.status == "failed"]


def with_methods(*names):
    """The starter, with these gaps filled from the solution."""
    source = STARTER
    for name in names:
        method = rf"(?s)    public static \S+ {name}\(.*?\n    }}\n"
        source = re.sub(method, re.search(method, SOLUTION)[0], source)
    return source


@pytest.mark.parametrize(
    ("name", "statement", "heading"),
    [
        ("manhattan-instead", "Math.abs(a[d] - b[d])", "iteration 1, assign"),
        ("empty-cluster-nan", "/= counts[c]", "iteration 1, move"),
        ("unlisted-half-step", "zentren[j][d] =", "iteration 1, move"),
        ("tolerance-too-large", "fertig", "iteration 2, not run"),
    ],
)
def test_the_statement_and_the_half_step_are_shown(check, name, statement, heading):
    source = sample(f"wrong/{name}.java")
    [mistake] = check(source).mistakes
    assert statement in source.splitlines()[mistake.place.line - 1]
    assert (mistake.somewhere, mistake.counterexample.heading.say("en")) == (False, heading)
    assert any(row.differs for row in mistake.counterexample.table)


def test_a_cause_that_may_lie_before_the_statement_is_somewhere_in_the_method(check):
    [mistake] = check(sample("marks/one-slip/sum-overwritten.java")).mistakes
    assert (mistake.id, mistake.place.method, mistake.somewhere) == (
        "sum-overwritten",
        "update",
        True,
    )


def test_a_mistake_without_a_name_gets_its_step_and_a_small_input(check):
    [mistake] = check(sample("wrong/unlisted-median.java")).mistakes
    assert (mistake.check, mistake.title.say("en")) == (
        "update",
        "Moving goes wrong in iteration 1",
    )
    points = np.array(mistake.counterexample.inputs["points"])
    assert len(points) <= 5
    assert np.abs(points).max() <= 20


def test_each_of_several_mistakes_is_named_in_its_own_step(check):
    result = check(sample("marks/several/manhattan-nan-no-limit.java"))
    assert [(each.id, each.check, each.place.method) for each in result.mistakes] == [
        ("manhattan-instead", "assignment", "distance"),
        ("ignores-limit", "limit", "fit"),
        ("empty-cluster-nan", "empty-cluster", "update"),
    ]


def test_the_stepper_shows_an_extra_pass_as_it_was(check):
    replay = check(sample("right/assigns-once-more.java")).replay
    centres = [replay.start, *(step.centres for step in replay.actual)]
    for step, before in zip(replay.actual, centres, strict=False):
        assert step.assignments == assign(np.array(replay.points), np.array(before)).tolist()
    assert (len(replay.actual), replay.ending) == (len(replay.expected), "rest")


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("wrong/ignores-limit", "rest"),
        ("wrong/stops-after-first-round", "early"),
        ("marks/one-method-broken/index-in-update", "crash"),
    ],
)
def test_the_stepper_says_why_the_run_ended(check, name, ending):
    replay = check(sample(f"{name}.java")).mistakes[0].counterexample.replay
    assert replay.ending == ending
    assert (len(replay.actual) > len(replay.expected)) == (name == "wrong/ignores-limit")


@pytest.mark.parametrize(
    "name", ["small-sentinel-9999", "state-survives-flag", "data-modified-reseed"]
)
@pytest.mark.parametrize("class_name", ["KMeans", "Kmeans"])
def test_the_lines_to_paste_compile_in_the_starters_main(check, worker, name, class_name):
    wrong = sample(f"wrong/{name}.java").replace("KMeans", class_name)
    java = check(wrong).mistakes[0].counterexample.java
    main = MAIN.replace("KMeans", class_name).replace("try {", f"{java}\ntry {{ {java}")
    assert "testModel.fit(testPoints" in java
    worker.outline([Source("A.java", wrong), Source("Main.java", main)])
    assert worker.compile(["A.java", "Main.java"]) is None


def test_the_manuals_new_mistake_works_as_written(check, monkeypatch):
    manual = (ROOT / "docs/architecture.md").read_text("utf-8")
    function, wording = re.findall(r"(?s)```(?:python|toml)\n(.*?)```", manual)
    monkeypatch.setattr(catalogue, "CATALOGUE", list(catalogue.CATALOGUE))
    exec(function, dict(vars(import_module("kmeans_kit.tasks.kmeans.mistakes.moving"))))
    [mistake] = check(sample("wrong/unlisted-absolute-mean.java")).mistakes
    assert mistake.id == "absolute-mean"
    assert set(tomllib.loads(wording)) == {mistake.id, f"{mistake.id}-title"}


def test_every_named_mistake_has_an_example_and_its_words():
    examples = " ".join(
        path.read_text("utf-8").partition("\n")[0]
        for path in (ROOT / "tests/submissions").rglob("*.java")
    )
    ids = {entry.id for entry in catalogue.CATALOGUE}
    assert ids - set(re.findall(r"[\w-]+", examples)) == set()
    assert {key for id in ids for key in (id, f"{id}-title")} - wording_of("kmeans").keys() == set()


def test_a_fault_that_needs_many_points_is_found(check):
    source = re.sub(
        r"(public void fit.*\{)", r"\1 (new int[1000])[points.length - 1] = 1;", SOLUTION
    )
    (mistake,) = check(source).mistakes
    assert (mistake.id, len(mistake.counterexample.inputs["points"]) > 1000) == ("exception", True)


@pytest.mark.parametrize(
    ("written", "id", "following", "score"),
    [
        ((), "not-attempted", "distance", 0),
        (("distance",), "unfinished", "assign", 0),
        (("distance", "assign"), "unfinished", "update", 0.2),
        (("distance", "assign", "update"), "unfinished", "fit", 0.4),
    ],
)
@pytest.mark.parametrize("modifier", ["public static", "private"])
def test_unfinished_work_is_told_what_comes_next(check, written, id, following, score, modifier):
    result = check(with_methods(*written).replace("public static", modifier))
    assert [(each.id, each.place.method) for each in result.mistakes] == [(id, following)]
    assert [note.say("en") for note in result.notes] == [f"`{name}` is right." for name in written]
    assert result.score == pytest.approx(score)


@pytest.mark.parametrize(
    ("gap", "written", "id"),
    [
        ("distance", "return a[a.length];", "exception"),
        ("update", "return null;", "malformed-result"),
        ("update", "return new double[][] {{1}, {1, 2}};", "malformed-result"),
    ],
)
def test_a_broken_helper_of_unfinished_work_earns_nothing(check, gap, written, id):
    line = f'throw new UnsupportedOperationException("TODO: {gap}");'
    result = check(STARTER.replace(line, written))
    assert (result.mistakes[0].id, result.mistakes[0].place.method, result.score) == (id, gap, 0)


def test_a_wrong_helper_is_shown_before_the_next_gap(check):
    source = STARTER.replace(
        'throw new UnsupportedOperationException("TODO: distance");', "return 1;"
    )
    assert [each.place.method for each in check(source).mistakes] == ["distance", "assign"]


def test_a_hidden_fixture_costs_its_check_and_stays_hidden(check):
    secret = OwnFixture("secret", [[4711.0], [4712.0], [9000.0]], [[4711.0], [9000.0]], hidden=True)
    trap = 'var p = "" + points[0][0]; System.out.print(p);'
    trap += 'if (p.equals("4711.0")) throw new Error(p);'
    source = re.sub(r"(public void fit.*\{)", rf"\1 {trap}", SOLUTION)
    result = check(source, Exercise(fixtures=(secret,)))
    assert failed(result) == ["own-fixtures"]
    assert "4711" not in repr(result.mistakes) + repr(as_data(result, "en"))


def test_points_that_are_changed_only_in_large_runs_are_noticed(check):
    nudge = "if (points.length > 500) points[0][0] += 1e-9;"
    result = check(re.sub(r"(public void fit.*\{)", rf"\1 {nudge}", SOLUTION))
    assert [mistake.id for mistake in result.mistakes] == ["data-modified"]


def test_a_malformed_result_does_not_quote_a_hidden_fixture(check):
    secret = OwnFixture("secret", [[4711.0], [9000.0]], [[4711.0]], hidden=True)
    getter = "public int[] getAssignments() {"
    trap = "if (getCentres()[0][0] == 6855.5) return new int[] {0, 4711};"
    result = check(SOLUTION.replace(getter, getter + trap), Exercise(fixtures=(secret,)))
    assert [mistake.id for mistake in result.mistakes] == ["malformed-result"]
    assert "4711" not in repr(result.mistakes) + repr(as_data(result, "en"))


def test_helpers_that_are_not_static_do_not_stop_the_marking(check):
    source = sample("wrong/manhattan-instead.java")
    result = check(source.replace("static ", ""))
    assert (failed(result), result.mistakes[0].id) == (["assignment"], "manhattan-instead")
