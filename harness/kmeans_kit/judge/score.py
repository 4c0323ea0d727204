"""From the findings of all tasks to a verdict and a score."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from kmeans_kit.exercise import Exercise
from kmeans_kit.judge.gaps import charged, compile_errors_first
from kmeans_kit.judge.task import COMPILES, ROUGH, Findings, Task
from kmeans_kit.records import Check, Result, Source, counted
from kmeans_kit.wording import text


def conclude(
    examined: Sequence[tuple[Task, Findings]], exercise: Exercise, sources: tuple[Source, ...]
) -> Result:
    checks = tuple(
        Check(
            name, task.name, status, _weight(name, task.checks, 0), findings.waits_for.get(name, "")
        )
        for task, findings in examined
        for name, status in findings.statuses.items()
    )
    found = [findings for _, findings in examined]
    reason = next((each.review_reason for each in found if each.review_reason), None)
    failed = any(check.status in ("failed", "blocked") for check in checks)
    if reason:
        failed = any(each.surely_wrong for each in found)
    result = Result(
        verdict="failed" if failed else "needs-review" if reason else "passed",
        score=None,
        checks=checks,
        mistakes=compile_errors_first(m for each in found for m in each.mistakes),
        review_reason=reason,
        notes=tuple(note for each in found for note in each.notes),
        replay=next((each.replay for each in found if each.replay), None),
        sources=sources,
        adapter_draft=next((each.adapter_draft for each in found if each.adapter_draft), None),
    )
    return weighed(result, exercise.weights)


def _weight(check: str, weights: Mapping[str, float], default: float) -> float:
    return weights.get(check.removeprefix(ROUGH), default)


def weighed(result: Result, weights: Mapping[str, float]) -> Result:
    """The only use of an exercise's weights, so that `grade` can change them without judging."""
    checks = tuple(
        replace(check, weight=_weight(check.name, weights, check.weight)) for check in result.checks
    )
    result = replace(result, checks=checks)
    if result.review_reason:
        return result
    scored = [check for check in counted(checks) if check.name != COMPILES]
    possible = sum(check.weight for check in scored)
    earned = sum(check.weight for check in scored if check.status == "passed")
    if not possible:
        reason = text("judge.nothing-judged")
        return replace(result, verdict="needs-review", score=None, review_reason=reason)
    return charged(replace(result, score=earned / possible), earned, possible)
