"""What a run is asked to do. What it leaves open is as in the folder's earlier run."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from kmeans_kit.exercise import Exercise
from kmeans_kit.exercise_file import load_exercise
from kmeans_kit.grading import folder
from kmeans_kit.grading.records import MarkedClass
from kmeans_kit.wording import KitError, Language, Text, locale_language, text

SEEDS = range(1_000_000, 2**31)  # far from the seeds that students try with `check`


class GradeRequest(NamedTuple):
    path: Path | None  # None marks again what the folder holds
    out: Path
    exercise: Exercise | Path | None = None
    language: Language | None = None
    worksheet: Path | None = None
    assignment: str | None = None
    seed: int | None = None
    jobs: int | None = None
    fresh: bool = False  # forgets the exercise, the worksheet, and the students that `path` lacks


def settled(request: GradeRequest, earlier: MarkedClass | None) -> tuple[MarkedClass, list[Text]]:
    """The new run's marks, still without students, and a word on what it takes over or changes."""
    notices: list[Text] = []
    marks = MarkedClass(earlier.seed if earlier else secrets.choice(SEEDS), Exercise())
    if earlier and request.fresh:
        marks = replace(marks, entered=earlier.entered, language=earlier.language)
    elif earlier:
        marks = replace(earlier, members=(), rows=(), exercise_is="kept")

    if isinstance(request.exercise, Path):
        file = folder.spelt(request.exercise.resolve())
        marks = replace(marks, exercise=load_exercise(request.exercise), exercise_file=file)
    elif request.exercise:
        marks = replace(marks, exercise=request.exercise, exercise_file="")
    elif earlier:
        notices += _on_earlier_exercise(earlier, request)

    notices += marks.exercise.notices()

    if request.seed is not None:
        if earlier and request.seed != earlier.seed:
            notices.append(text("grade.other-seed", seed=earlier.seed))
        marks = replace(marks, seed=request.seed)
    of_exercise = marks.exercise.language if request.exercise else None
    return replace(
        marks,
        language=request.language or of_exercise or marks.language or locale_language(),
        exercise=_as_stored(marks.exercise),
        title=marks.title or folder.spelt(Path((request.path or request.out).resolve().name)),
        assignment=request.assignment or marks.assignment,
    ), notices


def _on_earlier_exercise(earlier: MarkedClass, request: GradeRequest) -> list[Text]:
    if earlier.exercise_is == "unknown":
        return [text("grade.exercise-unknown")]
    if earlier.exercise_is == "kept" and earlier.exercise == Exercise():
        return []
    if request.fresh:
        return [text("grade.exercise-forgotten")]
    if earlier.exercise_is == "lost":
        raise KitError(text("grade.exercise-needed", out=str(request.out)))
    file = earlier.exercise_file
    with suppress(KitError, OSError):  # the file may have moved: the folder has its own copy
        today = load_exercise(folder.on_disk(Path(), file))
        if _as_stored(today) != earlier.exercise:
            return [text("grade.exercise-changed", file=file)]
    return [text("grade.earlier-exercise", file=file or "exercise.toml")]


def _as_stored(exercise: Exercise) -> Exercise:
    """The first run uses the very copy that later ones will."""
    return msgspec.json.decode(msgspec.json.encode(exercise), type=Exercise)
