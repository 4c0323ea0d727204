"""Tells a distance that weights the coordinates from one that is wrong.

With weights w, a point p is nearer to its centre c than to o if the sum of
w * ((p - c)² - (p - o)²) is below 0. That is linear in w, so a linear programme finds such weights.
"""

import numpy as np

from kmeans_kit.tasks.kmeans.judging.attempt import Attempt

MOST_ROUNDS = 6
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

    from scipy.optimize import linprog

    found = linprog(np.zeros(len(ranges)), excess, np.zeros(len(excess)), bounds=(1, SPREAD))
    return bool(found.success)
