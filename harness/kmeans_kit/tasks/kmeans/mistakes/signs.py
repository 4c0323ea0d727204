"""Mistakes that a flaw shows by itself, with no model of a step."""

import numpy as np

from kmeans_kit.tasks.kmeans.checks import EMPTY
from kmeans_kit.tasks.kmeans.judging.attempt import Flaw, Kind
from kmeans_kit.tasks.kmeans.judging.result import as_round
from kmeans_kit.tasks.kmeans.mistakes.catalogue import sign
from kmeans_ref.arguments import Floats


def last_centres(flaw: Flaw) -> Floats:
    moved = flaw.round.after if flaw.round else None
    return as_round(flaw.attempt).before if moved is None else moved


@sign("wrong-k", "start", "method")
def wrong_k(flaw: Flaw, kinds: set[Kind]) -> bool:
    return len(flaw.attempt.rounds[0].before) != flaw.attempt.case.k


@sign("centres-share-array", "start", "method")
def same_start(flaw: Flaw, kinds: set[Kind]) -> bool:
    start = flaw.attempt.rounds[0].before
    return bool(start.any() and (start == start[0]).all())


@sign("centres-share-array", "too-few", "method")
def same_centres(flaw: Flaw, kinds: set[Kind]) -> bool:
    centres = flaw.attempt.returned.centres
    return centres is not None and len(centres) > 1 and bool((centres == centres[0]).all())


@sign("centre-not-updated", "result", "method")
def start_handed_back(flaw: Flaw, kinds: set[Kind]) -> bool:
    attempt, centres = flaw.attempt, flaw.attempt.returned.centres
    start = attempt.rounds[0].before if attempt.rounds else attempt.case.start
    return centres is not None and np.array_equal(centres, start)


@sign("empty-cluster-nan", "stray")
def not_a_number(flaw: Flaw, kinds: set[Kind]) -> bool:
    return bool(np.isnan(last_centres(flaw)).any())


@sign("empty-cluster-origin", "stray")
def at_origin(flaw: Flaw, kinds: set[Kind]) -> bool:
    return not last_centres(flaw).any(axis=1).all()


@sign("empty-cluster-crash", "crash")
def throws_on_empty(flaw: Flaw, kinds: set[Kind]) -> bool:
    failure = flaw.attempt.failure
    return failure is not None and failure.id == "exception" and EMPTY in flaw.edges


@sign("relative-change-at-zero", "crash")
def never_ends_at_zero(flaw: Flaw, kinds: set[Kind]) -> bool:
    failure, round = flaw.attempt.failure, flaw.round
    return bool(failure and failure.id == "endless-loop" and round and not round.inertias[0])


@sign("limit-joined-with-or", "late")
@sign("limit-joined-with-or", "limit")
def both_must_hold(flaw: Flaw, kinds: set[Kind]) -> bool:
    return "late" in kinds and "limit" in kinds


@sign("start-ignored", "start", "method")
@sign("online-update", "online")
@sign("too-few-clusters", "too-few", "method")
@sign("centre-not-updated", "unmoved", "method")
@sign("empty-cluster-far-away", "stray")
@sign("never-stops-early", "late")
@sign("ignores-limit", "limit")
@sign("one-round-short", "short")
@sign("iterations-miscounted", "count", "method")
@sign("converged-misreported", "flag", "method")
@sign("data-modified", "modified", "method")
@sign("state-survives", "state", "method")
def any_other_of_its_kind(flaw: Flaw, kinds: set[Kind]) -> bool:
    return True
