"""A watched run for the stepper, beside what the reference does from the same start."""

import numpy as np

from kmeans_kit.records import Ending, Replay, Step
from kmeans_kit.tasks.kmeans.inputs.case import NO_LIMIT
from kmeans_kit.tasks.kmeans.judging.attempt import Attempt
from kmeans_kit.tasks.kmeans.judging.ending import may_end, reached_limit
from kmeans_kit.tasks.kmeans.judging.reference import rounds_from

MOST_STEPS = 30
MOST_POINTS = 2000


def replay_of(attempt: Attempt) -> Replay | None:
    if not attempt.run:
        return None
    case, space, start = attempt.case, attempt.space, attempt.rounds[0].before
    if not len(start) <= len(space.points) <= MOST_POINTS:
        return None
    if not (np.isfinite(space.points).all() and np.isfinite(start).all()):
        return None  # a program's own scaling can divide by zero, and the reference refuses that
    limit = min(case.limit if case.shape.limit else NO_LIMIT, MOST_STEPS)
    expected = [
        Step(each.labels.tolist(), each.means.tolist()) for each in rounds_from(space, start, limit)
    ]
    actual = [
        Step(
            each.labels.tolist() if each.labels_seen else None,
            None if each.after is None else each.after.tolist(),
        )
        for each in attempt.rounds[:MOST_STEPS]
    ]
    return Replay(
        space.points.tolist(), start.tolist(), tuple(expected), tuple(actual), _ending(attempt)
    )


def _ending(attempt: Attempt) -> Ending:
    assert attempt.run
    failure = attempt.failure
    if failure and failure.id != "endless-loop":
        return "crash"
    used = sum(state.passes > 0 for state in attempt.run.states)
    if failure or not attempt.run.complete or min(len(attempt.rounds), MOST_STEPS) < used:
        return "goes-on"
    last = attempt.rounds[-1]
    if reached_limit(attempt) and attempt.moves <= attempt.case.limit and not last.unchanged:
        return "limit"
    return "rest" if may_end(attempt) else "early"
