"""Learns from the teacher's solution and the skeleton which checks count."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from kmeans_kit.course.gaps import Versions
from kmeans_kit.course.methods import MemberName, filled, methods, unchanged
from kmeans_kit.course.windows import stand_in
from kmeans_kit.exercise import Exercise
from kmeans_kit.intake.java_text import top_level_types
from kmeans_kit.judge.task import ROUGH, Findings, Task
from kmeans_kit.records import Source
from kmeans_kit.tasks.kmeans.checks import STOPPING
from kmeans_kit.wording import KitError, Text, text

Examine = Callable[[Sequence[Source], Exercise], Findings]
FAILING = ("failed", "blocked")


class Course(Struct, frozen=True):
    task: Task
    exercise: Exercise  # with stand-ins for the skeleton's windows
    checks: tuple[str, ...]  # all that apply
    gaps: dict[str, frozenset[MemberName]] = {}  # by step; a step that is left out is given
    given: frozenset[str] = frozenset()  # checks that the skeleton's own code passes
    excused: frozenset[str] = frozenset()  # checks that the solution does not pass
    unseen: frozenset[str] = frozenset()  # and those that its design does not show
    started: tuple[Text, ...] = ()  # how the solution was run

    @property
    def all_gaps(self) -> frozenset[MemberName]:
        return frozenset().union(*self.gaps.values())

    def summary(self) -> list[Text]:
        """All that was understood, for the teacher to confirm."""
        windows = [text("course.window", name=each.path) for each in self.exercise.stand_ins]
        gaps = [
            text("course.gap", step=step, methods=_listed(sorted(each.method for each in names)))
            for step, names in self.gaps.items()
        ]
        counts = text("course.counts", checks=_listed(self.counting))
        return [text("course.passes"), *self.started, *windows, *gaps, counts, *self.notices()]

    @property
    def counting(self) -> list[str]:
        left_out = self.given | self.excused | self.unseen
        rough = [ROUGH + step for step in self.only_step]
        return [*rough, *(name for name in self.checks if name not in left_out)]

    @property
    def only_step(self) -> set[str]:
        """The step that is all the work, if it can be nearly right. A slip must not cost all."""
        return self.gaps.keys() - {STOPPING} if len(self.gaps) == 1 else set()

    def notices(self) -> tuple[Text, ...]:
        """For the teacher, and for each student."""
        return tuple(
            text(key, checks=_listed(each for each in self.checks if each in checks))
            for key, checks in (("course.given", self.given), ("course.excused", self.excused))
            if checks
        )


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def survey(task: Task, exercise: Exercise, examine: Examine) -> Course:
    """Raises KitError unless the solution passes the core checks."""
    exercise = replace(exercise, stand_ins=(*exercise.stand_ins, *_windows(exercise)))
    course = Course(task, exercise, tuple(task.all_blocked(exercise)))
    model = None
    if exercise.solution:
        model = examine(without_stood_in(exercise.solution, exercise), exercise)
        excused = {name for name, status in model.statuses.items() if status in FAILING}
        if model.review_reason or excused.intersection(task.steps):
            raise KitError(refusal(model))
        exercise = replace(exercise, start=replace(exercise.start, proven_call=model.guessed_call))
        course = replace(course, exercise=exercise)
        unseen = frozenset(c for c in course.checks if model.statuses.get(c) == "not-judged")
        course = replace(course, excused=frozenset(excused), unseen=unseen, started=model.notes[:1])
    if not exercise.skeleton:
        return course
    untouched = examine(without_stood_in(exercise.skeleton, exercise), exercise)
    given = {name for name, status in untouched.statuses.items() if status == "passed"}
    course = replace(course, given=frozenset(given))
    if model:
        course = with_gaps_of(exercise.solution, model, course, examine)
        if not course.gaps:
            raise KitError(text("course.no-gaps"))
    return course


def with_gaps_of(
    solved: Sequence[Source], findings: Findings, course: Course, examine: Examine
) -> Course:
    """What is left to do and what is given, going by this code and what was seen of it."""
    task, exercise = course.task, course.exercise

    def with_open_gap(gap: MemberName) -> Findings:
        opened = filled(solved, [gap], exercise.skeleton)
        return examine(without_stood_in(opened, exercise), exercise)

    versions = Versions(solved, exercise.skeleton, findings)
    gaps = versions.gaps_by_step(task, with_open_gap)
    if not gaps:
        return course
    given = {name for name in course.checks if task.step_of(name) in task.steps.keys() - gaps}
    given |= course.given | versions.given_refinements(gaps)
    given = {name for name in given - gaps.keys() if findings.statuses.get(name) == "passed"}
    return replace(course, gaps=gaps, given=frozenset(given))


def refusal(model: Findings) -> Text:
    """Why no submission is marked."""
    if model.review_reason and not model.mistakes:
        return text("course.solution-unclear", reason=model.review_reason)
    mistake = model.mistakes[0]
    place = f" ({mistake.place.file}:{mistake.place.line})" if mistake.place else ""
    values = {"title": mistake.title, "place": place, "explanation": mistake.explanation}
    return text("course.solution-fails", started=(*model.notes, "")[0], **values)


def without_stood_in(sources: Sequence[Source], exercise: Exercise) -> list[Source]:
    """A window that has a stand-in must not be started, nor be taken for the solution."""
    replaced = {name for each in exercise.stand_ins for name in top_level_types(each.text)}
    return [each for each in sources if not _declares_only(each, replaced)]


def _declares_only(source: Source, names: set[str]) -> bool:
    declared = top_level_types(source.text)
    return bool(declared) and declared <= names


def _windows(exercise: Exercise) -> list[Source]:
    """Never one in which students have something to write."""
    program = exercise.solution or exercise.skeleton
    same = unchanged(methods(program), methods(exercise.skeleton or program))
    whole = [each for each in without_stood_in(program, exercise) if methods([each]).keys() <= same]
    return [found for each in whole if (found := stand_in(each, program))]
