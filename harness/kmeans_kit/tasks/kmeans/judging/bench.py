"""Runs cases on the student's code, and again, watched, if the result is not plainly right."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import msgspec
import numpy as np

from kmeans_kit.calls import Call, Outcome, Runner
from kmeans_kit.tasks.kmeans.checks import EMPTY
from kmeans_kit.tasks.kmeans.inputs.case import Case
from kmeans_kit.tasks.kmeans.judging.attempt import Attempt, Kind, rounds_of
from kmeans_kit.tasks.kmeans.judging.judge import Judgement, judge, judge_online
from kmeans_kit.tasks.kmeans.judging.reference import reference, rounds_leading_to, space_of
from kmeans_kit.tasks.kmeans.judging.result import is_at_rest
from kmeans_kit.tasks.kmeans.judging.returned import Returned, read
from kmeans_kit.tasks.kmeans.judging.rounds import Round
from kmeans_kit.tasks.kmeans.steps import find_online_run, find_run, never_subtracts
from kmeans_kit.tasks.kmeans.steps.run import Run

MOST_WATCHED = 20_000  # points times centres
PATIENCE, MOST_WORK = 200, 400_000_000  # for code that is slow, but gets to its end


class Bench:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._is_slow = False
        self._gave_up: set[bool] = set()  # by `is_small`: more work did not help
        self._endings: Counter[tuple[Kind, ...]] = Counter()
        self._pairs_reads: bool | None = None  # None until it is known
        self._like: dict[int, Run] = {}  # by dimensions: it tells where this code keeps its centres

    def run(self, cases: Sequence[Case], for_show: bool = False) -> list[Judgement]:
        """`for_show`: the run will be shown, so it is watched even if it could tell nothing new."""
        outcomes = dict(zip(cases, self.outcomes(cases), strict=True))
        judged = {case: by_result(case, outcome) for case, outcome in outcomes.items()}
        unclear = [case for case in cases if _is_unclear(judged[case])]
        unclear = [case for case in unclear if for_show or not self._is_old_news(judged[case])]
        unclear.sort(key=lambda case: not case.is_irregular)  # these help to read the others
        for case in unclear:
            judged[case] = self._watch(judged[case], self._watching(case, outcomes[case]))
        return [judged[case] for case in cases]

    def outcomes(
        self, cases: Sequence[Case], watch: bool = False, keep_state: bool = False
    ) -> list[Outcome]:
        calls = [_call(case, self._is_slow, watch) for case in cases]
        if keep_state:
            calls[1:] = [msgspec.structs.replace(call, keep_state=True) for call in calls[1:]]
        outcomes = self._runner(calls) if calls else []
        if self._is_slow or watch or keep_state:
            return outcomes
        return [self._with_patience(*pair) for pair in zip(cases, outcomes, strict=True)]

    def by_watching(self, unwatched: Judgement, outcome: Outcome) -> Judgement:
        """A record in which no run can be confirmed is no evidence, and the result must do."""
        case = unwatched.attempt.case
        dimensions = case.points.shape[1]
        like = self._like.get(dimensions) or next(iter(self._like.values()), None)
        run = find_run(outcome.trace, case.points, case.k, like) if outcome.trace else None
        if not run:
            online = find_online_run(outcome.trace)
            if not online or not online.repeats:
                return unwatched
            attempt, flaws, proofs = judge_online(unwatched.attempt, online)
            return Judgement(attempt, flaws + unwatched.flaws, unwatched.proofs + proofs)
        if case.is_irregular:
            self._like.setdefault(dimensions, run)
        return _with_run(unwatched, outcome, run)

    def _watch(self, unwatched: Judgement, call: Call) -> Judgement:
        """The first clear case tells whether the code's distance has a `p - c` in it."""
        case, is_done = unwatched.attempt.case, unwatched.attempt.returned.has_clusters
        if not self._pairs_reads:
            [outcome] = self._runner([call])
            if self._pairs_reads is None and case.is_irregular and is_done:
                self._pairs_reads = never_subtracts(outcome.trace, case.points)
        if self._pairs_reads:
            [outcome] = self._runner([msgspec.structs.replace(call, pairs_reads=True)])
        return self.by_watching(unwatched, outcome)

    def _watching(self, case: Case, unwatched: Outcome) -> Call:
        """The start of an endless run shows all that the rest would."""
        call = _call(case, self._is_slow, watch=True)
        endless = unwatched.failure and _ran_out(unwatched)
        return msgspec.structs.replace(call, budget=case.call.budget // 8) if endless else call

    def _is_old_news(self, judgement: Judgement) -> bool:
        """On the reference's path only the end can be wrong. Two runs of a kind show why."""
        if not judgement.attempt.on_path or judgement.attempt.case.watched:
            return False
        kinds = tuple(flaw.kind for flaw in judgement.flaws)
        self._endings[kinds] += 1
        return self._endings[kinds] > 2

    def _with_patience(self, case: Case, outcome: Outcome) -> Outcome:
        if not _ran_out(outcome) or case.is_small in self._gave_up:
            return outcome
        [again] = self._runner([_call(case, patient=True, watch=False)])
        if again.failure or again.hurried:
            self._gave_up.add(case.is_small)
            return outcome
        self._is_slow = True
        return again


@lru_cache(maxsize=512)  # the worker's side keeps what it has encoded, by identity
def _call(case: Case, patient: bool, watch: bool) -> Call:
    budget = max(case.call.budget, min(case.call.budget * PATIENCE, MOST_WORK) * patient)
    return msgspec.structs.replace(case.call, budget=budget, watch=watch)


def _ran_out(outcome: Outcome) -> bool:
    return outcome.hurried or (outcome.failure is not None and outcome.failure.id == "endless-loop")


def _is_unclear(judgement: Judgement) -> bool:
    attempt = judgement.attempt
    case, failure = attempt.case, attempt.failure
    if len(case.points) * case.k > MOST_WATCHED or (failure and failure.id == "out-of-memory"):
        return False
    hides_empty = case.check == EMPTY and case.basic and attempt.returned.centres is None
    return case.watched or hides_empty or not attempt.looked_right


def by_result(case: Case, outcome: Outcome) -> Judgement:
    modified = "points" in outcome.changed and not case.shape.colours
    if outcome.failure:
        failed = Attempt(case, Returned(), (), None, outcome.failure, modified, outcome.output)
        return judge(failed)
    return _by_value(case, msgspec.msgpack.encode(outcome.value), modified)


@lru_cache(maxsize=1024)  # most of a class hands back the very same numbers
def _by_value(case: Case, value: bytes, modified: bool) -> Judgement:
    returned = read(msgspec.msgpack.decode(value), case.points, case.k)
    rounds = rounds_leading_to(case, returned)
    known = rounds or _first_round(case, returned)
    attempt = Attempt(case, returned, known, modified=modified, on_path=bool(rounds))
    wrong = any(flaw.kind != "modified" for flaw in judge(attempt).flaws)
    ended = returned.converged is not False and (returned.iterations or 0) < case.limit - 1
    right = not wrong and (bool(rounds) or (ended and is_at_rest(attempt)))
    return judge(replace(attempt, looked_right=right))


def _first_round(case: Case, returned: Returned) -> tuple[Round, ...]:
    """With a given start and a limit of 1, the result shows the only round."""
    labels, centres = returned.labels, returned.centres
    single = case.shape.start and case.shape.limit and case.limit == 1
    if not single or labels is None or centres is None or reference(case).is_open:
        return ()
    return (Round(space_of(case), case.start, labels, centres),)


def _with_run(unwatched: Judgement, outcome: Outcome, run: Run) -> Judgement:
    attempt, case = unwatched.attempt, unwatched.attempt.case
    rounds = rounds_of(run, case, broke_off=bool(outcome.failure))
    if not rounds:
        return unwatched
    returned = Returned() if outcome.failure else read(outcome.value, case.points, case.k)
    watched = replace(attempt, returned=returned, rounds=rounds, run=run)
    judgement = judge(replace(watched, failure=outcome.failure, output=outcome.output))
    return unwatched if _may_be_misread(judgement, unwatched) else judgement


def _may_be_misread(watched: Judgement, unwatched: Judgement) -> bool:
    """Whether the record blames a step although the result does not. Other cases will tell."""
    attempt, kinds = unwatched.attempt, {flaw.kind for flaw in watched.flaws}
    if attempt.on_path:
        unseen = attempt.returned.centres is None and not attempt.result_shows_move
        return not kinds.isdisjoint({"start", "assign"} if unseen else {"start", "assign", "move"})
    is_fine = attempt.returned.has_clusters and not unwatched.flaws
    blames = not kinds.isdisjoint({"start", "assign", "move", "unmoved", "early", "result"})
    return is_fine and blames and not (attempt.case.is_irregular and _ends_at_result(watched))


def _ends_at_result(watched: Judgement) -> bool:
    last, returned = watched.attempt.rounds[-1], watched.attempt.returned.centres
    centres = last.before if last.after is None else np.vstack([last.before, last.after])
    return returned is None or bool(last.space.among(returned, centres).all())
