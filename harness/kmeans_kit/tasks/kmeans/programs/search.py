"""Tries ways to start a program, until one of them reaches a k-Means.

Trying is safe, because the trace tells which one did. Each try shows what the program wants, and
the search goes on from the try that reached the most lines, changing one thing that it used:

    java KMeans                        stops at "How many clusters?"
    java KMeans, typing 3              misses points.csv
    the same, with rows of `5.8,3.1`   NumberFormatException
    the same, with rows of `58,31`     a run
"""

import heapq
import random
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import count, product
from pathlib import PurePosixPath
from typing import NamedTuple

from kmeans_kit.calls import Call, Failure, Launch, Outcome
from kmeans_kit.judge.task import Program
from kmeans_kit.records import Source
from kmeans_kit.tasks.kmeans.programs import data, formats
from kmeans_kit.tasks.kmeans.programs.answers import (
    LIMIT,
    NUMBERS,
    ONE,
    REPEATS,
    TWO,
    K,
    Response,
    likely_answers,
    likely_arguments,
)
from kmeans_kit.tasks.kmeans.programs.data import Data
from kmeans_kit.tasks.kmeans.steps import Run, find_runs
from kmeans_kit.tasks.kmeans.steps.distances import subtractions_of
from kmeans_kit.traces import Site

USUAL_K = 3
USUAL_ROWS, FEW_ROWS = 100, 36
BUDGET = 3_000_000
MOST_TRIES, MOST_TRIES_IN_VAIN, MOST_QUESTIONS = 100, 30, 12
MOST_EFFORT, LEAST_EFFORT = 20_000, 5000  # in subtractions: for all tries, and of a long one
MOST_STAND_INS, MOST_GUESSES = 3, 3
MANY_SUBTRACTIONS = 200
K_MEANS = re.compile(r"(?i)k.?mean")
CLICKS = ((0,), (1,), (2,), (3,), (0, 1), (0, 2), (1, 2), (0, 1, 2))
AT_ONCE = -(10**9)
IMAGE_NAME = re.compile(r"(?i)\.(jpe?g|png|bmp|gif|jfif|tiff?)$")


class Recipe(NamedTuple):
    """One way to start a program."""

    arguments: tuple[Response, ...] = ()
    typed: tuple[tuple[str, Response], ...] = ()  # with the place that asks, in the order of asking
    missing: Data | None = None
    most_rows: int | None = USUAL_ROWS  # that are left of a long file that was handed in
    clicks: tuple[int, ...] = ()
    has_files: bool = True  # else those count as missing

    @property
    def answers(self) -> list[Response]:
        return [*self.arguments, *(answer for _, answer in self.typed)]

    @property
    def has_guess(self) -> bool:
        """A button may do just one round."""
        return bool(self.clicks) or any(each.is_guess for each in self.answers)

    @property
    def sets_k(self) -> bool:
        return any(each.word == K.word for each in self.answers)

    def shortens(self, file: Source) -> bool:
        return self.most_rows is not None and file.text.count("\n") > 2 * self.most_rows

    def with_argument(self, at: int, other: Response) -> "Recipe":
        return self._replace(arguments=(*self.arguments[:at], other, *self.arguments[at + 1 :]))

    def with_typed(self, at: int, other: Response) -> "Recipe":
        """Later questions may now be others, so they are left open."""
        return self._replace(typed=(*self.typed[:at], (self.typed[at][0], other)))


class Variation(NamedTuple):
    k: int = USUAL_K
    seed: int = 0
    distinct: int | None = None  # the rows of each file are copies of so many


class TriedLaunch(NamedTuple):
    recipe: Recipe
    variation: Variation
    call: Call
    outcome: Outcome
    runs: list[Run]

    @property
    def missed(self) -> list[str]:
        return [path for path, given in self.outcome.files.items() if not given]

    @property
    def subtractions(self) -> int:
        return len(subtractions_of(self.outcome.trace)) if self.outcome.trace else 0

    @property
    def ran_out(self) -> bool:
        return self.outcome.failure is not None and self.outcome.failure.id == "endless-loop"

    @property
    def broke(self) -> bool:
        return self.outcome.failure is not None and self.outcome.failure.id == "exception"

    @property
    def is_refused(self) -> bool:
        """It reached something that the kit does not run. Other data will not get it further."""
        failure = self.outcome.failure
        return failure is not None and failure.id in ("unlisted-call", "forbidden-call")

    @property
    def reached(self) -> list[Site]:
        trace = self.outcome.trace
        return [site for site in trace.sites if site.count] if trace else []

    @property
    def progress(self) -> int:
        """How many lines it reached. Those of the k-Means count far more than any others."""
        names = (site.file.rpartition("/")[2] + site.method for site in self.reached)
        return sum(100 if K_MEANS.search(each) else 1 for each in names)

    @property
    def new_question(self) -> Failure | None:
        failure, typed = self.outcome.failure, dict(self.recipe.typed)
        is_new = failure and failure.id == "no-answer" and failure.place not in typed
        return failure if is_new and len(typed) < MOST_QUESTIONS else None


class Starter:
    def __init__(self, program: Program) -> None:
        self.program = program
        teachers = program.exercise.start.data
        taken = {_base_name(file.path) for file in teachers}
        self.files = [*teachers, *(f for f in program.data if _base_name(f.path) not in taken)]
        self.tried: list[TriedLaunch] = []
        self._answers: dict[str, list[Response]] = {}  # by the place that asks
        self._compared: set[str] = set()  # the places at which several were tried

    @cached_property
    def _code(self) -> str:
        return "\n".join(self.program.sources.values())

    def start(
        self, recipe: Recipe, variation: Variation, like: Run | None = None, budget: int = BUDGET
    ) -> TriedLaunch:
        k, seed, distinct = variation
        draw, given = random.Random(seed), self.program.exercise.start.input
        answers = {place: answer.typed(k, draw) for place, answer in recipe.typed}
        launch = Launch(
            main=self.program.main,
            arguments=tuple(each.with_k(k) for each in recipe.arguments),
            input="".join(f"{Response(line).with_k(k)}\n" for line in (given or "").splitlines()),
            answers=answers if given is None else None,
            files={
                file.path: _content(file, recipe, variation)
                for file in self.files
                if recipe.has_files
            },
            clicks=recipe.clicks,
            fallback=recipe.missing.content(seed, distinct) if recipe.missing else None,
        )
        call = Call("", {}, budget, seed, launch=launch, watch=True)
        [outcome] = self.program.run([call])
        return TriedLaunch(recipe, variation, call, outcome, find_runs(outcome.trace, like))

    def search(self) -> TriedLaunch | None:
        """The same for every seed of the check, so that a program is always started alike."""
        first = Recipe(tuple(map(Response, self.program.exercise.start.arguments or ())))
        order, known, effort = count(), {first}, 0
        waiting = [(0, 0, next(order), first)]
        while waiting and effort < MOST_EFFORT and not self._is_stuck():
            _, changes, _, recipe = heapq.heappop(waiting)
            trial = self._answered(recipe)
            if fits(trial):
                return self._with_lists(trial)
            known.add(trial.recipe)
            if trial.ran_out or _was_busy(trial):
                effort += max(LEAST_EFFORT * (1 + trial.ran_out), trial.subtractions)
            for other in self._first_alternatives(trial, known):
                known.add(other)
                heapq.heappush(waiting, (AT_ONCE, changes, next(order), other))
            for others in self._changed(trial):
                for rank, other in enumerate(each for each in others if each not in known):
                    known.add(other)
                    heapq.heappush(waiting, (-trial.progress, changes + rank, next(order), other))
        return next((trial for trial in self.tried if trial.runs), None)

    def _with_lists(self, trial: TriedLaunch) -> TriedLaunch:
        """A question that comes once for each cluster wants different numbers, and enough."""
        if not trial.recipe.sets_k or not any(each.is_guess for _, each in trial.recipe.typed):
            return trial
        failure = self.start(trial.recipe, Variation(k=REPEATS + 1)).outcome.failure
        typed = dict(trial.recipe.typed)
        if not failure or failure.id != "no-answer" or failure.place not in typed:
            return trial
        typed[failure.place] = NUMBERS
        other = self._tried(trial.recipe._replace(typed=tuple(typed.items())))
        return other if fits(other) else trial

    def _is_stuck(self) -> bool:
        progress = [trial.progress for trial in self.tried] or [0]
        in_vain = len(progress) - progress.index(max(progress))
        return len(progress) >= MOST_TRIES or in_vain > MOST_TRIES_IN_VAIN

    def _answered(self, recipe: Recipe) -> TriedLaunch:
        """Gives each new question its likeliest answer, as long as that brings more of a run."""
        trial = self._tried(recipe)
        while (question := trial.new_question) and not (fits(trial) and _has_ended(trial)):
            before = trial.recipe.typed[-1][1] if trial.recipe.typed else None
            answers = likely_answers(question, self.program.sources, before)
            self._answers[question.place] = answers
            typed = (*trial.recipe.typed, (question.place, answers[0]))
            further = self._tried(recipe._replace(typed=typed))
            if _was_busy(trial) and further.subtractions <= trial.subtractions:
                return further if fits(further) else trial
            trial = further
        return trial

    def lighter(self, first: TriedLaunch) -> TriedLaunch | None:
        """The same start with fewer rows, if the program takes that as well."""
        recipe = first.recipe._replace(most_rows=FEW_ROWS)
        if recipe.missing:
            recipe = recipe._replace(missing=recipe.missing.shortened(FEW_ROWS))
        if not recipe.missing and not any(map(recipe.shortens, self.read_by(first))):
            return None
        trial = self.start(recipe, Variation(), first.runs[0])
        return trial if fits(trial) and (first.broke or not trial.broke) else None

    def with_other_guesses(self, first: TriedLaunch) -> Iterator[TriedLaunch]:
        """The start that worked, with 1 or 2 in place of each number that was guessed."""
        recipe, arguments = first.recipe, len(first.recipe.arguments)
        guessed = [at for at, each in enumerate(recipe.answers) if each.is_guess]
        for at, other in product(guessed[:MOST_GUESSES], (ONE, TWO)):
            if at < arguments:
                yield self._answered(recipe.with_argument(at, other))
            else:
                yield self._answered(recipe.with_typed(at - arguments, other))

    def _tried(self, recipe: Recipe) -> TriedLaunch:
        self.tried.append(self.start(recipe, Variation()))
        return self.tried[-1]

    def _first_alternatives(self, trial: TriedLaunch, known: set[Recipe]) -> list[Recipe]:
        """What a failure asks for, and a new guess's rivals: a wrong menu entry leads far too."""
        recipe, failure = trial.recipe, trial.outcome.failure
        others = []
        if failure is None or re.search("NumberFormat|ArrayIndex", failure.what):
            others += [recipe._replace(missing=each) for each in self._mended_tables(trial)[:1]]
        for at, (place, given) in enumerate(recipe.typed):
            if given.is_guess and place not in self._compared and not _was_busy(trial):
                self._compared.add(place)
                others += [recipe.with_typed(at, each) for each in self._answers[place][1:6]]
        if failure and "NumberFormat" in failure.what:  # a word that the code takes for a number
            for at, given in enumerate(recipe.arguments):
                if f'"{given.word}"' in failure.message:
                    number = LIMIT if recipe.sets_k else K
                    others.append(recipe.with_argument(at, number._replace(is_guess=True)))
        return [each for each in others if each not in known]

    def _changed(self, trial: TriedLaunch) -> Iterator[list[Recipe]]:
        """For each thing that this try used, the recipes with another in its place."""
        recipe = trial.recipe
        if not _was_busy(trial) and any(map(recipe.shortens, self.read_by(trial))):
            yield [recipe._replace(most_rows=None)]
        failure = formats.first_failure(trial.outcome)
        is_unreadable = failure is not None and formats.UNREADABLE.search(failure.what)
        if self.read_by(trial) and (is_unreadable or (trial.subtractions and not trial.broke)):
            # A simpler table may be easier to watch than five rows, or a hundred columns.
            simple = Data(next(formats.likely(self._code)))
            yield [recipe._replace(has_files=False, missing=simple)]
        if trial.missed and not (recipe.missing and trial.is_refused):
            yield [recipe._replace(missing=each) for each in self._stand_ins(trial)]
        for at, (place, given) in reversed(list(enumerate(recipe.typed))):
            is_settled = _was_busy(trial) or at < len(recipe.typed) - 1
            if given.word in trial.outcome.files or (is_settled and not given.is_guess):
                continue
            answers = [each for each in self._answers[place] if each != given]
            yield [recipe.with_typed(at, each) for each in answers]
        if "addActionListener" in self._code and not _was_busy(trial):
            yield [recipe._replace(clicks=each) for each in CLICKS]
        is_free = self.program.exercise.start.arguments is None
        if is_free and (recipe.arguments or not _was_busy(trial)):
            likely = likely_arguments(self.program.source, self._code)
            yield [recipe._replace(arguments=each) for each in likely]

    def read_by(self, trial: TriedLaunch) -> list[Source]:
        names = {_base_name(path) for path, given in trial.outcome.files.items() if given}
        return [file for file in self.files if _base_name(file.path) in names]

    def _mended_tables(self, trial: TriedLaunch) -> list[Data]:
        last, failure = trial.recipe.missing, formats.first_failure(trial.outcome)
        if not (trial.missed and last and last.layout and failure):
            return []
        return [Data(each) for each in formats.mended(last.layout, failure, self._code)]

    def _stand_ins(self, trial: TriedLaunch) -> Iterator[Data]:
        """A file that was handed in under another name is likeliest to have the right layout."""
        missed, last = trial.missed, trial.recipe.missing
        yield from self._mended_tables(trial)
        if any(map(IMAGE_NAME.search, missed)) or self.program.reads_images:
            yield Data(is_image=True)
        ending = PurePosixPath(_base_name(missed[0])).suffix
        ranked = sorted(
            self.files, key=lambda file: (not file.path.endswith(ending), _is_long(file))
        )
        for file in ranked[:MOST_STAND_INS] if trial.recipe.has_files else ():
            lines = file.text.rstrip("\r\n").splitlines()
            if _is_long(file):
                yield Data(
                    file=file.path, lines=tuple(data.shortened(lines, USUAL_ROWS)), is_whole=False
                )
            if not _is_long(file) or (last and last.file == file.path and trial.broke):
                yield Data(file=file.path, lines=tuple(lines))
        yield from map(Data, formats.likely(self._code))


def _content(file: Source, recipe: Recipe, variation: Variation) -> bytes:
    lines = file.text.rstrip("\r\n").splitlines()
    if recipe.most_rows and recipe.shortens(file):
        lines = data.shortened(lines, recipe.most_rows)
    return data.varied(lines, variation.seed, variation.distinct)


def _is_long(file: Source) -> bool:
    return Recipe().shortens(file)


def _base_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2].lower()


def fits(trial: TriedLaunch) -> bool:
    """Answers in the wrong order give a run too, with a hundred centres or three points."""
    sizes = [(len(run.points), len(run.states[0].centres)) for run in trial.runs]
    return any(1 < k <= count / 2 for count, k in sizes)


def _has_ended(trial: TriedLaunch) -> bool:
    """Its loop is known only once it has turned."""
    return len(trial.runs[-1].states) > 2 and not trial.runs[-1].broke_off


def _was_busy(trial: TriedLaunch) -> bool:
    """Whether it got as far as measuring. Other answers or data will seldom make that readable."""
    return trial.subtractions > MANY_SUBTRACTIONS
