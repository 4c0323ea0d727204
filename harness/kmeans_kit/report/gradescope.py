"""Gradescope's results.json."""

from typing import Any

from kmeans_kit.records import Result
from kmeans_kit.report.as_tests import ReportedTest, as_tests
from kmeans_kit.report.harmless import said
from kmeans_kit.report.json_report import json_line
from kmeans_kit.report.phrases import earned
from kmeans_kit.report.terminal import Terminal
from kmeans_kit.wording import Language, text


def as_gradescope(result: Result, points: float, language: Language) -> str:
    found = as_tests(result, language)
    output = Terminal(language).report(result, points)
    possible = sum(case.weight for case in found)
    worth = points / possible if possible and result.score is not None else None
    tests = [_test(case, worth) for case in found]
    if result.score is None:
        # Gradescope takes no results without a score. While a test is held back, it shows none.
        output = f"{said(text('report.no-score-yet'), language)}\n\n{output}"
        held_back = said(text("report.marked-by-hand"), language)
        tests.append({"name": held_back, "visibility": "after_published"})
    return json_line(
        {
            "score": earned(result.score or 0, points),
            "output": output,
            "output_format": "text",
            "visibility": "visible",
            "extra_data": {"verdict": result.verdict},
            "tests": tests,
        }
    )


def _test(case: ReportedTest, worth: float | None) -> dict[str, Any]:
    test: dict[str, Any] = {
        "name": case.description,
        "output": case.details or case.message,
        "output_format": "text",
        "visibility": "visible",
    }
    if case.status == "not-judged":
        return test
    passed = case.status == "passed"
    test["status"] = "passed" if passed else "failed"
    if worth is not None:
        most = round(case.weight * worth, 4)
        test |= {"score": most if passed else 0, "max_score": most}
    return test
