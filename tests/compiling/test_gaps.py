"""Code that does not compile: what is judged all the same, and what that earns."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmeans_kit import tasks
from kmeans_kit.checking import check_submission
from kmeans_kit.compiling.layout import Edit, Layout, edited
from kmeans_kit.exercise import Exercise
from kmeans_kit.judge.score import weighed
from kmeans_kit.records import Source, Submission
from kmeans_kit.report import render
from kmeans_kit.starter import handout_files
from support import ROOT

RIGHT = (ROOT / "java_student/solution/KMeans.java").read_text("utf-8")
FIELD = "    private int iterations;\n"
LAST_STEP = "            iterations++;\n"


def changed(*changes, text=RIGHT):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def methods(text):
    layout = Layout(text)
    [owner] = [piece for piece in layout.pieces() if piece.is_class]
    return {piece.name: piece for piece in layout.pieces(owner) if piece.is_code}


def with_body(name, body, text=RIGHT):
    return edited(text, [Edit(*methods(text)[name].body, body)])


def with_gap(name, text=RIGHT):
    return with_body(name, f'throw new UnsupportedOperationException("TODO: {name}");', text)


def ids(result):
    return [mistake.id for mistake in result.mistakes]


def line_of(part, text):
    return text[: text.index(part)].count("\n") + 1


@pytest.mark.parametrize(
    ("method", "old", "new"),
    [
        ("fit", "import java.util.Arrays;", ""),
        ("fit", "import java.util.Arrays;", "import java.utl.Arrays;"),
        ("fit", "import java.util.Arrays;", "import jav.util.*;"),
        ("fit", "iterations++;", "iterations++"),
        ("fit", "iterations++;", "iterations++; /* 🙂🙂🙂🙂🙂🙂🙂🙂🙂🙂🙂🙂 */ int i = 0.5;"),
        ("fit", "iterations++;", 'System.out.println("round {);'),
        ("fit", "iterations++;", "..."),
        ("fit", "iterations++;\n        }", "iterations++;"),
        ("fit", "iterations++;\n        }\n    }", "iterations++;\n        }"),
        ("fit", "iterations++;", "iterations++; }"),
        ("fit", "int maxIterations) {", "int maxIterations)"),
        ("fit", FIELD, "    private int iterations = 0.0;\n"),
        ("fit", FIELD, "    private int iterations = 0,0;\n"),
        ("fit", "public void fit(", "public fit("),
        ("fit", "public void fit(", "public void fit "),
        ("KMeans", "public KMeans(", "public Kmeans("),
        ("update", "return moved;", ""),
        ("update", "counts[assignments[p]]++;", "counts[assignments[p]++;"),
        ("assign", "static int[] assign", "static Int[] assign"),
        ("assign", "double smallest =", "int smallest ="),
        ("assign", "if (candidate < smallest) {", "if (candidate < smallest)"),
        ("distance", "double sum = 0;", "double sum;"),
    ],
)
def test_a_broken_method_earns_what_its_gap_would(check, method, old, new):
    result = check({"KMeans.java": changed(old, new)})
    assert (result.verdict, ids(result)) == ("failed", ["compile-error"])
    assert result.score == check({"KMeans.java": with_gap(method)}).score


@pytest.mark.parametrize("task", tasks.NAMES)
def test_each_method_of_each_task_can_be_left_out(check, task):
    name = f"{tasks.load(task).contract.class_name}.java"
    right = handout_files(task, True, "en")[name]
    assert methods(right)
    for method in methods(right):
        result = check({name: with_body(method, "int oops = true;", right)}, tasks=(task,))
        as_gap = check({name: with_gap(method, right)}, tasks=(task,))
        assert (result.verdict, ids(result)) == ("failed", ["compile-error"])
        assert result.score == min(as_gap.score, 0.95)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (FIELD, FIELD + "public static void main(String[] a) { system.out.println(); }"),
        (FIELD, FIELD + "double unused() { }"),
        (FIELD, FIELD + "List<Double> unused() { return null; }"),
        (FIELD, FIELD + "Strin unused;"),
        (FIELD, "    private int iterations\n"),
        (FIELD, FIELD + "    }\n"),
        ("import java.util.Arrays;", "import java.util.Arrays"),
        ("import java.util.Arrays;", "import java.util.Arrays; import java.util.Lsit;"),
        (FIELD, "    private int iterations; }\n"),
        ("int maxIterations) {", "int maxIterations {"),
        ("int[] assignments, double", "int[] assignments double"),
        ("class KMeans {", "class KMeans"),
        ("class KMeans", "clas KMeans"),
        ("class KMeans", "Class KMeans"),
        ("class KMeans", "class KMeans()"),
        ("public class", "pubic class"),
        ("public class", "Sheet 3, exercise 1\npublic class"),
        ("class KMeans", "class KMeans implements Runnable"),
        ("public int getIterations", "@Override public int getIterations"),
        ("converged;\n    }\n}", "converged;\n    }\n"),
        ("converged;\n    }\n}", "converged;\n    }\n}\n}"),
    ],
)
def test_an_error_that_no_check_needs_costs_little_and_still_fails(check, old, new):
    result = check({"KMeans.java": changed(old, new)})
    assert (result.verdict, result.score, ids(result)) == ("failed", 0.95, ["compile-error"])
    assert [each.name for each in result.checks if each.status != "passed"] == ["compiles"]


def test_the_ceiling_shows_in_the_checks_and_survives_new_weights(check):
    result = check(changed(FIELD, FIELD + "double unused() { }"))
    assert "<failure" in render(result, "junit", Exercise(), "en", ROOT)
    for each in (result, weighed(result, {"update": 500})):
        weights = [check.weight for check in each.checks]
        assert (each.score, weights[0] / sum(weights)) == (0.95, pytest.approx(0.05))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (RIGHT.replace("&", "&amp;").replace("<", "&lt;"), "`&lt;`"),
        (RIGHT.replace("<", "&amp;lt;"), "`&amp;lt;`"),
        (RIGHT.replace("    ", "\u00a0 \u00a0 "), "no-break"),
        (RIGHT.replace("a[d] - b[d]", "a[d] – b[d]"), "typographic"),
        (f"```java\n{RIGHT}```\n", "backticks"),
        (f"package default;\n{RIGHT}", "`default`"),
    ],
    ids=["entities", "twice", "spaces", "dash", "fence", "package"],
)
def test_a_slip_in_pasting_is_named_and_the_code_behind_it_judged(check, text, named):
    result = check(text)
    assert (result.verdict, result.score, ids(result)) == ("failed", 0.95, ["compile-error"])
    assert named in result.mistakes[0].title.say("en")
    assert check(text.replace("/ counts[c]", "/ points.length")).score < 0.9


def test_other_mistakes_keep_their_lines(check):
    text = changed(
        FIELD, FIELD + "void unused() {\nint\nx\n}\n", "sums[c][d] / counts[c]", "sums[c][d + 9]"
    )
    compiling, crash, *_ = check(text).mistakes
    assert (compiling.place.line, crash.place.line) == (line_of("x\n}", text), line_of("+ 9", text))


def test_a_field_is_not_given_a_value_that_might_be_better(check):
    text = changed(FIELD, FIELD + "double slack = 0,5;", "= Arrays", "= slack > 0 || Arrays")
    assert check(text).score == check(with_gap("fit")).score


def test_a_first_attempt_that_does_not_compile_is_not_called_the_starter(check):
    starter = handout_files("kmeans", False, "en")["KMeans.java"]
    assert ids(check(with_body("distance", "return 0", starter))) == ["compile-error"]


WINDOW = """import javafx.stage.Stage;
import javafx.application.Application;
class Window extends Application {
    private final Stage stage;
    Window() { stage = new Stage(); }
    @Override public void start(Stage given) { }
    void draw(double[][] centres) { stage.show(); }
    double width() { return stage.getWidth(); }
}"""
DRAWS = changed(LAST_STEP, LAST_STEP + "new Window().draw(centres);")


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (DRAWS, "passed"),
        (changed("/ counts[c]", "/ 2", text=DRAWS), "failed"),
        (changed("draw(centres)", "width()", text=DRAWS), "needs-review"),
        ("import org.jfree.Chart;" + changed(FIELD, FIELD + "void a() { Chart.b(); }"), "passed"),
        ("import org.jblas.Sums;" + changed("iterations++", "Sums.b()"), "needs-review"),
        ("import org.jfree.Chart;" + changed("/ counts[c]", "/ 2"), "failed"),
    ],
    ids=["draws", "draws-wrong", "asks", "aside", "needed", "unused-wrong"],
)
def test_a_missing_library_is_never_charged(check, text, verdict):
    result = check({"KMeans.java": text, "Window.java": WINDOW})
    assert result.verdict == verdict
    assert "compile-error" not in ids(result)
    assert verdict != "needs-review" or re.search("JavaFX|jar", result.review_reason.say("en"))


CHARTS = "import org.jfree.data.*; import org.slf4j.*;"


@pytest.mark.parametrize(
    "shows",
    [
        "Series series = new Series(iterations); series.add(centres[0][0], Axis.X);",
        'LoggerFactory.getLogger("k").info("round " + getIterations());',
        "draw(null);",
        "try { Chart.save(centres); } catch (java.io.IOException e) { }",
    ],
)
def test_what_only_shows_something_is_passed_over(check, shows):
    draw = FIELD + "void draw(Plot<Double> plot) { plot.mark(centres); }"
    text = CHARTS + changed(FIELD, draw, LAST_STEP, LAST_STEP + shows)
    assert check(text).verdict == "passed"
    wrong = ("/ counts[c]", "/ 2")
    assert check(changed(*wrong, text=text)).score == check(changed(*wrong)).score


@pytest.mark.parametrize("counts", ["Log.info(iterations++)", "Log.info(count())"])
def test_a_statement_that_also_changes_something_is_not_passed_over(check, counts):
    count = FIELD + "int count() { return iterations++; }"
    assert check(CHARTS + changed("iterations++", counts, FIELD, count)).verdict == "needs-review"


def test_a_helper_that_needs_a_library_can_pass_but_not_fail(check):
    saver = "import org.apache.poi.Book; class Saver { static void save() { Book.save(); } }"
    text = changed(LAST_STEP, LAST_STEP + "Saver.save();")
    assert check({"KMeans.java": text, "Saver.java": saver}).verdict == "passed"
    wrong = changed("/ counts[c]", "/ 2", text=text)
    assert check({"KMeans.java": wrong, "Saver.java": saver}).verdict == "needs-review"


@pytest.mark.parametrize(
    "unused", ["javax.xml.bind.Element", "sun.misc.BASE64Encoder", "com.google.Table"]
)
def test_an_import_that_other_set_ups_have_costs_nothing(check, unused):
    assert check(f"package com.school; import {unused};{RIGHT}").verdict == "passed"


@pytest.mark.parametrize("before", ["public class", "private int iterations", "int maxIterations)"])
def test_a_librarys_annotation_does_not_matter(check, before):
    text = "import net.jcip.Safe;" + changed(before, f'@Safe(by = ("x")) @org.jet.Null {before}')
    assert check(text).verdict == "passed"


def test_the_pair_of_javafx_is_there(check):
    counts = "iterations = new Pair<>(iterations + 1, 0).getKey()"
    assert check("import javafx.util.Pair;" + changed("iterations++", counts)).verdict == "passed"


def test_a_library_excuses_no_undeclared_variable(check):
    result = check(CHARTS + changed(FIELD, FIELD + "void aside() { itterations++; }"))
    assert (result.score, ids(result)) == (0.95, ["compile-error"])


@pytest.mark.parametrize(
    "text",
    [
        changed("class KMeans", "class"),
        "class KMeans { public static void main(String[] a) { Dot[] dots = new Dot[9]; } }",
    ],
    ids=["no-class", "only-main"],
)
def test_code_of_which_nothing_can_be_judged_fails_without_a_score(check, text):
    result = check({"KMeans.java": text})
    assert (result.verdict, result.score, ids(result)) == ("failed", None, ["compile-error"])
    assert "<failure" in render(result, "junit", Exercise(), "en", ROOT)
    assert "No mark yet" in render(result, "text", Exercise(), "en", ROOT)


def test_a_preview_feature_is_no_mistake(check):
    result = check(changed("iterations++", "if (iterations instanceof int n) iterations = n + 1"))
    assert result.verdict == "needs-review"
    assert "preview" in result.review_reason.say("en")


@pytest.mark.parametrize(("call", "verdict"), [("one", "passed"), ("open", "needs-review")])
def test_a_gap_in_the_courses_own_file_is_never_charged(check, call, verdict):
    tool = "class Tool {\nstatic int one() { return 1; }\nstatic int open() { ??? }\n}"
    text = changed("iterations++", f"iterations += Tool.{call}()")
    assert check(text, given=(Source("Tool.java", tool),)).verdict == verdict


@pytest.mark.parametrize("gap", ["???", ""])
def test_a_gap_in_the_courses_file_excuses_no_error_of_the_students(check, gap):
    tool = f"class Tool {{ static int open() {{ {gap} }} }}"
    text = changed(FIELD, FIELD + "void aside() { Tool.open(); itterations++; }")
    assert check(text, given=(Source("Tool.java", tool),)).score == 0.95


def test_a_broken_copy_beside_a_sound_one_needs_review(check):
    broken = changed(FIELD, FIELD + "double unused() { }")
    assert check({"KMeans.java": RIGHT, "old/KMeans.java": broken}).verdict == "needs-review"


@settings(max_examples=25)
@given(st.sampled_from([mark.start() for mark in re.finditer(r"[{};()]", Layout(RIGHT).code)]))
def test_any_one_missing_mark_is_a_compile_error(worker, offset):
    source = Source("KMeans.java", RIGHT[:offset] + RIGHT[offset + 1 :])
    result = check_submission(Submission((source,)), Exercise(), worker)
    assert result.verdict != "passed"
    assert ids(result) == ["compile-error"]


@given(st.text("{}();=\n\"'/*ab ", max_size=60), st.data())
def test_taking_out_any_piece_keeps_the_lines(text, data):
    pieces = Layout(text).around(data.draw(st.integers(0, len(text))))
    edits = [Edit(piece.start, piece.end, "gap") for piece in pieces]
    assert edited(text, edits).count("\n") == text.count("\n")


@pytest.mark.parametrize(
    ("place", "when"),
    [
        ("double[][] moved =", "java.util.stream.IntStream.of(counts).anyMatch(n -> n == 0)"),
        ("double[][] moved =", "dimensions > 2"),
        ("return nearest;", "centres.length == 1"),
        ("iterations++;", "iterations + 1 == maxIterations"),
    ],
)
def test_a_library_that_only_an_edge_needs_is_not_charged(check, place, when):
    logs = FIELD + "static void log() {\nLogger.warn();\n}\n"
    text = "import org.jblas.Logger;" + changed(FIELD, logs, place, f"if ({when}) log();\n{place}")
    assert check(text).verdict == "needs-review"
