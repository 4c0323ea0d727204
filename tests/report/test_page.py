import json
import math
import re
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from kmeans_kit.records import Ending, Frame, Replay, Source, Step
from kmeans_kit.report.page import feedback_page, stepper_page
from sample_results import (
    BLOCKED,
    EXAMPLE,
    FAILED,
    MISTAKE,
    NOT_RUN,
    PASSED,
    REVIEW,
    SOURCE,
    failed_with,
    words,
)


def drawn(page):
    return [json.loads(data) for data in re.findall(r'application/json">(.*?)</script>', page)]


def large_replay(count, dimensions, k, iterations):
    rng = np.random.default_rng(1)
    points = (rng.normal(size=(count, dimensions)) * 1e5 - 1e9).tolist()
    step = Step(rng.integers(k, size=count).tolist(), points[:k])
    return Replay(points, points[:k], (step,) * iterations, (step,) * (iterations // 2))


def test_the_mark_as_percent_as_points_or_not_at_all():
    assert ">75%<" in feedback_page(FAILED, "en")
    assert ">7,5 von 10 Punkten<" in feedback_page(FAILED, "de", points=10)
    review = feedback_page(REVIEW, "en")
    assert ">No mark yet<" in review
    assert "Nothing could be called." in review


def test_a_review_that_the_teacher_settled_shows_the_comment():
    page = feedback_page(replace(REVIEW, verdict="passed", score=1), "en", "Student A", "Well done")
    assert "<h1>Student A</h1>" in page
    assert "Well done" in page
    assert "review this" not in page


def test_backticks_become_code():
    page = feedback_page(failed_with(explanation=words("Use `<`, not `<=`.")), "en")
    assert "Use <code>&lt;</code>, not <code>&lt;=</code>." in page


def test_inertia_after_each_half_step():
    points = [[1], [2], [3], [8], [9], [10]]
    steps = Step([0, 1, 1, 1, 1, 1], [[1], [6.4]]), Step([0, 0, 0, 1, 1, 1], [[2], [9]])
    (data,) = drawn(stepper_page(Replay(points, [[1], [2]], steps, ()), "line", "en"))
    assert [step["J"] for step in data["runs"][0]] == [["150", "53.2"], ["27.28", "4"]]


def test_a_pass_shows_only_the_students_run():
    (data,) = drawn(feedback_page(PASSED, "en"))
    assert len(data["runs"]) == 1


def test_many_points_are_sampled_and_the_page_says_so():
    page = stepper_page(replace(large_replay(100_000, 2, 5, 3), actual=()), "large", "en")
    (data,) = drawn(page)
    assert len(page.encode()) < 200_000
    assert f"sample of {len(data['points'])} of the 100000 points" in page


def test_the_page_stays_small_whatever_it_is_given():
    replay = large_replay(300, 20, 20, 1000)
    example = replace(EXAMPLE, inputs={"points": replay.points}, replay=replay, java="<" * 99999)
    sources = tuple(Source(f"{n}.java", '"<ü>" + ' * 40 + "x;\n" * 9000) for n in range(200))
    mistake = replace(
        MISTAKE, counterexample=example, place=Frame("150.java", 8000), output="<\n" * 99999
    )
    page = feedback_page(replace(FAILED, mistakes=(mistake,) * 10, sources=sources), "de")
    assert len(page.encode()) < 200_000
    assert '<li value="8000"><mark>x;' in page
    assert drawn(page)[0]["iterations"][-1] == 1000


ROWS = st.lists(st.lists(st.floats(), min_size=1, max_size=3), max_size=3)
STEPS = st.lists(st.builds(Step, st.none() | st.lists(st.integers(-1, 3)), st.none() | ROWS))


@given(STEPS)
def test_any_run_of_a_student_can_be_drawn(steps):
    reference = (Step([0, 0], [[0.5, 0.5]]),)
    replay = Replay([[0, 0], [1, 1]], [[0, math.pi]], reference, tuple(steps))
    (data,) = drawn(
        feedback_page(failed_with(counterexample=replace(EXAMPLE, replay=replay)), "en")
    )
    assert len(data["runs"][-1]) == (len(steps) or 1)
    for step, shown in zip(steps, data["runs"][-1], strict=False):
        assert (step.centres is None) == (shown["centres"] is None)
        assert shown["labels"] in (None, step.assignments)


@pytest.mark.parametrize("ending", get_args(Ending))
def test_the_page_says_why_the_run_ended(ending):
    example = replace(EXAMPLE, replay=replace(EXAMPLE.replay, ending=ending))
    assert "<b>Dein Code:</b> Der Lauf " in feedback_page(failed_with(counterexample=example), "de")


def test_ticks_stand_above_the_mistakes_and_crosses():
    page = feedback_page(FAILED, "en")
    assert page.index("✓</b> Centres move") < page.index("became NaN") < page.index("✗</b>")


def test_a_blocked_check_has_no_tick_and_names_its_cause():
    page = feedback_page(BLOCKED, "en")
    assert "✓" not in page
    assert "Blocked: This waits for &#34;Centres move to the mean&#34;." in page


def test_no_line_is_marked_where_only_the_method_is_known():
    page = feedback_page(BLOCKED, "en")
    assert "<mark>" not in page and 'class="culprit"' not in page
    assert '<a id="line-1" href="#mistake-1">← 1: somewhere in this method</a>' in page


def test_java_s_message_is_a_quotation_in_english():
    assert '<blockquote lang="en">cannot find symbol\n' in feedback_page(NOT_RUN, "de")


def opened(page):
    return re.findall(r'"listing" open>\s*<summary>(.*?)<', page)


def test_only_the_file_with_the_finding_is_open():
    sources = (Source("Faultless.java", "class Faultless {}"), SOURCE)
    assert opened(feedback_page(replace(FAILED, sources=sources), "en")) == [SOURCE.path]
    assert opened(feedback_page(replace(NOT_RUN, sources=sources), "en")) == []


def test_a_review_shows_the_file_that_it_names_and_counts_those_left_out():
    sources = tuple(Source(f"src/{name}.java", "") for name in [*range(29), "Means", "KMeans"])
    review = replace(REVIEW, review_reason=words("See KMeans.java."), sources=sources)
    page = feedback_page(review, "en", links=[("a<b.pdf", "../documents/a.pdf")])
    assert opened(page) == ["src/KMeans.java"]
    assert "shows 20 of the 31 files" in page
    assert '<a href="../documents/a.pdf">a&lt;b.pdf</a>' in page
