"""What the projector shows."""

import math
import re
import time
from types import SimpleNamespace

from markupsafe import Markup
from msgspec.structs import replace

from kmeans_kit.records import Step
from kmeans_kit.serve import lesson
from kmeans_kit.serve.lesson import Lesson
from serving import FARTHEST, MANHATTAN, RIGHT
from support import sample


def mistakes_on(page):
    section = re.search(r'(?s)<section id="mistakes">.*?</section>', page)[0]
    return [Markup(each).striptags() for each in re.findall(r"(?s)<li>.*?</li>", section)]


def figures_on(page):
    return re.findall(r"(\d+)</b> (?:checked|all right|handed in)", page)


def test_only_each_pupils_last_check_counts(serve):
    served = serve()
    ada, ben, cem, teacher = served.pupil(), served.pupil(), served.pupil(), served.teacher()
    for pupil, code in (ada, FARTHEST), (ben, MANHATTAN), (cem, MANHATTAN), (cem, MANHATTAN):
        pupil.check(code)
    first, second = mistakes_on(teacher.get("teacher").text)
    assert re.fullmatch(".*Manhattan.* 2", first)
    assert re.fullmatch(".*farthest.* 1", second)
    ada.check(RIGHT)
    ada.hand_in("Ada")
    page = teacher.get("teacher").text
    assert (mistakes_on(page), figures_on(page)) == ([first], ["3", "1", "1"])


def test_the_class_is_not_said_to_fail_at_compiling_because_one_does(serve):
    served = serve()
    served.pupil().check(RIGHT)
    served.pupil().check(sample("wrong/compile-error-semicolon.java"))
    progress = re.search(r'(?s)<section id="progress">.*', served.teacher().get("teacher").text)[0]
    assert "compiles" not in progress
    assert "<b>2</b></li>" in progress


def test_no_name_reaches_the_projector(serve):
    served = serve()
    thrown = 'int maxIterations) { if (true) throw new ZaubermannError("von Zauber" + "mann");'
    for code in (
        sample("wrong/not-attempted.java"),
        RIGHT.replace("int maxIterations) {", "int maxIterations) { zaubermann++;"),
        RIGHT.replace("int maxIterations) {", thrown)
        + "class ZaubermannError extends Error { ZaubermannError(String s) { super(s); } }",
        MANHATTAN.replace("distance", "zaubermann"),
    ):
        pupil = served.pupil()
        assert pupil.check({"Zaubermann.java": code}).json()["mistakes"]
        pupil.hand_in("Zaubermann")
    teacher = served.teacher()
    page = teacher.get("teacher").text
    examples = [teacher.get(link).text for link in re.findall(r'"(teacher/mistake\S+?)"', page)]
    assert len(mistakes_on(page)) >= 4
    assert any('class="stepper"' in each for each in examples)
    for shown in page, *examples:
        assert "zauber" not in shown.lower()


def test_a_run_with_nan_outlasts_a_restart_and_a_damaged_file_does_no_harm(serve, check):
    room = serve().classroom.room
    result = check(MANHATTAN)
    mistake = result.mistakes[0]
    lost = (Step([0] * len(mistake.counterexample.replay.points), [[math.nan, math.inf]]),)
    example = mistake.counterexample
    example = replace(example, replay=replace(example.replay, actual=lost))
    Lesson(room).record(
        "ada", replace(result, mistakes=(replace(mistake, counterexample=example),))
    )
    (room.folder.lesson / "damaged.json").write_text('{"seat": ')
    again = Lesson(room)
    (common,) = again.progress().mistakes
    assert repr(again.illustration(common.kind)[1].replay.actual) == repr(lost)


def test_old_checks_and_surplus_browsers_are_forgotten(serve, check, monkeypatch):
    monkeypatch.setattr(lesson, "MOST_SEATS", 2)
    served = serve()
    today, result = Lesson(served.classroom.room), check(MANHATTAN)
    for browser in "abc":
        today.record(browser, result)
    assert today.progress().pupils == len(list(served.folder.glob(".serve/lesson/*"))) == 2
    tomorrow = time.time() + 24 * 3600
    monkeypatch.setattr(lesson, "time", SimpleNamespace(time=lambda: tomorrow))
    assert today.progress().pupils == 0
    assert served.teacher().get("teacher/mistake?kind=gone").status_code == 404
