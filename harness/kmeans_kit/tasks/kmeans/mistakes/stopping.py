"""Tests for the end that stop a run too early."""

from collections.abc import Iterator

import numpy as np

from kmeans_kit.tasks.kmeans.judging.rounds import Mask, Round
from kmeans_kit.tasks.kmeans.mistakes.catalogue import stopping

LONGEST_RUN = 120


def resting(round: Round) -> Mask:
    """By centre and coordinate."""
    return np.abs(round.means - round.before) <= max(round.space.noise, 1e-4)


def changed(round: Round) -> Mask:
    """By point."""
    earlier = round.previous.labels if round.previous else -1
    return np.asarray(round.labels != earlier)


@stopping("stops-after-first-round")
def first_comparison(round: Round) -> Iterator[bool]:
    yield True
    yield round.number > 1  # the old and the new labels are one array


@stopping("zero-start-labels")
def zero_start_labels(round: Round) -> Iterator[bool]:
    yield not round.previous and not round.labels.any()


@stopping("changed-flag-overwritten")
def last_decides(round: Round) -> Iterator[bool]:
    yield not changed(round)[-1]
    yield not (changed(round)[-1] if round.previous else round.labels[-1])
    yield bool(resting(round)[-1].all())
    yield bool(resting(round)[-1, -1])


@stopping("stops-on-cluster-sizes")
def same_sizes(round: Round) -> Iterator[bool]:
    yield round.previous is not None and np.array_equal(round.sizes, round.previous.sizes)


@stopping("stops-when-one-rests")
def any_centre_rests(round: Round) -> Iterator[bool]:
    yield bool(resting(round).all(axis=1).any())
    yield bool(resting(round).any())


@stopping("stops-on-a-part")
def one_centre_or_coordinate(round: Round) -> Iterator[bool]:
    rests = resting(round)
    for part in (rests[0], rests[:, 0], rests[:, -1], rests[0, 0], rests[:, :2]):
        yield bool(part.all())


@stopping("stops-on-unsquared-sum")
def unsquared_sum(round: Round) -> Iterator[bool]:
    def total(round: Round, moved: bool) -> float:
        centres = round.means if moved else round.before
        return float(np.linalg.norm(round.space.points - centres[round.labels], axis=1).sum())

    for moved in (False, True):
        yield round.previous is not None and total(round, moved) >= total(round.previous, moved)


@stopping("stops-on-share-moved")
def few_points_changed(round: Round) -> Iterator[bool]:
    share = changed(round).mean()
    for most in (0.01, 0.02, 0.05, 0.1):
        yield from (share < most, share <= most)


@stopping("fixed-cap")
def fixed_cap(round: Round) -> Iterator[bool]:
    yield from (round.number >= cap for cap in range(3, LONGEST_RUN))


@stopping("tolerance-too-large")
def tolerance_too_large(round: Round) -> Iterator[bool]:
    lengths = np.linalg.norm(round.moves, axis=1)
    for move in (lengths.max(), lengths.sum(), np.abs(round.moves).max()):
        for tolerance in (0.01, 0.02, 0.001**0.5, 0.05, 0.1, 0.1**0.5, 0.5, 0.5**0.5, 1):
            yield from (move < tolerance, move <= tolerance)
