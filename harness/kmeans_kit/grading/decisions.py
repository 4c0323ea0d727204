"""An override holds for the work and the total that it was given for, and for no other."""

import re

from msgspec.structs import replace

from kmeans_kit.grading.records import Decision, Member, Override, Settings
from kmeans_kit.records import Result
from kmeans_kit.report.numbers import amount
from kmeans_kit.report.phrases import mark
from kmeans_kit.wording import Text, text


def decision_for(override: Override, seen: Member, seen_total: float, total: float) -> Decision:
    """A row is typed between two runs, so it is about the member and total `seen` in the first.

    Only a row that was changed along with the total is taken to be meant for the new one.
    """
    if not seen.decision:
        return Decision(override, seen.fingerprint, seen_total)
    if _gist(seen.decision.override) == _gist(override):
        return replace(seen.decision, override=override)
    return Decision(override, seen.fingerprint, total)


def _gist(override: Override) -> tuple[float | None, list[str]]:
    """What survives a spreadsheet's saving, which must not pass for the teacher's new decision."""
    return override.points, re.findall(r"[A-Za-z0-9]+", override.comment)


def why_outdated(member: Member, total: float) -> Text | None:
    decision = member.decision
    if decision and decision.fingerprint != member.fingerprint:
        return text("grade.outdated-work")
    if decision and decision.override.points and decision.out_of != total:
        return text("grade.outdated-total")
    return None


def decided(found: Result, member: Member, settings: Settings) -> Result:
    """The kit's result as the teacher's decision leaves it."""
    total = settings.exercise.points
    if found.score is None:  # also if it surely fails: the teacher has a mark to give
        found = replace(found, verdict="needs-review")
    if member.may_be_withdrawn and found.score is not None:
        later = mark("grade.points", found.score, total, settings.language)
        reason = text("grade.may-be-withdrawn", later=later)
        found = replace(found, verdict="needs-review", score=None, review_reason=reason)
    if not member.decision:
        return found
    if why := why_outdated(member, total):
        reason = _side_by_side(why, member.decision, found, settings)
        return replace(found, verdict="needs-review", score=None, review_reason=reason)
    if member.decision.override.points is None:
        return found
    score = member.decision.override.points / total
    return replace(
        found,
        verdict="passed" if score == 1 else "failed",
        score=score,
        review_reason=None,
        notes=(text("grade.marked-by-teacher"), *found.notes),
    )


def _side_by_side(why: Text, decision: Decision, found: Result, settings: Settings) -> Text:
    language, points = settings.language, decision.override.points
    old: Text | str = "–"
    if points is not None:
        out_of = amount(decision.out_of, language)
        old = text("grade.points", earned=amount(points, language), possible=out_of)
    new = found.review_reason
    if found.score is not None:
        new = mark("grade.points", found.score, settings.exercise.points, language)
    comment = decision.override.comment or "–"
    return text("grade.outdated", why=why, old=old, comment=comment, new=new)
