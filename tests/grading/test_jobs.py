"""What becomes of a student whose check fails. Judging is a stand-in here."""

from collections import Counter

import pytest

from kmeans_kit.checking import UNFINISHED
from kmeans_kit.grading import judging, run
from kmeans_kit.jvm import NoJava
from kmeans_kit.records import Check, Result, needs_review
from kmeans_kit.wording import text
from packing import unpacked

LOST = needs_review(UNFINISHED)
PASSED = Result("passed", 1, (Check("update", "kmeans", "passed"),))


@pytest.fixture
def mark(tmp_path, monkeypatch):
    def rows(*answers):
        """Student b gets these answers in turn, and the last one from then on."""
        tries = Counter()

        def judge_once(work, settings, worker):
            student = work.submission.sources[0].text
            tries[student] += 1
            order.append(student)
            answer = answers[: tries["b"]][-1] if student == "b" else PASSED
            if isinstance(answer, Exception):
                raise answer
            return answer

        order.clear()
        monkeypatch.setattr(judging, "judge_once", judge_once)
        unpacked(tmp_path / "class", {f"{name}/A.java": name for name in "abc"})
        run.grade(run.GradeRequest(tmp_path / "class", tmp_path / "out", jobs=1))
        return {row.id: row for row in run.read_marks(tmp_path / "out").rows}

    order = rows.order = []
    return rows


@pytest.mark.parametrize(("answer", "reason"), [(EOFError(), "EOFError"), (LOST, "Java ended")])
def test_a_fault_of_the_kit_costs_one_review(mark, answer, reason):
    rows = mark(answer)
    assert {id: row.score for id, row in rows.items()} == {"a": 1, "b": None, "c": 1}
    assert reason in rows["b"].review_reason
    assert mark(PASSED)["b"].score == 1
    assert mark.order == ["b"]  # the failure was not kept, and the others were


def test_a_run_that_the_clock_ended_is_tried_again_after_the_others(mark, monkeypatch):
    monkeypatch.setattr(judging, "SUDDEN", -1)
    assert mark(LOST, LOST, PASSED)["b"].score is None
    assert mark.order == list("abcb")
    assert mark(LOST, PASSED)["b"].score == 1


def test_what_the_teacher_must_mend_ends_the_run(mark):
    with pytest.raises(NoJava, match="No Java source"):
        mark(NoJava(text("check.no-java")))
