"""Judges the two halves of each round: assigning and moving."""

from collections.abc import Iterator

import numpy as np

from kmeans_kit.tasks.kmeans.checks import ASSIGNMENT, EMPTY, LARGE, UPDATE
from kmeans_kit.tasks.kmeans.judging.attempt import Attempt, Flaw, Proof
from kmeans_kit.tasks.kmeans.judging.reference import space_of
from kmeans_kit.tasks.kmeans.judging.rounds import Round

FAR = 30  # a search that starts from 1000 fails beyond this, if its distances are squared
MOST_ROUNDS = 25


def judge_steps(attempt: Attempt) -> Iterator[Flaw | Proof]:
    if attempt.run and not _starts_right(attempt):
        yield Flaw("start", (ASSIGNMENT,), attempt, attempt.rounds[0], attempt.edges)
    # Once the points are overwritten, the run is on other data.
    for round in attempt.rounds[: 1 if attempt.modified else MOST_ROUNDS]:
        if attempt.modified and (round.labels < 0).any():  # a changed point was not recognised
            return
        if round.labels_seen:
            yield _assigning(attempt, round)
        if round.after is not None:
            yield from _moving(attempt, round)


def _starts_right(attempt: Attempt) -> bool:
    case, first = attempt.case, attempt.rounds[0]
    if len(first.before) != case.k:
        return False
    scaled = first.space is not space_of(case)
    if not case.shape.start or case.k == 1 or scaled:
        return True
    return bool(first.space.among(case.start, first.before).all())


def _assigning(attempt: Attempt, round: Round) -> Flaw | Proof:
    wrong, least, _ = round.choices
    if not wrong.any():
        return Proof(ASSIGNMENT, attempt, round, attempt.edges_in(round))
    edges = attempt.edges_in(round) - {EMPTY}  # that is the result of assigning, not a cause
    if least[wrong].min() > FAR:
        edges |= {LARGE}
    return Flaw("assign", (ASSIGNMENT,), attempt, round, edges)


def _moving(attempt: Attempt, round: Round) -> Iterator[Flaw | Proof]:
    assert round.after is not None
    edges = attempt.edges_in(round)
    if not round.moves_right:
        suspects = (UPDATE,) if round.labels_seen else (UPDATE, ASSIGNMENT)
        yield Flaw("move", suspects, attempt, round, edges)
        return
    # A crash may have cut the move short, before centres that were at their means anyway.
    crashed = attempt.failure is not None and round is attempt.rounds[-1]
    may_be_cut = crashed and round.space.among(round.before, round.after).any()
    if round.is_mean(round.after) and not may_be_cut:
        yield Proof(UPDATE, attempt, round, edges)
        if not round.labels_seen:  # the means could only come from the right labels
            yield Proof(ASSIGNMENT, attempt, round, edges)
    if round.has_empty and (len(round.strays) or not np.isfinite(round.after).all()):
        yield Flaw("stray", (EMPTY,), attempt, round, edges)
