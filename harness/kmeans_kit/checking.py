"""Checks one submission. `check`, `grade`, watch mode and the pytest plugin all come here."""

from collections.abc import Sequence
from contextlib import suppress
from threading import Lock

import msgspec
from msgspec.structs import replace

from kmeans_kit import tasks
from kmeans_kit.course import Course, Examine, mark, refusal, survey
from kmeans_kit.examining import examine_tasks
from kmeans_kit.exercise import Exercise
from kmeans_kit.judge.score import conclude
from kmeans_kit.judge.task import Findings, Task
from kmeans_kit.jvm import Worker, WorkerLost
from kmeans_kit.records import Result, Source, Submission, needs_review
from kmeans_kit.wording import KitError, Text, text

UNFINISHED = text("check.unfinished")

_courses: dict[bytes, Course] = {}  # only the latest
_surveying = Lock()


def prepare(exercise: Exercise, seed: int) -> None:
    """Works out ahead what all submissions share. There is time for it while Java is busy."""
    for name in exercise.tasks:
        tasks.load(name).prepare(seed)


def check_submission(
    submission: Submission,
    exercise: Exercise,
    worker: Worker,
    seed: int = 0,
    attempts: int = 2,
    with_replay: bool = True,
) -> Result:
    """Without `with_replay`, right code's run is not recorded for a page. That is quicker."""
    if not submission.sources:
        files = ", ".join(submission.other_files[:5])
        return needs_review(
            text("check.only-other-files", files=files) if files else text("check.no-java")
        )
    for _ in range(attempts):
        try:
            return _check(submission, exercise, worker, seed, with_replay)
        except WorkerLost:
            continue
    return replace(needs_review(UNFINISHED), sources=submission.sources)


def _check(
    submission: Submission, exercise: Exercise, worker: Worker, seed: int, with_replay: bool
) -> Result:
    chosen = [tasks.load(name) for name in exercise.tasks]
    if not (exercise.solution or exercise.skeleton):
        examined, sources = examine_tasks(chosen, submission, exercise, worker, seed, with_replay)
        return conclude(examined, exercise, sources)
    course = _surveyed(exercise, worker)
    examine = _examiner(course.task, submission, worker, seed)
    further = [task for task in chosen if task is not course.task]
    examined = [(course.task, mark(submission.sources, course, examine))]
    if further:
        examined += examine_tasks(further, submission, exercise, worker, seed)[0]
    return conclude(examined, exercise, submission.sources)


def check_course(exercise: Exercise, worker: Worker) -> tuple[Text, ...]:
    """What counts for nobody, and why. Raises KitError if the teacher's solution fails."""
    return course_of(exercise, worker).notices() if exercise.solution or exercise.skeleton else ()


def course_of(exercise: Exercise, worker: Worker) -> Course:
    with suppress(WorkerLost):
        return _surveyed(exercise, worker)
    try:
        return _surveyed(exercise, worker)
    except WorkerLost:
        raise KitError(text("course.solution-unclear", reason=UNFINISHED)) from None


def _surveyed(exercise: Exercise, worker: Worker) -> Course:
    """Once for a whole class, and with a fixed seed, so that the same checks count in each run."""
    key = msgspec.msgpack.encode(exercise)
    with _surveying:
        if key not in _courses:
            kmeans, solution = tasks.load("kmeans"), Submission(exercise.solution)
            further = [tasks.load(name) for name in exercise.tasks if name != kmeans.name]
            if further and exercise.solution:
                for _, findings in examine_tasks(further, solution, exercise, worker, 0)[0]:
                    if findings.review_reason or findings.mistakes:
                        raise KitError(refusal(findings))
            course = survey(kmeans, exercise, _examiner(kmeans, solution, worker, 0))
            _courses.clear()
            _courses[key] = course
        return _courses[key]


def _examiner(task: Task, submission: Submission, worker: Worker, seed: int) -> Examine:
    """Examines other versions of this submission's code."""

    def examine(sources: Sequence[Source], exercise: Exercise) -> Findings:
        version = replace(submission, sources=tuple(sources))
        [(_, findings)], _ = examine_tasks([task], version, exercise, worker, seed)
        return findings

    return examine
