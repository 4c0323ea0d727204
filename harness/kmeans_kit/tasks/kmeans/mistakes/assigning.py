"""Mistakes in finding a point's nearest centre."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_kit.tasks.kmeans.judging.rounds import Round
from kmeans_kit.tasks.kmeans.mistakes.catalogue import assigning
from kmeans_ref.arguments import Floats

SOME_AXES = (slice(2), slice(1), slice(1, None), slice(-1), slice(-1, None), slice(1, 2))


def differences(round: Round) -> Floats:
    """By point, centre and coordinate."""
    return round.space.points[:, None] - round.before


def distances(round: Round) -> Floats:
    return round.space.distances(round.before)


def chose_by(round: Round, scores: Floats) -> bool:
    """Whether each point went to a centre with the lowest score. NaN never wins."""
    scores = np.fmin(scores, np.inf)
    least, chosen = scores.min(axis=1), scores[np.arange(len(scores)), round.labels]
    return bool((chosen <= least + 1e-6 * np.abs(least)).all())


def gave(round: Round, labels: Any) -> bool:
    return bool((round.labels == labels).all())


@assigning("distance-not-reset", "method")
def first_always_wins(round: Round) -> Iterator[bool]:
    yield gave(round, 0)


@assigning("point-skipped", "method")
def point_skipped(round: Round) -> Iterator[bool]:
    yield not round.choices.wrong[1:].any()
    yield not round.choices.wrong[:-1].any()


@assigning("signed-distance", "distance")
def signed_distance(round: Round) -> Iterator[bool]:
    total = differences(round).sum(axis=2)
    for signed in (total, -total):
        root = np.sqrt(signed)
        yield chose_by(round, signed)
        yield chose_by(round, root)
        # A minimum that starts as the first distance stays NaN.
        yield gave(round, np.where(signed[:, 0] < 0, 0, np.fmin(root, np.inf).argmin(axis=1)))


@assigning("squared-after-summing", "distance")
def squared_after_summing(round: Round) -> Iterator[bool]:
    yield chose_by(round, np.abs(differences(round).sum(axis=2)))


@assigning("manhattan-instead", "distance")
def manhattan(round: Round) -> Iterator[bool]:
    yield chose_by(round, np.abs(differences(round)).sum(axis=2))


@assigning("dimension-ignored", "distance")
def dimension_ignored(round: Round) -> Iterator[bool]:
    squares = np.square(differences(round))
    for axes in SOME_AXES:
        yield chose_by(round, squares[:, :, axes].sum(axis=2))


@assigning("integer-distance", "distance")
def integer_distance(round: Round) -> Iterator[bool]:
    terms, exact = differences(round), distances(round)
    for scores in (
        np.floor(exact),
        np.floor(exact + 0.5),
        np.floor(exact * exact + 1e-9),
        np.floor(np.square(terms)).sum(axis=2),
        np.square(np.trunc(terms)).sum(axis=2),
    ):
        # Such scores often tie, so the first or the last of equals must win each time.
        yield gave(round, scores.argmin(axis=1))
        yield gave(round, len(round.before) - 1 - scores[:, ::-1].argmin(axis=1))


@assigning("farthest-centre")
def farthest_centre(round: Round) -> Iterator[bool]:
    yield chose_by(round, -distances(round))


@assigning("minimum-not-updated")
def minimum_not_updated(round: Round) -> Iterator[bool]:
    table = distances(round)
    yield gave(round, len(round.before) - 1)
    yield gave(round, ((table < table[:, :1]) * np.arange(len(round.before))).max(axis=1))


@assigning("compared-with-neighbour")
def compared_with_neighbour(round: Round) -> Iterator[bool]:
    nearer = np.diff(distances(round), axis=1, prepend=0) < 0
    yield gave(round, (nearer * np.arange(len(round.before))).max(axis=1))


@assigning("centre-not-searched", "method")
def centre_not_searched(round: Round) -> Iterator[bool]:
    for left_out in (0, -1):
        table = distances(round)
        table[:, left_out] = np.inf
        yield chose_by(round, table)


@assigning("best-index-kept", "method")
def best_index_kept(round: Round) -> Iterator[bool]:
    """The minimum starts as the first distance, but the index does not start as 0."""
    nearest = distances(round).argmin(axis=1)
    yield bool(
        (round.labels[1:] == np.where(nearest[1:] == 0, round.labels[:-1], nearest[1:])).all()
    )


@assigning("zero-as-no-minimum")
def zero_as_no_minimum(round: Round) -> Iterator[bool]:
    table = distances(round)
    on_a_centre = table[:, :-1] == 0
    # The search forgets all up to a centre that lies on the point.
    forgotten = np.cumsum(on_a_centre[:, ::-1], axis=1)[:, ::-1] > 0
    table[:, :-1][forgotten] = np.inf
    yield chose_by(round, table)


@assigning("small-sentinel", "method")
def small_sentinel(round: Round) -> Iterator[bool]:
    wrong, least, _ = round.choices
    yield bool((least[wrong] > 9.9).all())


@assigning("minimum-not-reset", "method")
def minimum_not_reset(round: Round) -> Iterator[bool]:
    least, labels = round.choices.least, round.labels
    record = least < np.minimum.accumulate([np.inf, *least[:-1]])
    earlier = round.previous.labels if round.previous else labels
    for fallback in (0, -1, np.roll(labels, 1), earlier):
        yield bool(np.where(record, ~round.choices.wrong, labels == fallback).all())


@assigning("online-update", "method")
def online_update(round: Round) -> Iterator[bool]:
    """Each point pulls its centre at once. The old centre counts as a point, or does not."""
    for weight in (0, 1):
        centres, counts, labels = round.before.copy(), [weight] * len(round.before), []
        for point in round.space.points:
            label = int(np.square(centres - point).sum(axis=1).argmin())
            counts[label] += 1
            centres[label] += (point - centres[label]) / counts[label]
            labels.append(label)
        yield gave(round, labels)
