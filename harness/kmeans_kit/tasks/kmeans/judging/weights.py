"""Tells a distance that weights the coordinates from one that is wrong.

With weights w, a point p is nearer to its centre c than to o if the sum of
w * ((p - c)² - (p - o)²) is below 0. All points together give linear inequalities in w.
"""

import numpy as np

from kmeans_kit.tasks.kmeans.judging.attempt import Attempt
from kmeans_ref.arguments import Floats

MOST_ROUNDS, MOST_STEPS = 6, 300
STEP_SIZES = 0.5 ** np.arange(12)[:, None]
SPREAD = 1e4  # of the weights, in units of each coordinate's range; 0 would be a forgotten one


def fits_weighted_distance(attempt: Attempt) -> bool:
    """Whether one set of weights explains its labels, and no plainer distance does."""
    rounds = [each for each in attempt.rounds if each.labels_seen][:MOST_ROUNDS]
    if not rounds or any(each.labels.min() < 0 for each in rounds):
        return False
    space = attempt.space
    manhattan = (np.abs(space.points[:, None] - each.before).sum(axis=2) for each in rounds)
    if all((m.argmin(axis=1) == r.labels).all() for m, r in zip(manhattan, rounds, strict=True)):
        return False
    ranges = np.where(space.high > space.low, space.high - space.low, 1)
    gaps = []
    for each in rounds:
        squares = np.square((space.points[:, None] - each.before) / ranges)
        own = squares[np.arange(len(squares)), each.labels]
        gaps.append((own[:, None] - squares).reshape(-1, len(ranges)))
    excess = np.concatenate(gaps)
    if (excess <= 0).all(axis=0).any():  # one coordinate alone decides
        return False
    unit = np.eye(len(ranges))
    limits = np.repeat([0, -1, SPREAD], [len(excess), len(unit), len(unit)])
    return _can_hold(np.vstack([excess, -unit, unit]), limits)


def _can_hold(rows: Floats, limits: Floats) -> bool:
    """Whether some w has rows @ w <= limits. Each step fits the broken ones by least squares."""
    weights = np.ones(rows.shape[1])
    for _ in range(MOST_STEPS):
        over = rows @ weights - limits
        if over.max() < 1e-9:
            return True
        broken = over > 0
        tries = weights - STEP_SIZES * np.linalg.lstsq(rows[broken], over[broken])[0]
        weights = tries[np.square(np.maximum(tries @ rows.T - limits, 0)).sum(axis=1).argmin()]
    return False
