"""What becomes of a student whose check fails. Judging is a stand-in here."""

from collections import Counter

import pytest

from kmeans_kit.checking import UNFINISHED
from kmeans_kit.exercise import Exercise
from kmeans_kit.grading import jobs, marking
from kmeans_kit.grading.records import Order, Settings
from kmeans_kit.intake.export import read_export
from kmeans_kit.jvm import NoJava
from kmeans_kit.records import Result, needs_review
from kmeans_kit.wording import text
from packing import unpacked

LOST, PASSED = needs_review(UNFINISHED), Result("passed", 1)


@pytest.fixture
def mark(tmp_path, monkeypatch):
    def rows(*answers):
        """Student b gets these answers in turn, and the last one from then on."""
        tries = Counter()

        def judge(order, settings, worker):
            tries[order.stem] += 1
            answer = answers[: tries["b"]][-1] if order.stem == "b" else PASSED
            if isinstance(answer, Exception):
                raise answer
            return answer

        monkeypatch.setattr(marking, "judge", judge)
        export = read_export(unpacked(tmp_path / "class", {"a/": "", "b/": "", "c/": ""}))
        orders = [Order(student, student.id, None) for student in export.students]
        settings = Settings(Exercise(), 0, "en", tmp_path / "out")
        return {each.row.id: each.row for each in jobs.mark_all(orders, settings, 1)}

    return rows


@pytest.mark.parametrize(("answer", "reason"), [(EOFError(), "EOFError"), (LOST, "Java ended")])
def test_a_fault_of_the_kit_costs_one_review(mark, answer, reason):
    rows = mark(answer)
    assert {id: row.score for id, row in rows.items()} == {"a": 1, "b": None, "c": 1}
    assert reason in rows["b"].review_reason


def test_a_run_that_the_clock_ended_is_tried_again_after_the_others(mark, monkeypatch):
    monkeypatch.setattr(marking, "SUDDEN", -1)
    scores = [(id, row.score) for id, row in mark(LOST, PASSED).items()]
    assert scores[-1] == ("b", 1)
    assert mark(LOST, LOST, PASSED)["b"].score is None


def test_what_the_teacher_must_mend_ends_the_run(mark):
    with pytest.raises(NoJava, match="No Java source"):
        mark(NoJava(text("check.no-java")))
