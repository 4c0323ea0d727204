"""A Result as a list of tests, for JUnit XML, Gradescope and pytest."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from kmeans_kit.records import Check, Mistake, Result, Status, counted
from kmeans_kit.report.harmless import one_line, said
from kmeans_kit.report.phrases import awaited, description_of, review_of, title_of
from kmeans_kit.report.terminal import Terminal
from kmeans_kit.wording import Language, text

FAILING = ("failed", "blocked")  # a blocked check costs its points, so it is never merely skipped


class ReportedTest(NamedTuple):
    task: str
    name: str
    status: Status | Literal["needs-review"]
    description: str
    weight: float = 0
    message: str = ""  # one line
    details: str = ""


def as_tests(result: Result, language: Language) -> list[ReportedTest]:
    """One for each check. The list is never all green unless the verdict is `passed`."""
    found = [_case(check, result, language) for check in counted(result.checks)]
    if result.verdict == "needs-review":
        heading = said(text("report.needs-review"), language)
        message = one_line(f"{heading}: {review_of(result, language)}")
        details = Terminal(language).review(result)
        found.insert(
            0, ReportedTest("submission", "review", "needs-review", heading, 0, message, details)
        )
    elif result.verdict == "failed" and not any(case.status in FAILING for case in found):
        verdict = ReportedTest(
            "submission", "verdict", "failed", said(text("report.verdict"), language)
        )
        found.insert(0, _explained(verdict, result.mistakes, result, language))
    return found


def _case(check: Check, result: Result, language: Language) -> ReportedTest:
    description = description_of(check, language)
    case = ReportedTest(check.task, check.name, check.status, description, check.weight)
    if check.status == "passed":
        return case
    if check.status == "not-judged":
        return case._replace(
            description=said(text("report.unjudged", names=description), language),
            message=said(text("report.why-unjudged"), language),
        )
    if check.status == "failed":
        return _explained(case, _mistakes_behind(check, result), result, language)
    reason = awaited(check, result, language)
    # A check that is waited for shows its own findings. Code that does not run may have no such.
    mistakes = [] if check.waits_for else _mistakes_behind(check, result)
    findings = Terminal(language).findings(mistakes, result)
    return case._replace(
        description=said(text("report.blocked", names=description), language),
        message=said(text("report.blocked", names=reason), language),
        details=f"{description}\n{reason}\n\n{findings}".rstrip(),
    )


def _mistakes_behind(check: Check, result: Result) -> list[Mistake]:
    """Those that cost this check or, if none says so, all of its task."""
    of_task = [mistake for mistake in result.mistakes if mistake.task == check.task]
    return [mistake for mistake in of_task if mistake.check == check.name] or of_task


def _explained(
    case: ReportedTest, mistakes: Sequence[Mistake], result: Result, language: Language
) -> ReportedTest:
    titles = "; ".join(title_of(mistake, language) for mistake in mistakes)
    details = f"{case.description}\n\n{Terminal(language).findings(mistakes, result)}".rstrip()
    return case._replace(message=titles or case.description, details=details)
