"""What code earns when parts that do not compile were taken out, so that the rest could run."""

from collections.abc import Iterable

from msgspec.structs import replace

from kmeans_kit.java_code import CompileError, Gap, Mending
from kmeans_kit.judge.failures import compile_mistake
from kmeans_kit.judge.task import COMPILES, Findings
from kmeans_kit.records import Mistake, Result
from kmeans_kit.wording import Text, text

# The most that code can earn while it does not compile. It is a ceiling and not a deduction, so a
# broken method that is needed costs what its gap would cost, and no second mistake raises a score.
CEILING = 0.95
EXCUSED_ERROR = "LinkageError"  # what an excused gap throws


def with_gaps(findings: Findings, task: str, mending: Mending) -> Findings:
    """The checks stand as they were seen. Findings about our own gaps give way to their cause."""
    if reason := mending.review or _doubt(findings, mending):
        findings = Findings({}, review_reason=reason, adapter_draft=findings.adapter_draft)
    findings = replace(findings, notes=(*mending.notes, *findings.notes))
    if mending.error is None or mending.review:
        return findings
    others = [each for each in findings.mistakes if not _is_our_doing(each, mending.gaps)]
    findings = replace(
        findings,
        statuses={COMPILES: "failed", **findings.statuses},
        mistakes=(compile_mistake(task, mending.error), *others),
    )
    if findings.review_reason:
        reason = text("compiling.unscored")
        return replace(findings, review_reason=reason, surely_wrong=True)
    names = dict.fromkeys(f"`{gap.name}`" for gap in mending.gaps if gap.name)
    note = text("compiling.left-out" if names else "compiling.read-past", names=", ".join(names))
    return replace(findings, notes=(note, *findings.notes))


def beyond_mending(task: str, error: CompileError) -> Findings:
    """Nothing could be run. The work may be nearly right, so it gets no score rather than 0."""
    return Findings(
        {COMPILES: "failed"},
        (compile_mistake(task, error),),
        review_reason=text("compiling.unscored"),
        surely_wrong=True,
    )


def charged(result: Result, earned: float, possible: float) -> Result:
    """Gives the check `compiles` just the weight that brings the score down to the ceiling."""
    count = sum(check.name == COMPILES for check in result.checks)
    if not count:
        return result
    weight = max(0.0, earned / CEILING - possible) / count
    checks = (replace(c, weight=weight) if c.name == COMPILES else c for c in result.checks)
    return replace(result, checks=tuple(checks), score=min(earned / possible, CEILING))


def compile_errors_first(mistakes: Iterable[Mistake]) -> tuple[Mistake, ...]:
    return tuple(sorted(mistakes, key=lambda mistake: mistake.id != "compile-error"))


def _doubt(findings: Findings, mending: Mending) -> Text | None:
    """Why the result may be the kit's doing and not the student's."""
    passed = all(status in ("passed", "not-judged") for status in findings.statuses.values())
    if passed and not findings.review_reason:
        return None
    excused = [gap for gap in mending.gaps if gap.excused]
    reached = any(gap.holds(mistake.place) for gap in excused for mistake in findings.mistakes)
    missing = any(each.id in ("compile-error", "missing-method") for each in findings.mistakes)
    reason = findings.review_reason
    not_run = reason and (mending.cuts_entry or EXCUSED_ERROR in reason.say("en"))
    return mending.doubt or (mending.excuse if reached or missing or not_run else None)


def _is_our_doing(mistake: Mistake, gaps: tuple[Gap, ...]) -> bool:
    if mistake.id in ("not-attempted", "unfinished", "missing-method"):
        return bool(gaps)  # if it is true as well, it is said once the code compiles
    return mistake.id == "compile-error" or any(gap.holds(mistake.place) for gap in gaps)
