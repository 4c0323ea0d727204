"""Tells a step that is nearly right from one that is not there, by the size of its error."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from kmeans_kit.tasks.kmeans.checks import ASSIGNMENT, DIMENSIONS, UPDATE
from kmeans_kit.tasks.kmeans.judging.attempt import Attempt
from kmeans_kit.tasks.kmeans.judging.rounds import Round

FEWEST_POINTS = 10  # with fewer, any slip is large
# The share of points at a wrong centre, and of the way to the means that is left after the move.
MOST_ERROR = {ASSIGNMENT: 0.25, UPDATE: 0.9}


def roughly_right(watched: Sequence[Attempt]) -> frozenset[str]:
    """By the first round of the typical run, where the centres have farthest to go."""
    rounds = [attempt.rounds[0] for attempt in watched if attempt.edges <= {DIMENSIONS}]
    rounds = [each for each in rounds if len(each.labels) >= FEWEST_POINTS]
    errors = {
        ASSIGNMENT: [each.choices.wrong.mean() for each in rounds if each.labels_seen],
        UPDATE: [_way_missed(each) for each in rounds if not each.at_mean],
    }
    return frozenset(
        step for step, seen in errors.items() if seen and median(seen) <= MOST_ERROR[step]
    )


def _way_missed(round: Round) -> float:
    if round.after is None or round.after.shape != round.before.shape:
        return 1
    used = round.sizes > 0
    missed, way = ((centres - round.means)[used] for centres in (round.after, round.before))
    return float(np.fmin(np.linalg.norm(missed) / np.linalg.norm(way), 1))
