"""Runs code that picks its own start, and judges single runs."""

from collections.abc import Sequence

from kmeans_kit.tasks.kmeans.bench import Bench, Trial
from kmeans_kit.tasks.kmeans.case import Case
from kmeans_kit.tasks.kmeans.observation import Observation
from kmeans_kit.tasks.kmeans.own_start.cases import LIMIT, call_of
from kmeans_kit.tasks.kmeans.rules import (
    Violation,
    completed,
    is_settled,
    settled_before_reseed,
    unusable,
)
from kmeans_kit.tasks.kmeans.smallest import size

# Budgets, in clumsy rounds. The second also pays for restarts, or for a fixed number of rounds.
USUAL, GENEROUS = 30, 400


class OwnStartBench(Bench):
    def run(self, cases: Sequence[Case], keep_state: bool = False) -> list[Trial]:
        if keep_state:
            return self._run(cases, GENEROUS, keep_state)
        trials = self._run(cases, USUAL)
        # Code that really never ends would spend the generous budget on every run.
        slow = sorted((trial.case for trial in trials if _ran_out(trial)), key=size)
        again = self._run(slow[:1], GENEROUS)
        if again and not _ran_out(again[0]):
            again += self._run(slow[1:], GENEROUS)
        latest = {trial.case: trial for trial in again}
        return [latest.get(trial.case, trial) for trial in trials]

    def _run(self, cases: Sequence[Case], rounds: int, keep_state: bool = False) -> list[Trial]:
        runs = self._observe(cases, [call_of(case, rounds) for case in cases], keep_state)
        return [Trial(case, seen, _violation(case, seen)) for case, seen in runs]


def _ran_out(trial: Trial) -> bool:
    return trial.seen.failure is not None and trial.seen.failure.id == "endless-loop"


def _violation(case: Case, seen: Observation) -> Violation | None:
    if len(case.start) == 1 and seen.failure and seen.failure.what == "IllegalArgumentException":
        return None  # code may refuse k = 1
    if found := unusable(seen):
        return found
    if case.check == "empty-cluster":
        return None  # right code can cycle on ties and reseeds
    rounds = seen.iterations or 0
    if case.limit < LIMIT:
        if rounds > case.limit + 1:
            return "iterations"
        return "converged" if seen.converged and not at_rest(case, seen) else None
    if not at_rest(case, seen):
        return "clusters"
    if rounds >= case.limit - 1:
        return "iterations"
    return "converged" if seen.converged is False else None


def is_full(trial: Trial) -> bool:
    """Whether the run ended with k clusters that all have points."""
    case, seen, _ = trial
    if unusable(seen):
        return False
    labels, centres = completed(case, seen)
    if len(set(labels.tolist())) < len(case.start):
        return False
    # A centre that lies idle among the points is nearest to some, and yet no cluster.
    return not settled_before_reseed(case, labels, centres)


def at_rest(case: Case, seen: Observation) -> bool:
    labels, centres = completed(case, seen)
    return is_settled(case, labels, centres) or settled_before_reseed(case, labels, centres)
