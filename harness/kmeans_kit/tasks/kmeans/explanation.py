"""Turns a diagnosis into Mistakes, each with its smallest input and its place in the code."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from kmeans_kit.judge.failures import failure_mistake
from kmeans_kit.judge.task import Subject
from kmeans_kit.records import Counterexample, Mistake
from kmeans_kit.tasks.kmeans import helpers
from kmeans_kit.tasks.kmeans.bench import Bench, Trial
from kmeans_kit.tasks.kmeans.counterexample import counterexample
from kmeans_kit.tasks.kmeans.diagnosis import MISREPORTS, Diagnosis, Sign
from kmeans_kit.tasks.kmeans.faults import CHECK_OF
from kmeans_kit.tasks.kmeans.smallest import size, smallest
from kmeans_kit.wording import text


@dataclass(frozen=True)
class Explainer:
    subject: Subject
    bench: Bench

    def named(self, diagnosis: Diagnosis, trials: Sequence[Trial]) -> list[Mistake]:
        return [
            self._named(id, diagnosis.signs[id], trials) for id in CHECK_OF if id in diagnosis.signs
        ]

    def _named(self, id: str, sign: Sign, trials: Sequence[Trial]) -> Mistake:
        def shows_it(trial: Trial) -> bool:
            if CHECK_OF[id] in ("points-intact", "fresh-state"):
                return sign(trial)
            about_counts = id in (*MISREPORTS.values(), "never-stops-early")
            seen_in = trial.violation and (about_counts or trial.violation not in MISREPORTS)
            return bool(seen_in) and sign(trial)

        showing = list(filter(shows_it, trials)) or list(filter(sign, trials))
        finished = [trial for trial in showing if not trial.seen.broken]
        trial = min(finished or showing, key=partial(_plainness, CHECK_OF[id]))
        # The fixtures hold a small input for most mistakes. A hidden one must stay hidden.
        if size(trial.case).unwieldy and not trial.case.hidden:
            trial = smallest(self.bench, self.subject.binding.shape, [trial], shows_it)
        return self._mistake(id, trial)

    def failures(self, trials: Sequence[Trial]) -> list[Mistake]:
        """One mistake for each way in which runs did not finish."""
        groups: dict[str, list[Trial]] = {}
        for trial in trials:
            if trial.seen.broken:
                id = trial.seen.failure.id if trial.seen.failure else "malformed-result"
                groups.setdefault(id, []).append(trial)
        return [self._failure(group) for group in groups.values()]

    def _failure(self, trials: list[Trial]) -> Mistake:
        trial = self._smallest(trials)
        example, output = self._example(trial, "")
        if trial.seen.failure:
            failure = trial.seen.failure
            if trial.case.hidden:  # the code could put the input into its exception's message
                failure = replace(failure, message="")
            return failure_mistake("kmeans", failure, example, output)
        # The problem quotes a label or a length, and the code could take those from the input.
        problem = text("kmeans.hidden-fixture") if trial.case.hidden else trial.seen.malformed
        explanation = text("kmeans.malformed-result", problem=problem)
        title = text("kmeans.malformed-result-title")
        return Mistake("malformed-result", "kmeans", title, explanation, None, example, (), output)

    def unexplained(self, trials: Sequence[Trial]) -> Mistake:
        about_clusters = [trial for trial in trials if trial.violation not in MISREPORTS]
        return self._mistake("unexplained", self._smallest(about_clusters or trials))

    def _smallest(self, trials: Sequence[Trial]) -> Trial:
        shown = [trial for trial in trials if not trial.case.hidden]
        if not shown:
            return trials[0]
        kind = _kind(min(shown, key=lambda each: size(each.case)))
        shape = self.subject.binding.shape
        return smallest(self.bench, shape, shown, lambda trial: _kind(trial) == kind)

    def _example(self, trial: Trial, check: str) -> tuple[Counterexample | None, str]:
        if trial.case.hidden:
            return None, ""
        return counterexample(self.bench, self.subject.binding, trial, check), trial.seen.output

    def _mistake(self, id: str, trial: Trial) -> Mistake:
        check = CHECK_OF.get(id, "")
        example, output = self._example(trial, check)
        frames = trial.seen.failure.frames if trial.seen.failure else ()
        place = frames[0] if frames else helpers.locate(self.subject, trial.case, check)
        explanation = text("kmeans.hidden-fixture" if trial.case.hidden else f"kmeans.{id}")
        title = text(f"kmeans.{id}-title")
        return Mistake(id, "kmeans", title, explanation, place, example, (), output)


def _plainness(check: str, trial: Trial) -> tuple[object, ...]:
    """Among the small inputs, those made for this check show its mistakes most plainly."""
    case, its = trial.case, size(trial.case)
    return case.hidden, its.many_points, its.fractions, its.dimensions, case.check != check, its


def _kind(trial: Trial) -> object:
    failure = trial.seen.failure
    if failure:
        return failure.id, failure.what, failure.frames[:1]
    return trial.violation, trial.seen.malformed and trial.seen.malformed.key
