import re

import numpy as np
import pytest
from msgspec.structs import replace

from kmeans_kit.exercise import Exercise, OwnFixture
from kmeans_kit.report.data import as_data
from support import ROOT, sample

SOLUTION = (ROOT / "java_student/solution/KMeans.java").read_text()
STARTER = (ROOT / "java_student/starter/KMeans.java").read_text()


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
    ("name", "lost", "score"),
    [
        ("empty-cluster-nan", ["empty-cluster"], 0.9),
        ("manhattan-instead", ["assignment"], 0.8),
        ("state-survives-list", ["fresh-state"], 0.95),
        ("data-modified-reseed", ["points-intact"], 0.95),
        ("bundle-manhattan-divisor", ["assignment", "update"], 0.6),
    ],
)
def test_one_mistake_costs_once(check, name, lost, score):
    result = check(sample(f"wrong/{name}.java"))
    assert (failed(result), result.score) == (lost, pytest.approx(score))


def test_hard_coded_answers_earn_nothing(check):
    assert check(sample("wrong/hard-coded-answers.java"), seed=12345).score == 0


@pytest.mark.parametrize("name", ["reseeds-in-box", "mix-reseed-relative-inertia"])
def test_random_reseeding_passes_whatever_it_draws(check, worker, monkeypatch, name):
    run = worker.run

    def with_other_draws(adapter, calls):
        return run(adapter, [replace(call, seed=seed) for call in calls])

    monkeypatch.setattr(worker, "run", with_other_draws)
    for seed in range(1, 13):
        assert check(sample(f"right/{name}.java"), seed=seed).verdict == "passed"


def test_a_fault_that_needs_many_points_is_found(check):
    source = re.sub(
        r"(public void fit.*\{)", r"\1 (new int[1000])[points.length - 1] = 1;", SOLUTION
    )
    (mistake,) = check(source).mistakes
    assert (mistake.id, len(mistake.counterexample.inputs["points"]) > 1000) == ("exception", True)


@pytest.mark.parametrize(
    ("name", "method", "heading"),
    [
        ("manhattan-instead", "distance", "iteration 1, assign"),
        ("small-sentinel-9999", "assign", "iteration 1, assign"),
        ("empty-cluster-nan", "update", "iteration 1, move"),
        ("zero-start-labels-moves-first", "fit", "iteration 2, not run"),
    ],
)
def test_the_method_and_the_half_step_are_named(check, name, method, heading):
    mistake = check(sample(f"wrong/{name}.java")).mistakes[0]
    assert (mistake.place.method, mistake.counterexample.heading.say("en")) == (method, heading)
    assert any(row.differs for row in mistake.counterexample.table)


def test_an_unexplained_input_is_shrunk(check):
    inputs = check(sample("wrong/unlisted-median.java")).mistakes[0].counterexample.inputs
    assert np.shape(inputs["points"]) <= (3, 1)
    assert np.abs(inputs["points"]).max() <= 9


@pytest.mark.parametrize(
    "name", ["small-sentinel-9999", "state-survives-flag", "data-modified-reseed"]
)
@pytest.mark.parametrize("class_name", ["KMeans", "Kmeans"])
def test_the_lines_to_paste_compile(check, name, class_name):
    wrong = sample(f"wrong/{name}.java")
    java = check(wrong.replace("KMeans", class_name)).mistakes[0].counterexample.java
    right = SOLUTION.replace("KMeans", class_name)
    pasted = right.rstrip().removesuffix("}") + f"static void main() {{ {java} }} }}"
    assert "model.fit" in java
    assert check(pasted).verdict == "passed"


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


def test_a_dropped_cluster_may_leave_a_null_in_its_place(check):
    nulls = """double[][] used = new double[centres.length][];
        for (int c : assignments) used[c] = centres[c];
        return used;"""
    assert "return centres;" in SOLUTION
    assert check(SOLUTION.replace("return centres;", nulls)).verdict == "passed"


@pytest.mark.parametrize(
    ("gap", "written", "id"),
    [
        ("distance", "return a[a.length];", "exception"),
        ("update", "return null;", "unexplained"),
        ("update", "return new double[][] {{1}, {1, 2}};", "unexplained"),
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


@pytest.mark.parametrize("name", ["float", "reseeds-on-random-point", "tolerance-relative-inertia"])
def test_a_large_open_fixture_of_the_teacher_is_judged_fairly(check, name):
    points = np.random.default_rng(0).integers(0, 30, (1500, 3)).astype(float).tolist()
    fixture = OwnFixture("grid", points, [*points[:7], [500.0] * 3])
    assert check(sample(f"right/{name}.java"), Exercise(fixtures=(fixture,))).verdict == "passed"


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
