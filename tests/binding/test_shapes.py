"""Each shape of code, with one change that makes it wrong, unclear, or still right."""

# ruff: noqa: E501 (lines of Java)

import pytest

from kmeans_kit.exercise import OwnFixture
from support import sample

STATIC = "shapes/static-labels-from-k.java"
GETTERS = "shapes/constructor-run-getters.java"
FLOATS = "shapes/result-object-floats.java"
LISTS = "shapes/lists-of-lists.java"
OBJECTS = "shapes/labels-in-point-objects.java"
UNNAMED = "shapes/centres-before-points-unnamed.java"
RECORDS = "shapes/map-of-records.java"
CONSTRUCTOR = "shapes/work-in-constructor.java"

SQUARE = "Math.pow(data[i][d] - centroids[c][d], 2)"
WRONG = [
    ("manhattan-instead", STATIC, "(a[d] - b[d]) * (a[d] - b[d])", "Math.abs(a[d] - b[d])"),
    ("data-modified", STATIC, "].clone()", "]"),
    ("data-modified", LISTS, "new ArrayList<>(points)", "points"),
    ("data-modified", FLOATS, "return r;", "x[0][0]++; return r;"),
    ("data-modified", OBJECTS, "centers = initialCenters;", "centers = initialCenters; samples.get(0).values[0] += 1e-3;"),
    ("empty-cluster-nan", GETTERS, "count == 0 ? anywhere() : sum", "sum"),
    ("integer-mean", GETTERS, "sum[d] / count", "(int) (sum[d] / count)"),
    ("wrong-divisor", FLOATS, "/= count[c]", "/= count[c] + 1"),
    ("dimension-ignored", GETTERS, SQUARE, f"d > 1 ? 0 : {SQUARE}"),
    ("small-sentinel", GETTERS, "Double.MAX_VALUE", "Integer.MAX_VALUE"),
    ("ignores-limit", GETTERS, " && iterations < maxIterations", ""),
    ("never-stops-early", GETTERS, "Arrays.equals(before, labels)", "before == labels"),
    ("stops-after-first-round", GETTERS, "Arrays.equals(before, labels)", "before != null"),
    ("converged-misreported", GETTERS, "return converged;", "return true;"),
    ("iterations-miscounted", GETTERS, "return iterations;", "return 0;"),
    ("converged-misreported", GETTERS, "return converged;", "return false;"),
    ("state-survives", GETTERS, "private boolean converged", "private static boolean converged"),
    ("centre-not-updated", GETTERS, "centroids[c] = anywhere();", "centroids[c] = data[c].clone();", "centroids[c] = count == 0 ? anywhere() : sum;", ""),
    ("empty-cluster-crash", GETTERS, "sum[d] / count", "sum[d] / count + 0 / count"),
    ("empty-cluster-nan", UNNAMED, "n[j] == 0 ? a[j][d] : s[j][d] / n[j]", "s[j][d] / n[j]", "moved < eps", "!(moved >= eps)"),
    ("endless-loop", STATIC, "changed = false;", ""),
    ("exception", STATIC, "c < k; c++) if (dist", "c <= k; c++) if (dist"),
    ("unexplained", GETTERS, "sum[d] / count", "Math.abs(sum[d] / count)"),
]  # fmt: skip


@pytest.mark.parametrize("row", WRONG, ids=lambda row: f"{row[0]}-{row[1][7:-5]}")
def test_a_mistake_is_named_in_any_shape(check, row):
    result = check(sample(*row[1:]))
    assert (result.verdict, result.mistakes[0].id) == ("failed", row[0])
    assert all(m.title.say("de") and m.explanation.say("de") for m in result.mistakes)


def test_a_nan_from_an_empty_cluster_costs_only_that_check(check):
    result = check(sample(GETTERS, "count == 0 ? anywhere() : sum", "sum"))
    assert [each.name for each in result.checks if each.status != "passed"] == ["empty-cluster"]
    assert len(result.mistakes[0].counterexample.inputs["points"]) <= 6


def test_a_wrong_solution_gets_the_same_result_each_time(check):
    code = sample(STATIC, "(a[d] - b[d]) * (a[d] - b[d])", "Math.abs(a[d] - b[d])")
    first = check(code)
    assert first.score is not None and first == check(code)


@pytest.mark.parametrize("rounds", [3, 5])
def test_a_fixed_number_of_rounds_needs_review(check, rounds):
    result = check(sample(STATIC, "while (changed)", f"for (int r = 0; r < {rounds}; r++)"))
    assert result.review_reason.key == "kmeans.fixed-rounds"


def test_so_many_rounds_that_every_run_ends_pass(check):
    result = check(sample(STATIC, "while (changed)", "for (int r = 0; r < 2000; r++)"))
    assert result.verdict == "passed"


def test_refusing_a_single_cluster_keeps_the_core(check):
    refusal = 'if (k < 2) throw new IllegalArgumentException("k"); Random random'
    assert check(sample(STATIC, "Random random", refusal)).score >= 0.85


def test_what_cannot_be_seen_is_not_judged_and_the_call_is_described(check):
    result = check(sample(RECORDS))
    unjudged = {each.name for each in result.checks if each.status == "not-judged"}
    assert (result.score, unjudged) == (1, {"dimensions", "limit", "reporting"})
    assert "`KMeans.fit(points, k, restarts, random)`" in result.notes[0].say("en")


def test_another_shape_is_a_finding_where_the_contract_is_required(check):
    result = check(sample(STATIC), require_contract=True)
    assert (result.score, result.mistakes[0].id) == (0, "missing-method")
    assert "`Kmeans`" in result.mistakes[0].explanation.say("en")


def test_a_run_that_needs_what_main_sets_up_needs_review(check):
    field = "public class Kmeans { static Random random;"
    code = sample(STATIC, "Random random = new Random();", "", "public class Kmeans {", field)
    assert "NullPointerException" in check(code).review_reason.say("en")


def test_a_constructor_that_ends_wrongly_may_be_only_a_part(check):
    result = check(sample(CONSTRUCTOR, "weiter = true;\n", "\n"))
    assert result.verdict == "needs-review"


def test_an_unnamed_number_that_is_no_limit_is_not_judged_as_one(check):
    code = sample(STATIC, "int k)", "int k, int s)", "new Random()", "new Random(s)")
    assert check(code).verdict == "needs-review"


def test_one_mean_and_idle_centres_do_not_pass(check):
    result = check("""class Kmeans { static double[][] cluster(double[][] points, int k) {
        double[][] centres = java.util.Arrays.copyOf(points, k);
        centres[0] = new double[points[0].length];
        for (double[] p : points) for (int d = 0; d < p.length; d++) centres[0][d] += p[d] / points.length;
        return centres; } }""")
    assert result.score <= 0.1


def test_a_wrong_distance_is_shown_on_a_few_whole_numbers(check):
    points = (
        check(sample("shapes/lists-manhattan.java")).mistakes[0].counterexample.inputs["points"]
    )
    assert 1 <= len(points) <= 6
    assert all(isinstance(value, int) for point in points for value in point)


def test_wrong_labels_are_not_passed_over_for_right_centres(check):
    result = check(sample(GETTERS, "return labels;", "return new int[2];"))
    assert result.verdict == "needs-review"


def test_a_hidden_fixture_is_judged_and_not_shown(check):
    points = [[float(i * i), 7.0] for i in range(9)]
    trap = "if (data.length == 9 && data[8][0] == 64) return null; Random random"
    fixtures = (OwnFixture("secret", points, points[:2], hidden=True),)
    assert check(sample(STATIC), fixtures=fixtures).verdict == "passed"
    result = check(sample(STATIC, "Random random", trap), fixtures=fixtures)
    assert [each.name for each in result.checks if each.status == "failed"] == ["own-fixtures"]
    assert [mistake.counterexample for mistake in result.mistakes] == [None]
