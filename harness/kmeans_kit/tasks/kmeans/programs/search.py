"""Tries ways to start a program, until one of them reaches a k-Means.

Trying is safe, because the trace tells which one did. Each try also shows what the program wants:
other answers are tried only if it read its input, and other data only if it missed a file.
"""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from kmeans_kit.calls import Call, Launch, Outcome
from kmeans_kit.judge.task import Program
from kmeans_kit.records import Source
from kmeans_kit.tasks.kmeans.programs import data
from kmeans_kit.tasks.kmeans.programs.answers import TYPED, Answers, likely_arguments
from kmeans_kit.tasks.kmeans.programs.data import Data
from kmeans_kit.tasks.kmeans.steps import Run, find_runs
from kmeans_kit.tasks.kmeans.steps.distances import subtractions_of
from kmeans_kit.wording import text

USUAL_K = 3
BUDGET = 3_000_000
MOST_TRIES, MOST_LONG_TRIES = 60, 2
MOST_STAND_INS = 3
MANY_SUBTRACTIONS = 200
IMAGE_NAME = re.compile(r"(?i)\.(jpe?g|png|bmp|gif)$")


class Recipe(NamedTuple):
    """One way to start a program."""

    arguments: Answers
    typed: Answers
    missing: Data | None = None
    shortens: bool = True  # long files that were handed in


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


class Starter:
    def __init__(self, program: Program) -> None:
        self.program = program
        # The teacher's come first, and so win where two have one name.
        self.files = [*program.exercise.start.data, *program.data]
        self.tried: list[TriedLaunch] = []

    def start(
        self, recipe: Recipe, variation: Variation, like: Run | None = None, budget: int = BUDGET
    ) -> TriedLaunch:
        k, seed, distinct = variation
        launch = Launch(
            self.program.main,
            recipe.arguments.with_k(k),
            "".join(f"{line}\n" for line in recipe.typed.with_k(k)),
            {file.path: _content(file, recipe, variation) for file in self.files},
            recipe.missing.content(seed, distinct) if recipe.missing else None,
        )
        call = Call("", {}, budget, seed, launch=launch, watch=True)
        [outcome] = self.program.run([call])
        return TriedLaunch(recipe, variation, call, outcome, find_runs(outcome.trace, like))

    def search(self) -> TriedLaunch | None:
        """The same for every seed of the check, so that a program is always started alike."""
        for trial in self._trials():
            self.tried.append(trial)
            if _fits(trial):
                return trial
            long_tries = sum(each.ran_out or _was_busy(each) for each in self.tried)
            if len(self.tried) == MOST_TRIES or long_tries == MOST_LONG_TRIES:
                break
        return next((trial for trial in self.tried if trial.runs), None)

    def _trials(self) -> Iterator[TriedLaunch]:
        start = self.program.exercise.start
        lines = None if start.input is None else tuple(start.input.splitlines())
        typed = TYPED if lines is None else (Answers(lines),)
        arguments = likely_arguments(self.program.source)
        if start.arguments is not None:
            arguments = [Answers(start.arguments)]
        for each in arguments:
            for answers in typed:
                reads_input = False
                for trial in self._with_data(Recipe(each, answers)):
                    reads_input |= trial.outcome.read_input
                    yield trial
                if not reads_input:
                    break

    def _with_data(self, recipe: Recipe) -> Iterator[TriedLaunch]:
        first = self.start(recipe, Variation())
        yield first
        if not _was_busy(first) and any(_is_long(file) for file in self.read_by(first)):
            yield self.start(recipe._replace(shortens=False), Variation())
        if not first.missed:
            return
        for missing in self._stand_ins(first.missed):
            yield self.start(recipe._replace(missing=missing), Variation())

    def read_by(self, trial: TriedLaunch) -> list[Source]:
        names = {_base_name(path) for path, given in trial.outcome.files.items() if given}
        return [file for file in self.files if _base_name(file.path) in names]

    def _stand_ins(self, missed: list[str]) -> Iterator[Data]:
        """A file that was handed in under another name is likeliest to have the right layout."""
        if any(map(IMAGE_NAME.search, missed)) or self.program.reads_images:
            yield data.IMAGE
        ending = PurePosixPath(_base_name(missed[0])).suffix
        ranked = sorted(
            self.files, key=lambda file: (not file.path.endswith(ending), _is_long(file))
        )
        for file in ranked[:MOST_STAND_INS]:
            lines = file.text.rstrip("\r\n").splitlines()
            lines = data.shortened(lines) if _is_long(file) else lines
            yield Data(text("started.stand-in", file=file.path), tuple(lines))
        yield from map(data.invented, data.LAYOUTS)


def _content(file: Source, recipe: Recipe, variation: Variation) -> bytes:
    lines = file.text.rstrip("\r\n").splitlines()
    if recipe.shortens and _is_long(file):
        lines = data.shortened(lines)
    return data.varied(lines, variation.seed, variation.distinct)


def _is_long(file: Source) -> bool:
    return file.text.count("\n") > data.LONG_FILE


def _base_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2].lower()


def _fits(trial: TriedLaunch) -> bool:
    """Answers in the wrong order give a run too, with a hundred centres or three points."""
    sizes = [(len(run.points), len(run.states[0].centres)) for run in trial.runs]
    return any(1 < k <= count / 2 for count, k in sizes)


def _was_busy(trial: TriedLaunch) -> bool:
    """Whether it got as far as measuring. Other answers or data will seldom make that readable."""
    return trial.subtractions > MANY_SUBTRACTIONS
