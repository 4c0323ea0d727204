"""What counts as right. docs/fairness.md gives the reasons."""

import math
from itertools import combinations
from typing import Literal

import numpy as np

from kmeans_kit.tasks.kmeans.case import Case
from kmeans_kit.tasks.kmeans.endings import TOLERANCE, agrees, has_centre, misreport, tiny_move
from kmeans_kit.tasks.kmeans.observation import Observation
from kmeans_ref.arguments import Floats, Indices
from kmeans_ref.lloyd import inertia, update

Violation = Literal["failure", "malformed", "not-finite", "clusters", "iterations", "converged"]


def violation(case: Case, seen: Observation, revives: bool = False) -> Violation | None:
    """`revives`: this code is known not to drop a cluster that it leaves in its place."""
    if found := unusable(seen):
        return found
    if case.is_open:
        return _open_violation(case, seen, revives)
    matching = [end for end in case.endings if agrees(seen, end.labels, end.centres, case.noise)]
    return next(iter(misreport(seen, matching)), None) if matching else "clusters"


def unusable(seen: Observation) -> Violation | None:
    if seen.failure:
        return "failure"
    if seen.malformed:
        return "malformed"
    return None if seen.finite else "not-finite"


def _open_violation(case: Case, seen: Observation, revives: bool) -> Violation | None:
    path = case.reference.path
    ended = len(path) <= case.limit and seen.converged is not False
    if ended and agrees(seen, path[-1].labels, path[-1].after, case.noise):
        return None  # most code ends as the reference does

    labels, centres = completed(case, seen)
    low, high = case.array.min(axis=0) - case.noise, case.array.max(axis=0) + case.noise
    outside = [row for row in centres.tolist() if not ((low <= row) & (row <= high)).all()]
    if not all(
        has_centre(case.start, row, case.noise + 1e-6 * math.hypot(*row)) for row in outside
    ):
        return "clusters"

    if seen.iterations is not None:
        cut_short = seen.iterations >= case.limit - 1 and not seen.converged
    elif seen.converged is not None:
        cut_short = not seen.converged
    else:
        cut_short = case.limit < 100
    if cut_short:
        return None  # right code can cycle on ties and reseeds
    # A centre outside the data was not reseeded, so it took part in the last assignment.
    waiting = np.array(outside if revives else []).reshape(-1, centres.shape[1])
    if not is_settled(case, labels, centres, waiting) and not (
        case.reference.has_empty and settled_before_reseed(case, labels, centres)
    ):
        return "clusters"
    return "converged" if seen.converged is False else None


def completed(case: Case, seen: Observation) -> tuple[Indices, Floats]:
    """Labels and centres, each worked out from the other where the code does not show it."""
    if seen.centres is None:
        used, labels = np.unique(seen.assignments or [], return_inverse=True)
        return labels, update(case.array, labels, case.array[: len(used)])
    centres = np.array(seen.centres, dtype=np.float64)
    if seen.assignments is None:
        return case.metric(case.array, centres).argmin(axis=1), centres
    return np.array(seen.assignments), centres


def is_settled(case: Case, labels: Indices, centres: Floats, waiting: Floats | None = None) -> bool:
    """Each point is with its nearest centre and each centre is a mean, as far as a tolerance asks.

    Centres without points are left out, except those in `waiting`.
    """
    points = case.array
    used, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    slack = tiny_move(centres.tolist(), case.extent)
    centres = centres[used]
    total = max(len(points), inertia(points, labels, centres))
    slacks = np.maximum(slack, np.sqrt(TOLERANCE * total / sizes))

    distances = case.metric(points, centres)
    own = distances[np.arange(len(points)), labels]
    lead = distances - own[:, None]
    border = slacks + slacks[labels, None]
    if (lead < -border).any():
        return False
    if waiting is not None and len(waiting):
        nearest_waiting = case.metric(points, waiting).min(axis=1)
        if (nearest_waiting < own - 2 * slacks[labels]).any():
            return False

    drift = np.abs(update(points, labels, centres) - centres).max(axis=1)
    if (lead < -case.noise).any():  # labels from before the last move: the centres are their means
        return bool((drift <= 2 * case.noise).all())
    # Labels from after the last move: points near a border may have just changed sides.
    near = lead <= border
    undecided = near & (near.sum(axis=1) > 1)[:, None]
    return bool((drift <= slacks + (distances * undecided).sum(axis=0) / sizes).all())


def settled_before_reseed(case: Case, labels: Indices, centres: Floats) -> bool:
    """Code that labels the points once more at the end gives some to a centre just reseeded."""
    distances = case.metric(case.array, centres)
    if (distances.argmin(axis=1) != labels).any():
        return False
    for count in range(1, min(len(centres), 3)):
        for reseeded in combinations(range(len(centres)), count):
            others = np.delete(centres, reseeded, axis=0)
            before = np.delete(distances, reseeded, axis=1).argmin(axis=1)
            if np.abs(update(case.array, before, others) - others).max() <= case.noise:
                return True
    return False
