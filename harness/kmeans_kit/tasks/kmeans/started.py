"""Judges the runs of a program that was started, on data of its own."""

from collections.abc import Iterable

import numpy as np

from kmeans_kit.calls import Failure
from kmeans_kit.java_code import Shape
from kmeans_kit.judge.task import Findings
from kmeans_kit.records import Frame
from kmeans_kit.tasks.kmeans.checks import (
    ASSIGNMENT,
    CORE,
    EMPTY,
    INTACT,
    TIES,
    UPDATE,
)
from kmeans_kit.tasks.kmeans.conclusion import Evidence, conclude
from kmeans_kit.tasks.kmeans.feedback.findings import Explainer
from kmeans_kit.tasks.kmeans.inputs.case import NO_LIMIT, Case
from kmeans_kit.tasks.kmeans.judging.attempt import Attempt, Flaw, Proof, rounds_of
from kmeans_kit.tasks.kmeans.judging.judge import Judgement, judge, judge_online
from kmeans_kit.tasks.kmeans.judging.returned import Returned
from kmeans_kit.tasks.kmeans.judging.weights import fits_weighted_distance
from kmeans_kit.tasks.kmeans.steps.online import OnlineRun
from kmeans_kit.tasks.kmeans.steps.run import Run
from kmeans_kit.wording import text

ENDLESS = 20_000  # turns; no limit that a program sets itself is that high
MANY_NUMBERS = 16
PATIENCE = 20  # times the usual budget, to get there


def judge_run(run: Run, failure: Failure | None) -> Judgement:
    """`failure` is one that broke this run off, not one that came after it."""
    shape = Shape(start=False, limit=False, whole_centres=run.whole_centres)
    case = Case(run.points, run.states[0].centres, NO_LIMIT, shape)
    rounds = rounds_of(run, case, broke_off=failure is not None)
    modified = _overwrites_points(run)
    judgement = judge(Attempt(case, Returned(), rounds, run if rounds else None, failure, modified))
    flaws = [
        # Equal points or many dimensions do not explain where an empty cluster's centre went.
        flaw._replace(edges=frozenset([EMPTY])) if flaw.kind == "stray" else flaw
        for flaw in judgement.flaws
        if not _sets_empty_centre_anew(flaw)
    ]
    return judgement._replace(flaws=flaws)


def _overwrites_points(run: Run) -> bool:
    """As centres do that share a point's array. A table with all new rows is other data."""
    first, *later = (run.points if state.points is None else state.points for state in run.states)
    k = len(run.states[0].centres)
    return any(0 < (points != first).any(axis=1).sum() <= k for points in later)


def judge_online_run(run: OnlineRun) -> Judgement:
    # Marked as secret, since it was watched: its proofs earn marks.
    attempt = Attempt(Case(run.points, run.start, secret=True), Returned())
    _, flaws, proofs = judge_online(attempt, run)
    return Judgement(attempt, flaws, [*proofs, Proof(INTACT, attempt)])


def _sets_empty_centre_anew(flaw: Flaw) -> bool:
    """In a range that the program knows and the kit does not, or by starting all over."""
    round = flaw.round
    if not round or round.after is None or not np.isfinite(round.after).all():
        return False
    is_anew = flaw.kind in ("stray", "move") and round.has_empty
    return is_anew and bool(round.strays.any(axis=1).all())


def only_about_empty_cluster(judgement: Judgement) -> bool:
    return all(flaw.kind in ("stray", "crash") and EMPTY in flaw.edges for flaw in judgement.flaws)


def without_other_algorithms(judgements: list[Judgement]) -> list[Judgement]:
    """Some programs compare k-Means with k-medoids or another distance, on other lines."""
    wrong = {_lines(each) for each in judgements if any(map(_is_wrong_step, each.flaws))}
    right = {_lines(each) for each in judgements if any(p.check == UPDATE for p in each.proofs)}
    return (
        [each for each in judgements if _lines(each) not in wrong] if right - wrong else judgements
    )


def _is_wrong_step(flaw: Flaw) -> bool:
    return flaw.kind in ("assign", "move") and flaw.round is not None and not flaw.round.has_empty


def _lines(judgement: Judgement) -> tuple[Frame | None, ...]:
    """Those that measured, and those that made the first move."""
    run = judgement.attempt.run
    return (run.places.distance, next(iter(run.places.values.values()), None)) if run else ()


def _is_unmistakable(attempt: Attempt) -> bool:
    """Whether a loop has measured too many points too often for chance."""
    turns = attempt.run.turns if attempt.run else 0
    passes = sum(state.passes for state in attempt.run.states) if attempt.run else 0
    return min(turns, passes) > 1 and attempt.space.points.size >= MANY_NUMBERS


def evidence_of(judgements: Iterable[Judgement]) -> Evidence:
    """Of the edges, only those can be shown that a run has met."""
    evidence = Evidence({*CORE, INTACT})
    evidence.add(judgements)
    for attempt in evidence.attempts:
        for round in attempt.rounds:
            evidence.showable |= attempt.edges_in(round) & {EMPTY, TIES}
    return evidence


def conclude_runs(judgements: Iterable[Judgement]) -> Findings:
    evidence = evidence_of(judgements)
    misassigned = {flaw.attempt for flaw in evidence.flaws if flaw.kind == "assign"}
    if misassigned and all(map(fits_weighted_distance, misassigned)):
        return Findings({}, review_reason=text("started.weighted"))
    has_right_step = any(proof.check in (ASSIGNMENT, UPDATE) for proof in evidence.proofs)
    if not has_right_step and not any(map(_is_unmistakable, evidence.attempts)):
        # A misread record, another algorithm and a wrong answer of the kit's all look like this.
        return Findings({}, review_reason=text("started.no-right-step"))
    charges = evidence.marks().charges
    if charges.keys() == {UPDATE} and all(map(_ends_in_nan, charges[UPDATE])):
        return Findings({}, review_reason=text("started.always-empty"))
    if charges.keys() & {ASSIGNMENT, UPDATE} and any(map(_has_means_as_points, evidence.attempts)):
        return Findings({}, review_reason=text("started.overwritten"))
    return conclude(evidence, Explainer())


def _has_means_as_points(attempt: Attempt) -> bool:
    """Then the points were read only after the centres had been written over some of them."""
    points = attempt.space.points
    is_long = (np.round(points, 8) != points).any(axis=1)  # in digits, as a mean is
    odd = set(map(tuple, points[is_long].tolist()))
    centres = {tuple(row) for round in attempt.rounds[1:] for row in round.before.tolist()}
    return 0 < len(odd) <= attempt.case.k and bool(odd & centres)


def _ends_in_nan(flaw: Flaw) -> bool:
    """With a cluster empty from the start, a run is too short to be read for certain."""
    round = flaw.round
    return bool(
        round and round.has_empty and round.after is not None and np.isnan(round.after).any()
    )
