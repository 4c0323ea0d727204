"""Marks one student and writes that student's files."""

import json
import shutil
import time
import traceback
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from kmeans_kit.checking import UNFINISHED, check_submission
from kmeans_kit.grading.copies import copied_file
from kmeans_kit.grading.folder import entry_file, unique_names, write
from kmeans_kit.grading.records import Example, Marked, Order, Row, Settings
from kmeans_kit.intake.export import read_student
from kmeans_kit.jvm import Worker
from kmeans_kit.records import Mistake, Result, Source, needs_review
from kmeans_kit.report.data import as_data
from kmeans_kit.report.page import feedback_page
from kmeans_kit.report.phrases import explanation_of, review_of, title_of
from kmeans_kit.report.plain import one_line, said
from kmeans_kit.report.values import input_rows, table_row
from kmeans_kit.wording import KitError, Language, text

TRIES = 3
SUDDEN = 5  # seconds; a try that took longer was ended by the clock, and is not repeated at once


def mark(order: Order, settings: Settings, worker: Worker) -> Marked:
    try:
        for _ in range(TRIES):
            started = time.monotonic()
            result = judge(order, settings, worker)
            if result.review_reason != UNFINISHED or time.monotonic() - started > SUDDEN:
                break
        return _record(order, result, settings)
    except (KitError, OSError):
        raise
    except Exception as error:  # a fault of the kit's own must not end the class
        traceback.print_exc()
        reason = text("grade.own-fault", error=type(error).__name__)
        return _record(order, needs_review(reason), settings)


def judge(order: Order, settings: Settings, worker: Worker) -> Result:
    """The result's sources are the student's own: those judged, or all if it needs review."""
    try:
        submission = read_student(order.student)
    except KitError as error:
        return needs_review(error.reason)
    except OSError as error:
        return needs_review(text("intake.unreadable", error=str(error)))
    result = check_submission(submission, settings.exercise, worker, settings.seed, attempts=1)
    judged = tuple(source for source in result.sources if source in submission.sources)
    if result.score is not None and (file := copied_file(judged, settings.exercise.tasks)):
        result = needs_review(text("grade.copy", file=file))
    return replace(result, sources=submission.sources if result.score is None else judged)


def _record(order: Order, found: Result, settings: Settings) -> Marked:
    student, language, folder = order.student, settings.language, settings.folder
    result = _overridden(found, order, settings.exercise.points)
    row = Row(
        one_line(student.name),
        student.id,
        order.stem,
        result.verdict,
        result.score,
        review_of(result, language),
        tuple({_kind(each): title_of(each, language) for each in result.mistakes}.items()),
        tuple(check.name for check in result.checks if check.status != "not-judged"),
        order.override,
        bool(result.sources),
        bool(result.adapter_draft),
    )
    page = feedback_page(
        replace(result, adapter_draft=None),
        language,
        title=row.name,
        comment=row.comment,
        points=settings.exercise.points,
    )
    entry = {
        "student": student.name,
        "id": student.id,
        **as_data(result, language),
        "points": row.points(settings.exercise.points),
        "override": order.override
        and {"points": order.override.points, "comment": row.comment, "kit_score": found.score},
        "feedback": order.feedback_page,
    }
    examples = {
        _kind(mistake): _example(mistake, language)
        for mistake in reversed(result.mistakes)
        if mistake.counterexample
    }
    write(entry_file(folder, order.stem), json.dumps(entry, allow_nan=False))
    write(folder / order.feedback_page, page)
    if result.adapter_draft:
        write(folder / "adapters" / order.stem / "Adapter.java", result.adapter_draft)
    _write_sources(result.sources, folder / "sources" / order.stem)
    return Marked(row, examples, order if found.review_reason == UNFINISHED else None)


def _overridden(result: Result, order: Order, possible: float) -> Result:
    if order.override is None or order.override.points is None:
        return result
    score = order.override.points / possible
    return replace(
        result,
        verdict="passed" if score == 1 else "failed",
        score=score,
        review_reason=None,
        notes=(text("grade.marked-by-teacher"), *result.notes),
    )


def _kind(mistake: Mistake) -> str:
    return f"{mistake.task}/{mistake.id}"


def _example(mistake: Mistake, language: Language) -> Example:
    example = mistake.counterexample
    assert example
    return Example(
        len(str(example.inputs)),
        explanation_of(mistake, language),
        input_rows(example, language),
        said(example.heading, language) if example.heading else "",
        [table_row(row, language) for row in example.table],
    )


def _write_sources(sources: Sequence[Source], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)  # an unfinished try has left all files
    names = [PurePosixPath(source.path).name for source in sources]
    stems = unique_names([name[: name.lower().rfind(".java")] for name in names])
    for source, stem in zip(sources, stems, strict=True):
        write(folder / f"{stem}.java", source.text)
