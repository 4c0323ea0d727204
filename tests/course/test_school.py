"""The school example: three gaps, one of which does not compile as it is handed out."""

from itertools import product

import pytest
from msgspec.structs import replace

from kmeans_kit.checking import check_course
from kmeans_kit.course.methods import methods
from kmeans_kit.exercise_file import load_exercise
from kmeans_kit.records import Source
from kmeans_kit.wording import KitError
from support import ROOT

EXERCISE = load_exercise(ROOT / "examples/school/exercise.toml")
SKELETON = {source.path: source.text for source in EXERCISE.skeleton}
GAPS = {"Zuordnen": "assignment", "Verschieben": "update", "Ausfuehren": "stopping"}
WRONG_MEAN = ("x / anzahl,", "x / (anzahl + 1),")
CUT_MEAN = ("x / anzahl, y / anzahl", "(int) x / anzahl, (int) y / anzahl")
NO_GUARD = ("if (anzahl > 0) ", "")


def method(sources, name):
    return next(each for key, each in methods(sources).items() if key.method == name)


def work(*changes, done=GAPS):
    """The skeleton with these gaps filled in, and then pairs of old and new text replaced."""
    text = SKELETON["KMEANS.java"]
    for name in done:
        text = text.replace(
            method(EXERCISE.skeleton, name).text, method(EXERCISE.solution, name).text
        )
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return SKELETON | {"KMEANS.java": text}


def sources(files):
    return tuple(Source(*each) for each in files.items())


def statuses(result):
    return {check.name: check.status for check in result.checks}


def test_the_solution_gets_full_marks(check):
    assert check(work(), EXERCISE).score == 1


def test_the_changed_file_alone_is_enough_in_any_package(check):
    result = check({"KMEANS.java": "package schule; " + work()["KMEANS.java"]}, EXERCISE)
    assert (result.score, [each.path for each in result.sources]) == (1, ["KMEANS.java"])


def test_the_skeleton_is_not_attempted_whatever_its_comments(check):
    result = check(work("// TODO", "/* später */\n", done=()), EXERCISE)
    assert (result.score, [each.id for each in result.mistakes]) == (0, ["not-attempted"])


def test_each_gap_earns_its_step_and_no_other(check):
    scores = {}
    for chosen in product([False, True], repeat=3):
        done = frozenset(name for name, taken in zip(GAPS, chosen, strict=True) if taken)
        result = check(work(done=done), EXERCISE)
        passed = {name for name, step in GAPS.items() if statuses(result)[step] == "passed"}
        assert passed == done
        named = {each.id for each in result.mistakes}
        assert named in ([set()] if done == set(GAPS) else [{"unfinished"}, {"not-attempted"}])
        scores[done] = result.score
    assert all(scores[less] < scores[more] for less in scores for more in scores if less < more)


def test_the_pupils_own_loop_is_judged(check):
    endless = ("while (!Zuordnen()) {", "while (true) { Zuordnen();")
    result = check(work(*endless), EXERCISE)
    assert [statuses(result)[step] for step in GAPS.values()] == ["passed", "passed", "failed"]


@pytest.mark.parametrize(
    ("gap", "old", "new"),
    [
        ("Zuordnen", "int bestes = 0;", "int bestes = 0"),
        ("Zuordnen", "i = 1; i < k; i++) {\n                if", "i = 1; i <= k; i++) {\n if"),
        ("Zuordnen", "bestes + 1", "bestes"),
        ("Verschieben", *WRONG_MEAN),
        ("Ausfuehren", "while (!Zuordnen())", "while (Zuordnen())"),
        ("Verschieben", "x += p.XGeben();", "x += p.X();"),
        ("Ausfuehren", "while (!Zuordnen())", "while (Zuordnen)"),
    ],
)
def test_a_wrong_attempt_earns_no_less_than_an_open_gap(check, gap, old, new):
    result = check(work(old, new), EXERCISE)
    left_open = check(work(done=GAPS.keys() - {gap}), EXERCISE)
    assert left_open.score <= result.score < 1
    assert method(sources(work(old, new)), gap).holds(result.mistakes[0].place)


def test_a_solution_that_fails_a_step_stops_the_run(check):
    exercise = replace(EXERCISE, solution=sources(work(*WRONG_MEAN)))
    with pytest.raises(KitError, match=r"(?s)Nothing was marked.*KMEANS\.java:\d+"):
        check(work(), exercise)


def test_statements_that_forget_the_points_stop_the_run(check):
    statements = "new KMEANS(k).Ausfuehren(); int n = points.length;"
    with pytest.raises(KitError, match="Nothing was marked"):
        check(work(), replace(EXERCISE, start=replace(EXERCISE.start, statements=statements)))


def test_what_the_solution_fails_counts_for_nobody(check, worker):
    exercise = replace(EXERCISE, solution=sources(work(*NO_GUARD)))
    for files in work(), work(*NO_GUARD):
        result = check(files, exercise)
        assert (result.score, result.mistakes) == (1, ())
        assert statuses(result)["empty-cluster"] == "not-judged"
    assert "nobody: `empty-cluster`" in check_course(exercise, worker)[-1].say("en")


def test_a_renamed_method_is_found_or_needs_review(check):
    assert check(work("void Ausfuehren", "void Los"), EXERCISE).score == 1
    result = check(work("void Ausfuehren()", "void Los(char c)"), EXERCISE)
    assert "method Ausfuehren()" in result.review_reason.say("en")


def test_a_guessed_call_that_the_solution_bears_out_can_fail_a_loop(check):
    unstarted = replace(EXERCISE, start=replace(EXERCISE.start, statements=None))
    fixed_k = ("KMEANS(int k) {", "KMEANS() { int k = 3;")
    solution, skeleton = (sources(work(*fixed_k, done=done)) for done in (GAPS, ()))
    once = work(*fixed_k, "while (!Zuordnen())", "if (!Zuordnen())")
    result = check(once, replace(unstarted, solution=solution, skeleton=skeleton))
    assert [statuses(result)[step] for step in GAPS.values()] == ["passed", "passed", "failed"]
    alone = check(once, replace(unstarted, solution=(), skeleton=()))
    assert alone.review_reason.say("en").startswith("Probably wrong: Stopping")


def test_given_steps_earn_nothing_and_can_be_broken(check):
    given = ("Zuordnen", "Ausfuehren")
    exercise = replace(EXERCISE, skeleton=sources(work(done=given)))
    right = check(work(), exercise)
    assert [statuses(right)[step] for step in GAPS.values()] == [
        "not-judged",
        "passed",
        "not-judged",
    ]
    slip = check(work(*CUT_MEAN), exercise)
    assert 0.3 < slip.score < 0.7
    assert check(work("x / anzahl, y / anzahl", "i, i"), exercise).score == 0
    assert check(work("// TODO", "int n = 0;", done=given), exercise).score == 0
    assert statuses(check(work(") < Abstand", ") > Abstand"), exercise))["assignment"] == "failed"


def test_a_window_that_needs_a_library_costs_nothing(check):
    window = """import java.util.List; import processing.core.*;
        public class FENSTER extends PApplet { PShape shape = createShape();
            public FENSTER() { runSketch(); }
            public void Zeichnen(List<PUNKT> a, List<PUNKT> b) { redraw(); } }"""
    solution, skeleton = (work(done=done) | {"FENSTER.java": window} for done in (GAPS, ()))
    exercise = replace(EXERCISE, solution=sources(solution), skeleton=sources(skeleton))
    assert check(solution, exercise).score == 1
    wrong = work(*WRONG_MEAN)
    assert check(wrong | {"FENSTER.java": window}, exercise).score == check(wrong, EXERCISE).score


def test_a_skeleton_alone_still_gives_no_marks_for_given_code(check):
    given = ("Zuordnen", "Ausfuehren")
    exercise = replace(EXERCISE, solution=(), skeleton=sources(work(done=given)))
    assert check(work(), exercise).score == 1
    assert check(work(done=given), exercise).mistakes[0].id == "not-attempted"
    idle = check(work("// TODO", "int n = 0;", done=given), exercise)
    assert (idle.score, statuses(idle)["assignment"]) == (0, "not-judged")
    slip = check(work(*CUT_MEAN), exercise)
    assert (0.3 < slip.score < 0.7, statuses(slip)["stopping"]) == (True, "not-judged")


@pytest.mark.parametrize("with_solution", [True, False])
def test_a_guard_earns_only_where_students_write_it(check, with_solution):
    helper = """void Setzen(int i, double x, double y) {
        for (PUNKT p : punkte) if (p.ClusterGeben() == i + 1) zentren.get(i).OrtSetzen(x, y); }
        private double Abstand"""
    given = ("private double Abstand", helper)
    solved = work(*given, "if (anzahl > 0) zentren.get(i).OrtSetzen(", "Setzen(i, ")
    skeleton = sources(work(*given, done=("Zuordnen", "Ausfuehren")))
    for solution, status in (solved, "not-judged"), (work(*given), "passed"):
        exercise = replace(EXERCISE, skeleton=skeleton, solution=sources(solution) * with_solution)
        assert statuses(check(solution, exercise))["empty-cluster"] == status


def test_a_slip_in_the_only_gap_earns_a_part_if_most_points_go_right(check):
    exercise = replace(EXERCISE, skeleton=sources(work(done=("Verschieben", "Ausfuehren"))))
    slip = check(work(") < Abstand", ") * 1.2 < Abstand"), exercise)
    farthest = check(work(") < Abstand", ") > Abstand"), exercise)
    assert (statuses(slip)["assignment"], statuses(slip)["rough-assignment"]) == (
        "failed",
        "passed",
    )
    assert 0 == farthest.score < slip.score < 1


def test_a_given_search_earns_nothing_for_its_edges(check):
    distance = "Math.hypot(a.XGeben() - b.XGeben(), a.YGeben() - b.YGeben())"
    result = check(work(), replace(EXERCISE, skeleton=sources(work(distance, "0"))))
    passed = {name for name, status in statuses(result).items() if status == "passed"}
    assert "assignment" in passed
    assert passed.isdisjoint({"ties-and-duplicates", "large-values", "empty-cluster", "stopping"})


def test_centres_that_do_not_follow_their_points_show_no_stopping(check):
    free = replace(EXERCISE, skeleton=(), solution=())
    fixed, cut = (check(work(*each), free) for each in ((CUT_MEAN[0], "i, i"), CUT_MEAN))
    assert (statuses(fixed)["stopping"], statuses(cut)["stopping"]) == ("blocked", "passed")
