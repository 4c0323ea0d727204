"""The points that are written into a started program do to right code what they are made for."""

import numpy as np
import pytest

from kmeans_kit.tasks.kmeans.inputs import provocations
from kmeans_kit.tasks.kmeans.judging.reference import rounds_from
from kmeans_kit.tasks.kmeans.judging.rounds import Space

SIZES = [(count, k) for k in (3, 4, 7) for count in (k + 4, 30, 150)]


def rounds_on(points, k):
    return rounds_from(Space(points), points[:k], 100)


@pytest.mark.parametrize(("count", "k"), SIZES)
def test_a_cluster_is_emptied_in_round_two(count, k):
    first, second, *_ = rounds_on(provocations.emptying(count, k, 2), k)
    assert (first.has_empty, second.has_empty) == (False, True)


@pytest.mark.parametrize(("count", "k"), SIZES)
def test_twins_and_a_tie_are_met(count, k):
    first, *_ = rounds_on(provocations.with_twins_and_tie(count, k, 3), k)
    assert first.choices.has_tie
    assert first.space.has_duplicates


@pytest.mark.parametrize(("count", "k"), SIZES)
def test_one_centre_rests_while_the_run_must_go_on(count, k):
    for points, resting in (
        (provocations.first_centre_rests, 0),
        (provocations.last_centre_rests, -1),
    ):
        first, *_ = rounds_on(points(count, k, 2), k)
        assert not first.moves[resting].any()
        assert not first.may_stop


@pytest.mark.parametrize("k", [2, 3, 7])
@pytest.mark.parametrize("count", [85, 100, 150])
def test_the_chain_takes_over_twenty_rounds_in_whole_numbers(count, k):
    points = np.round(provocations.slow(count, k, 2) * provocations.GRID)
    assert len(rounds_on(points, k)) > 21
