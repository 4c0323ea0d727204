"""Judges one student's work, with the default weights: the exercise's are applied afterwards."""

import time
import traceback

from msgspec.structs import replace

from kmeans_kit.checking import UNFINISHED, check_submission
from kmeans_kit.grading.copies import copied_file
from kmeans_kit.grading.records import Settings, Work
from kmeans_kit.intake import online_text
from kmeans_kit.jvm import Worker
from kmeans_kit.records import Result, needs_review
from kmeans_kit.wording import KitError, text

TRIES = 3
SUDDEN = 5  # seconds; a try that took longer was ended by the clock, and is not repeated at once


def judge(work: Work | None, settings: Settings, worker: Worker) -> Result:
    try:
        for _ in range(TRIES):
            started = time.monotonic()
            result = judge_once(work, settings, worker)
            if not is_unfinished(result) or time.monotonic() - started > SUDDEN:
                break
        return result
    except (KitError, OSError):
        raise
    except Exception as error:
        return own_fault(error)


def own_fault(error: Exception) -> Result:
    """A fault of the kit's own costs one review, and must not end the class."""
    traceback.print_exception(error)
    return needs_review(text("grade.own-fault", error=type(error).__name__))


def is_unfinished(result: Result) -> bool:
    return result.review_reason == UNFINISHED


def is_lasting(result: Result) -> bool:
    """Whether another run would find the same."""
    passing = (UNFINISHED.key, "grade.own-fault", "grade.work-lost")
    return not result.review_reason or result.review_reason.key not in passing


def judge_once(work: Work | None, settings: Settings, worker: Worker) -> Result:
    """The result's sources are the student's own: those judged, or all if it needs review."""
    if work is None:
        return needs_review(text("grade.work-lost"))
    if work.refusal:
        return needs_review(text("grade.quoted", words=work.refusal))
    submission, exercise = work.submission, replace(settings.exercise, weights={})
    result = check_submission(
        submission, exercise, worker, settings.seed, attempts=1, with_replay=False
    )
    judged = tuple(source for source in result.sources if source in submission.sources)
    if result.score is not None and (file := copied_file(judged, exercise.tasks)):
        result = needs_review(text("grade.copy", file=file))
    elif _is_spoilt_by_text_box(result):
        reason = text("grade.pasted")
        result = replace(result, verdict="needs-review", score=None, review_reason=reason)
    return replace(result, sources=submission.sources if result.score is None else judged)


def _is_spoilt_by_text_box(result: Result) -> bool:
    """An editor can swallow `<Double>` or join lines, which is not the student's mistake."""
    pasted = any(source.path == online_text.SOURCE for source in result.sources)
    return pasted and any(mistake.id == "compile-error" for mistake in result.mistakes)
