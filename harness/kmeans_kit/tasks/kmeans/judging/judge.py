"""The one judge of a run, whether it was given its start or picked one, called or started."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kmeans_kit.tasks.kmeans.checks import ASSIGNMENT, INTACT, STOPPING, UPDATE
from kmeans_kit.tasks.kmeans.judging.attempt import Attempt, Flaw, Proof
from kmeans_kit.tasks.kmeans.judging.ending import crash, judge_counts, judge_end, judge_limit
from kmeans_kit.tasks.kmeans.judging.result import judge_against_run, judge_alone
from kmeans_kit.tasks.kmeans.judging.steps import judge_steps
from kmeans_kit.tasks.kmeans.steps.online import OnlineRun


class Judgement(NamedTuple):
    attempt: Attempt
    flaws: list[Flaw]
    proofs: list[Proof]


def judge(attempt: Attempt) -> Judgement:
    with np.errstate(all="ignore"):  # the code's numbers may be NaN or near overflow
        seen = list(_observations(attempt))
    flaws = [each for each in seen if isinstance(each, Flaw)]
    return Judgement(attempt, flaws, [each for each in seen if isinstance(each, Proof)])


def judge_online(attempt: Attempt, run: OnlineRun) -> Judgement:
    """For centres that move after each point, which leave no rounds to judge."""
    seen = {ASSIGNMENT: run.to_nearest, STOPPING: run.rests}
    proofs = [Proof(check, attempt) for check, holds in seen.items() if holds]
    return Judgement(attempt, [Flaw("online", (UPDATE,), attempt, place=run.place)], proofs)


def _observations(attempt: Attempt) -> Iterator[Flaw | Proof]:
    if attempt.modified:
        yield Flaw("modified", (INTACT,), attempt)
    elif attempt.rounds or not attempt.failure:
        yield Proof(INTACT, attempt)
    if not attempt.rounds:
        yield from [crash(attempt)] if attempt.failure else judge_alone(attempt)
        return

    first, last = attempt.rounds[0], attempt.rounds[-1]
    if attempt.on_path and not attempt.run:  # these rounds are the reference's
        checks = (ASSIGNMENT, UPDATE) if attempt.result_shows_move else (ASSIGNMENT,)
        seen: list[Flaw | Proof] = [
            Proof(c, attempt, first, attempt.edges_in(first)) for c in checks
        ]
    else:
        seen = list(judge_steps(attempt))
    yield from seen
    if last.after is not None and not np.isfinite(last.after).all():
        return  # all that follows is the work of that centre
    yield from judge_limit(attempt)

    steps_right = not any(isinstance(each, Flaw) for each in seen)
    if attempt.failure:
        # A wrong step can bring on a crash, or keep a run from coming to rest.
        if steps_right or attempt.idles:
            yield crash(attempt)
    elif attempt.run and not attempt.run.complete:
        yield from judge_alone(attempt) if steps_right else ()
    else:
        ending = [*judge_end(attempt), *judge_counts(attempt)]
        yield from ending
        if attempt.run and steps_right and not any(isinstance(each, Flaw) for each in ending):
            yield from judge_against_run(attempt)
