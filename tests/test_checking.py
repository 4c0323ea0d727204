"""Which files are judged, and what is said when there is nothing to run."""

import sys

import pytest

from kmeans_kit.checking import check_submission
from kmeans_kit.exercise import Exercise
from kmeans_kit.jvm import WorkerLost
from kmeans_kit.records import Submission
from support import ROOT, sample

RIGHT = sample("right/helpers.java")
WRONG = sample("wrong/manhattan-instead.java")
USES_TOOL = RIGHT.replace("public class KMeans {", "public class KMeans { int one = Tool.one();")
TOOL = "public class Tool { public static int one() { return 1; } }"
BROKEN = "public class Tool { int"


@pytest.mark.parametrize(
    "files",
    [
        {"abgabe.java": RIGHT, "Tool.java": BROKEN, "Gui.java": "import javafx.a.B; class Gui {}"},
        {"KMeans.java": RIGHT, "copy/KMeans.java": RIGHT},
        {"old/Tool.java": BROKEN, "new/src/Tool.java": TOOL, "new/KMeans.java": USES_TOOL},
        {
            "a/Tool.java": f"package other; {BROKEN}",
            "b/Tool.java": f"package own; {TOOL}",
            "a/KMeans.java": f"package own; {USES_TOOL}",
        },
        {"Tool.java": f"package tools; {TOOL}", "KMeans.java": f"import tools.*; {USES_TOOL}"},
        {"Tool.java": f"package tools; {TOOL}", "KMeans.java": f"import tools.*; {RIGHT}"},
        {"KMeans.java": RIGHT.replace("KMeans", "Kmeans")},
        {
            "Base.java": RIGHT.replace("KMeans", "Base"),
            "KMeans.java": "class KMeans extends Base { KMeans(double[][] s) { super(s); } }",
        },
    ],
    ids=["unused", "copy", "folder", "package", "import", "idle-import", "spelling", "inherited"],
)
def test_a_right_solution_is_found(check, files):
    result = check(files)
    assert {each.status for each in result.checks} == {"passed"}


def test_solutions_that_differ_need_review(check):
    reason = check({"KMeans.java": RIGHT, "old/KMeans.java": WRONG}).review_reason
    assert "KMeans.java, old/KMeans.java" in reason.say("en")


@pytest.mark.parametrize("required", [False, True])
@pytest.mark.parametrize(
    "files",
    [
        {"KMeans.java": RIGHT.replace("public class", "public clas")},
        {"KMeans.java": RIGHT.replace("public int[] getAssignments", "} int[] getAssignments")},
        {"KMeans.java": USES_TOOL, "Tool.java": BROKEN},
        {"KMeans.java": f"import java.utl.*; {RIGHT}"},
    ],
)
def test_broken_code_is_a_compile_error(check, files, required):
    assert [each.id for each in check(files, require_contract=required).mistakes] == [
        "compile-error"
    ]


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("getIterations", "getIteration", "`int getIteration()`"),
        ("hasConverged", "fertig", "`boolean fertig()`"),
        ("public KMeans(", "public void KMeans(", "A constructor has"),
    ],
)
def test_the_near_miss_is_named_with_its_line(check, old, new, found):
    [mistake] = check({"KMeans.java": RIGHT.replace(old, new)}).mistakes
    assert (mistake.id, found in mistake.explanation.say("en")) == ("missing-method", True)
    assert old in RIGHT.splitlines()[mistake.place.line - 1]


@pytest.mark.parametrize("required", [False, True])
@pytest.mark.parametrize(
    "changes",
    [
        ("hasConverged", "isConverged"),
        ("getAssignments", "getLabels"),
        ("getCentres", "getCentroids", "getIterations", "rounds"),
        ("getIterations()", "size(int unused)"),
        ("double[][] getCentres()", "Object getCentres()"),
        ("getIterations()", "size(int unused)", "hasConverged()", "isEmpty(int unused)"),
    ],
)
def test_a_getter_that_is_not_the_sheets_costs_only_reporting(check, changes, required):
    result = check(sample("right/helpers.java", *changes), require_contract=required)
    assert [each.name for each in result.checks if each.status != "passed"] == ["reporting"]
    assert [each.id for each in result.mistakes] == ["missing-method"] * (len(changes) // 2)
    assert 0.85 <= result.score <= 0.95


def test_a_fit_with_its_parameters_swapped_is_still_judged(check):
    swapped = ("double[][] points, int maxIterations", "int maxIterations, double[][] points")
    result = check(sample("right/helpers.java", *swapped), require_contract=True)
    assert [each.name for each in result.checks if each.status != "passed"] == ["reporting"]


def test_a_renamed_getter_hides_no_wrong_result(check):
    renamed = ("int[] getAssignments() {", "int[] getLabels() { assignments[0] = 0;")
    assert check(sample("right/helpers.java", *renamed)).score < 0.85


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("import org.apache.commons.geometry.Point2D;", ".jar"),
        ("import javafx.geometry.*;", "JavaFX"),
    ],
)
def test_a_needed_library_is_named(check, line, said):
    uses = RIGHT.replace("return iterations;", "return Point2D.of(iterations);")
    assert said in check({"KMeans.java": line + uses}).review_reason.say("en")


def test_a_review_says_what_is_missing_and_what_to_do(check):
    result = check({"Main.java": "class Main { public static void main(String[] a) {} }"})
    assert "`java Main`" in result.review_reason.say("en")
    assert "exercise.toml" in result.review_reason.say("en")


def test_a_submission_without_java_needs_review(worker):
    result = check_submission(Submission((), ("abgabe.pdf",)), Exercise(), worker)
    assert "abgabe.pdf" in result.review_reason.say("en")


@pytest.mark.parametrize(("losses", "verdict"), [(1, "passed"), (2, "needs-review")])
def test_a_lost_worker_gets_one_more_try(check, worker, monkeypatch, losses, verdict):
    outline, left = worker.outline, [WorkerLost()] * losses

    def flaky(sources):
        if left:
            raise left.pop()
        return outline(sources)

    monkeypatch.setattr(worker, "outline", flaky)
    assert check({"KMeans.java": RIGHT}).verdict == verdict


def test_out_of_memory_is_placed_however_many_ran_out_before(check):
    source = RIGHT.replace(
        "public class KMeans {", "public class KMeans { int[] a = new int[1<<30];"
    )
    results = [check({"KMeans.java": source}) for _ in range(6)]
    assert results[0].mistakes[0].place.line == source.split("1<<30")[0].count("\n") + 1
    assert all(result == results[0] for result in results)


def test_a_fault_in_the_kits_own_adapter_needs_review(check, monkeypatch):
    probe = sys.modules["kmeans_kit.binding.probe"]
    monkeypatch.setattr(probe, "write_survey", lambda *_: "class Adapter {")
    source = sample("shapes/work-in-constructor.java")
    result = check({"Work.java": source})
    assert (result.verdict, result.score) == ("needs-review", None)


def test_a_harmless_call_outside_the_list_needs_review_and_is_named(check):
    right = (ROOT / "tests/submissions/right/runtime-gc.java").read_text("utf-8")
    result = check(right.replace("Runtime.getRuntime().gc()", "ProcessHandle.current()"))
    assert (result.verdict, result.mistakes) == ("needs-review", ())
    assert result.review_reason.values["what"] == "ProcessHandle.current"
