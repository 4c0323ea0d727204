"""Mistakes in moving the centres to their means."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_kit.tasks.kmeans.judging.rounds import Round
from kmeans_kit.tasks.kmeans.mistakes.assigning import SOME_AXES, distances
from kmeans_kit.tasks.kmeans.mistakes.catalogue import moving
from kmeans_ref.arguments import Floats


def members(round: Round) -> Floats:
    """A row a cluster, with a 1 for each of its points."""
    return np.asarray(round.labels == np.arange(len(round.before))[:, None], dtype=float)


def tally(round: Round, weights: Floats | None = None) -> tuple[Floats, Floats]:
    """Each cluster's sums, and its size."""
    weights = members(round) if weights is None else weights
    return weights @ round.space.points, weights.sum(axis=1, keepdims=True)


def moved_to(round: Round, centres: Any) -> bool:
    """Whether the centres that have points went there. Where that is 0/0, any place will do."""
    if round.after is None or round.after.shape != round.before.shape:
        return False
    off = np.abs(round.after - centres) > round.space.noise + 1e-6 * np.abs(centres)
    lost = np.isnan(round.after) & np.isfinite(centres)
    return not (off | lost)[round.sizes > 0].any()


@moving("centres-share-array", "method")
def centres_share_array(round: Round) -> Iterator[bool]:
    yield round.after is not None and bool((round.after == round.after[0]).all())


@moving("tie-counted-twice", "method")
def tie_counted_twice(round: Round) -> Iterator[bool]:
    nearest = round.choices.least == distances(round).T
    yield moved_to(round, np.divide(*tally(round, nearest * 1.0)))


@moving("centre-never-moves", "method")
def centre_never_moves(round: Round) -> Iterator[bool]:
    for left_out in (0, -1):
        for place in (round.before[left_out], 0):
            centres = round.means.copy()
            centres[left_out] = place
            yield moved_to(round, centres)


@moving("dimension-ignored", "method")
def dimension_ignored(round: Round) -> Iterator[bool]:
    for axes in SOME_AXES:
        for rest in (round.before, np.zeros_like(round.before)):
            centres = rest.copy()
            centres[:, axes] = round.means[:, axes]
            yield moved_to(round, centres)


@moving("duplicates-collapsed", "method")
def duplicates_collapsed(round: Round) -> Iterator[bool]:
    firsts = np.unique(round.space.points, axis=0, return_index=True)[1]
    kept = np.isin(np.arange(len(round.labels)), firsts)
    yield moved_to(round, np.divide(*tally(round, members(round) * kept)))


@moving("point-skipped", "method")
def point_skipped(round: Round) -> Iterator[bool]:
    everyone = members(round)
    counted = everyone.cumsum(axis=1)
    index = np.arange(len(round.labels))
    sizes = round.sizes[:, None]
    for skipped in (index == 0, index == index[-1], counted == 1, counted == sizes):
        sums, fewer = tally(round, everyone * ~skipped)
        yield moved_to(round, sums / fewer)
        yield moved_to(round, sums / sizes)


@moving("wrong-divisor")
def wrong_divisor(round: Round) -> Iterator[bool]:
    sums, sizes = tally(round)
    for divisor in (len(round.labels), len(round.before), sizes + 1, sizes - 1, 1, sums.shape[1]):
        yield moved_to(round, sums / divisor)


@moving("counted-per-coordinate", "method")
def counted_per_coordinate(round: Round) -> Iterator[bool]:
    yield moved_to(round, round.means / round.before.shape[1])


@moving("sum-overwritten", "method")
def sum_overwritten(round: Round) -> Iterator[bool]:
    last = (members(round) * np.arange(1, len(round.labels) + 1)).argmax(axis=1)
    yield moved_to(round, round.space.points[last] / round.sizes[:, None])


@moving("integer-mean")
def integer_mean(round: Round) -> Iterator[bool]:
    yield moved_to(round, np.trunc(round.means))
    yield moved_to(round, np.floor(round.means + 0.5))
    added = np.zeros_like(round.before)
    for point, label in zip(round.space.points, round.labels, strict=True):
        added[label] = np.trunc(added[label] + point)  # Java's `int += double`
    for sums in (added, members(round) @ np.trunc(round.space.points)):
        yield moved_to(round, sums / round.sizes[:, None])
        yield moved_to(round, np.trunc(sums / round.sizes[:, None]))


@moving("mean-rounded")
def mean_rounded(round: Round) -> Iterator[bool]:
    for scale in 10 ** np.arange(1, 7):
        yield moved_to(round, np.floor(round.means * scale + 0.5) / scale)
        yield moved_to(round, np.trunc(round.means * scale) / scale)


@moving("sums-not-reset", "method")
def sums_not_reset(round: Round) -> Iterator[bool]:
    sums, sizes = all_sums, all_sizes = tally(round)
    earlier = round.previous
    while earlier and earlier.before.shape == round.before.shape:
        more_sums, more_sizes = tally(earlier)
        all_sums, all_sizes = all_sums + more_sums, all_sizes + more_sizes
        earlier = earlier.previous
    yield moved_to(round, all_sums / all_sizes)
    yield moved_to(round, all_sums / sizes)
    yield moved_to(round, sums / all_sizes)
    yield moved_to(round, (sums + round.before) / sizes)
    yield moved_to(round, (sums + round.before) / (sizes + 1))


@moving("one-running-sum", "method")
def one_running_sum(round: Round) -> Iterator[bool]:
    sums, sizes = tally(round)
    for running in (sums.cumsum(axis=0), sums.cumsum(axis=1), sums.cumsum().reshape(sums.shape)):
        yield moved_to(round, running / sizes)
    yield moved_to(round, sums.cumsum(axis=0) / sizes.cumsum(axis=0))
    yield moved_to(round, sums / sizes.cumsum(axis=0))
