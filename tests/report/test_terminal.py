import io
import sys

import click
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from kmeans_kit.records import Check, Comparison
from kmeans_kit.report.terminal import Terminal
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
    words,
)

SCREEN = """\
✓ Already right: update

✗ Empty cluster: a centre became NaN
  src/KMeans.java:2, in update
  | double mean = sum / count;

  points  0  1      start centres  0  100      limit  100

  iteration 1   expected   yours
  assignments   0  0       0  0
  centres       0.5  100   0.5  NaN   ←

  No point is nearest to the second centre, so its mean is 0/0.
  What should happen?

  To try it yourself, paste this into main:
    double[][] points = {{0}, {1}};
    new KMeans(new double[][] {{0}, {100}}).fit(points, 100);

  Your code printed:
    | round 1

✗ The limit is ignored

  Failed: empty-cluster
  Not judged: limit
  1 of 2 checks passed. 15 of 20 points."""


def test_the_first_mistake_in_full_and_the_others_in_a_line():
    assert Terminal("en", symbols=True).report(FAILED, 20) == SCREEN


def test_colour_changes_nothing_else():
    coloured = Terminal("en", colour=True, symbols=True).report(FAILED, 20)
    assert coloured != SCREEN == click.unstyle(coloured)


def test_a_windows_pipe_gets_ascii_marks(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    in_ascii = SCREEN.replace("✓", "+").replace("✗", "x").replace("←", "<-")
    assert Terminal.of_stdout("en").report(FAILED, 20) == in_ascii


def test_a_pass_is_one_line():
    assert (
        Terminal("de").report(PASSED, 7.5) == "+ 1 von 1 Prüfungen bestanden. 7,5 von 7,5 Punkten."
    )


def test_a_failure_is_never_rounded_up_to_full_marks():
    assert Terminal("en").report(replace(FAILED, score=0.9999), 10).endswith("9.99 of 10 points.")


def test_a_review_shows_its_reason_and_draft_but_no_score():
    shown = Terminal("en").report(REVIEW, 100)
    assert "Nothing could be called." in shown
    assert "class Adapter {}" in shown
    assert "points" not in shown


@pytest.mark.parametrize("language", ["en", "de"])
def test_large_inputs_and_output_are_shortened(language):
    points = [[index + axis / 7 for axis in range(40)] for index in range(2000)]
    table = (Comparison(words("centres"), points[:3], points[1:4], True),)
    example = replace(EXAMPLE, inputs={"points": points}, table=table, java=str(points))
    result = failed_with(counterexample=example, output=("x" * 500 + "\n") * 500)
    lines = Terminal(language).report(result, 100).split("\n")
    assert len(lines) <= 47
    assert max(map(len, lines)) < 80


def test_a_further_mistake_names_its_place():
    shown = Terminal("en").report(replace(FAILED, mistakes=(MISTAKE, MISTAKE)), 100)
    assert "\nx Empty cluster: a centre became NaN (src/KMeans.java:2, in update)\n" in shown


def test_blocked_checks_name_what_they_wait_for():
    assert Terminal("en").report(BLOCKED, 10).splitlines()[-3:] == [
        "  Failed: update, limit",
        "  Blocked until update passes: empty-cluster",
        "  0 of 3 checks passed. 0 of 10 points.",
    ]
    assert "Blocked until the code compiles and runs: update" in Terminal("en").report(NOT_RUN, 10)


def test_no_statement_is_blamed_where_only_the_method_is_known():
    shown = Terminal("en").report(BLOCKED, 10)
    assert "src/KMeans.java:2, somewhere in this method: update\n\n" in shown
    assert "sum / count" not in shown


def test_with_several_tasks_a_finding_names_its_own():
    result = replace(FAILED, checks=(*FAILED.checks, Check("vote", "knn", "passed")))
    assert "x Task sample: The limit is ignored" in Terminal("en").report(result, 10)


def test_a_mistake_without_place_or_input():
    shown = Terminal("en").report(failed_with(place=None, counterexample=None, output=""), 100)
    assert "x Empty cluster: a centre became NaN\n\n  No point is nearest" in shown


@given(st.lists(st.sampled_from(["::error::", "##[", "\x1b[2J", "\r", "\n", " ", "x" * 70, "…"])))
def test_the_students_text_stays_text_and_within_the_width(pieces):
    result = replace(quoting("".join(pieces)), adapter_draft=None)
    for line in Terminal("en").report(result, 100).split("\n"):
        assert line.isprintable()
        assert not line.lstrip().startswith("::")
        assert "##[" not in line
        assert len(line) <= 80  # one more than the width, for the space that disarms `::`
