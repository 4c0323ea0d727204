"""The commands as Python functions. docs/api.md describes them."""

import json
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import Any

from kmeans_kit.checking import check_submission
from kmeans_kit.exercise import Exercise
from kmeans_kit.exercise_file import find_exercise
from kmeans_kit.intake import folder_of, read_submission
from kmeans_kit.jvm import Worker
from kmeans_kit.records import Result
from kmeans_kit.report.json_report import as_data
from kmeans_kit.wording import LANGUAGES, KitError, Language

__all__ = ["KitError", "Result", "Worker", "as_data", "check", "grade"]

AnyPath = str | PathLike[str]


def check(
    path: AnyPath = ".",
    *,
    exercise: AnyPath | Exercise | None = None,
    seed: int = 0,
    worker: Worker | None = None,
) -> Result:
    """Checks a folder, a Java file or an archive. Pass a `worker` to keep one JVM for many."""
    _require_whole_number("seed", seed, 0)
    submission = read_submission(Path(path))
    if not isinstance(exercise, Exercise):
        exercise = exercise_for(Path(path), None if exercise is None else Path(exercise))
    with Worker() if worker is None else nullcontext(worker) as running:
        return check_submission(submission, exercise, running, seed)


def grade(
    path: AnyPath | None,
    out: AnyPath,
    *,
    exercise: AnyPath | None = None,
    worksheet: AnyPath | None = None,
    column: str | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    language: Language | None = None,
    fresh: bool = False,
) -> dict[str, Any]:
    """Marks a class, writes the folder `out`, and returns what its results.json holds."""
    from kmeans_kit.grading import run

    for name, value, least in ("seed", seed, 0), ("jobs", jobs, 1):
        if value is not None:
            _require_whole_number(name, value, least)
    if language not in (None, *LANGUAGES):
        raise ValueError(f"language must be one of {LANGUAGES}, not {language!r}")
    request = run.GradeRequest(
        None if path is None else Path(path),
        Path(out),
        None if exercise is None else Path(exercise),
        language,
        worksheet=None if worksheet is None else Path(worksheet),
        assignment=column,
        seed=seed,
        jobs=jobs,
        fresh=fresh,
    )
    run.grade(request)
    results: dict[str, Any] = json.loads((request.out / "results.json").read_bytes())
    return results


def exercise_for(path: Path, named: Path | None) -> Exercise:
    return find_exercise(folder_of(path), named)


def _require_whole_number(name: str, value: object, least: int) -> None:
    if not isinstance(value, int) or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")
