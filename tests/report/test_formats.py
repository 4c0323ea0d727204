import json
import math
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from junitparser import Error, Failure, JUnitXml, Skipped
from msgspec.structs import replace

from kmeans_kit.exercise import Exercise
from kmeans_kit.records import Check, Frame
from kmeans_kit.report import render
from sample_results import (
    BLOCKED,
    EXAMPLE,
    FAILED,
    MISTAKE,
    NOT_RUN,
    PASSED,
    REVIEW,
    failed_with,
    quoting,
)

USERS_TEXT = st.lists(
    st.sampled_from(
        ["::error::", "##[", "]]>", "<a>", "\0", "\x1b", "\r", "\n", "\ud800", "ü", " "]
    )
).map("".join)


def report(result, format, folder=Path()):
    return render(result, format, Exercise(points=20), "en", folder)


def junit_cases(result):
    (suite,) = JUnitXml.fromstring(report(result, "junit").encode("ascii"))
    return suite, {case.name: case.result for case in suite}


def test_json():
    data = json.loads(report(FAILED, "json"))
    assert (data["schema"], data["verdict"], data["score"]) == (1, "failed", 0.75)
    assert data["checks"][0] == {
        "name": "update",
        "task": "sample",
        "status": "passed",
        "weight": 3,
        "waits_for": None,
    }
    first, second = data["mistakes"]
    assert (first["id"], first["file"], first["line"]) == (MISTAKE.id, "src/KMeans.java", 2)
    assert first["counterexample"] == {**EXAMPLE.inputs, "task": "sample"}
    assert first["message"].startswith(first["title"] + "\nNo point")
    assert second["file"] is second["line"] is second["counterexample"] is None


def test_json_of_a_review():
    data = json.loads(report(REVIEW, "json"))
    assert (data["score"], data["review_reason"]) == (None, "Nothing could be called.")


def test_json_has_no_nan():
    result = failed_with(counterexample=replace(EXAMPLE, inputs={"points": [[math.nan, 1]]}))
    (mistake,) = json.loads(report(result, "json"))["mistakes"]
    assert mistake["counterexample"]["points"] == [[None, 1]]


def test_junit():
    suite, cases = junit_cases(FAILED)
    assert (suite.tests, suite.failures, suite.errors, suite.skipped) == (3, 1, 0, 1)
    assert cases["update"] == []
    assert isinstance(cases["limit"][0], Skipped)
    (failure,) = cases["empty-cluster"]
    assert isinstance(failure, Failure)
    assert failure.message.startswith("Empty cluster: a centre became NaN")
    assert "0.5  NaN" in failure.text


@pytest.mark.parametrize("checks", [(), PASSED.checks])
def test_junit_shows_a_review_as_an_error(checks):
    suite, cases = junit_cases(replace(REVIEW, checks=checks))
    assert suite.errors == 1
    assert isinstance(cases["review"][0], Error)
    assert "Nothing could be called." in cases["review"][0].message


def annotations(result, folder=Path()):
    lines = report(result, "github", folder).splitlines()
    return [line for line in lines if line.lstrip().startswith("::")]


def test_github_paths_start_at_the_repository(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    (line,) = annotations(failed_with(place=Frame("a,b%.java", 7)), tmp_path / "week 3")
    assert line.startswith("::error file=week 3/a%2Cb%25.java,line=7,title=Empty cluster%3A a ")
    assert "0/0.%0A" in line


def test_github_annotates_reviews_but_no_pass_and_at_most_ten_mistakes():
    assert annotations(PASSED) == []
    assert annotations(REVIEW)[0].endswith("::Nothing could be called.")
    assert len(annotations(replace(FAILED, mistakes=(MISTAKE,) * 12))) == 10


def test_gradescope_scales_to_the_points():
    data = json.loads(report(FAILED, "gradescope"))
    marks = [
        (test.get("status"), test.get("score"), test.get("max_score")) for test in data["tests"]
    ]
    assert data["score"] == 15
    assert {test["visibility"] for test in data["tests"]} == {"visible"}
    assert marks == [("passed", 15, 15), ("failed", 0, 5), (None, None, None)]


def test_gradescope_says_that_a_review_is_no_mark():
    data = json.loads(report(replace(REVIEW, checks=PASSED.checks), "gradescope"))
    assert data["output"].startswith("NEEDS REVIEW")
    assert data["tests"][0]["status"] == "failed"
    assert not any("score" in test for test in data["tests"])
    assert data["tests"][-1]["visibility"] == "after_published"  # which hides the total


@given(USERS_TEXT)
def test_the_students_text_stays_text(users):
    result = quoting(users)
    assert len(junit_cases(result)[1]) == 4
    assert len(annotations(result)) == 3
    for format in "json", "gradescope":
        line = report(result, format)
        assert line.isascii() and "\n" not in line
        assert json.loads(line)
    assert json.loads(report(result, "json"))["mistakes"][0]["file"] == users
    for format in "text", "json", "junit", "github", "gradescope":
        assert "##[" not in report(result, format)


def test_text_needs_no_heavy_library():
    code = "import sys, kmeans_kit.report.terminal; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "click" in loaded
    assert not {"jinja2", "numpy"} & set(loaded)


def test_json_says_what_a_check_waits_for_and_what_a_mistake_costs():
    data = json.loads(report(BLOCKED, "json"))
    assert [(c["status"], c["waits_for"]) for c in data["checks"]] == [
        ("failed", None),
        ("blocked", "update"),
        ("failed", None),
    ]
    assert [(m["check"], m["somewhere"]) for m in data["mistakes"]] == [
        ("update", True),
        ("limit", False),
    ]
    data = json.loads(report(NOT_RUN, "json"))
    assert (data["checks"][0]["waits_for"], data["mistakes"][0]["check"]) == ("", None)


def test_junit_counts_a_blocked_check_as_a_failure_that_names_its_cause():
    suite, cases = junit_cases(BLOCKED)
    assert (suite.tests, suite.failures, suite.errors, suite.skipped) == (3, 3, 0, 0)
    (blocked,) = cases["empty-cluster"]
    assert blocked.type == "blocked"
    assert blocked.message == 'Blocked: This waits for "Centres move to the mean".'
    assert cases["limit"][0].message == "The limit is ignored"


def test_gradescope_gives_a_blocked_check_nothing():
    test = json.loads(report(BLOCKED, "gradescope"))["tests"][1]
    assert (test["status"], test["score"], test["max_score"]) == ("failed", 0, 4)
    assert test["name"] == "Blocked: An empty cluster does no harm"
    assert "Centres move to the mean" in test["output"]


@pytest.mark.parametrize("format", ["text", "json", "junit", "github", "gradescope"])
def test_every_format_quotes_java(format):
    assert "cannot find symbol" in report(NOT_RUN, format)


@given(st.lists(st.sampled_from(["passed", "failed", "blocked", "not-judged"]), max_size=4))
def test_a_failed_verdict_is_never_all_green(statuses):
    result = replace(FAILED, checks=tuple(Check("update", "sample", each) for each in statuses))
    suite, _ = junit_cases(result)
    assert suite.failures == max(1, statuses.count("failed") + statuses.count("blocked"))
    tests = json.loads(report(result, "gradescope"))["tests"]
    shown = [test.get("status") for test in tests]
    assert "failed" in shown and shown.count("passed") == statuses.count("passed")
