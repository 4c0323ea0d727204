"""The course of a check for code that can be called: which cases it runs, and in which order."""

from collections.abc import Iterable

from msgspec.structs import replace

from kmeans_kit.judge.task import OWN_FIXTURES, Findings, Subject
from kmeans_kit.program import Outcome, Shape
from kmeans_kit.records import Status
from kmeans_kit.tasks.kmeans.conclusion import Evidence, conclude
from kmeans_kit.tasks.kmeans.feedback.findings import Explainer
from kmeans_kit.tasks.kmeans.inputs.case import Case
from kmeans_kit.tasks.kmeans.inputs.suite import Suite, own_cases, shortened, suite
from kmeans_kit.tasks.kmeans.judging.attempt import Flaw, Proof
from kmeans_kit.tasks.kmeans.judging.bench import Bench, by_result
from kmeans_kit.tasks.kmeans.judging.checks import (
    ASSIGNMENT,
    BUILDS_ON,
    CORE,
    DIMENSIONS,
    EDGES,
    FRESH,
    INTACT,
    LARGE,
    LIMIT,
    REPORTING,
    STOPPING,
    UPDATE,
)
from kmeans_kit.tasks.kmeans.judging.helpers import ask_helpers, vouched
from kmeans_kit.tasks.kmeans.judging.judge import Judgement
from kmeans_kit.tasks.kmeans.judging.reference import reference
from kmeans_kit.tasks.kmeans.judging.result import as_round, is_at_rest


def prepare(seed: int) -> None:
    """Judges the reference's own results, which most of a class will hand back."""
    for case in suite(seed, Shape()).cases:
        rounds = reference(case).rounds
        last = rounds[-1]
        value = {
            "assignments": last.labels.tolist(),
            "centres": last.means.tolist(),
            "iterations": max(len(rounds), min(2, case.limit)),
            "converged": last.after is None,
        }
        by_result(case, Outcome(value))


def examine(subject: Subject) -> Findings:
    shape = subject.binding.shape
    cases = suite(subject.seed, shape)
    bench = Bench(subject.run)
    evidence = Evidence(_showable(shape))
    _run_cases(bench, cases, evidence)
    _judge_fresh_state(bench, cases, evidence)
    if not shape.start:
        _judge_cluster_count(evidence)

    statuses = evidence.marks().statuses
    halves_right = statuses[ASSIGNMENT] == statuses[UPDATE] == "passed"
    helpers = {} if halves_right else ask_helpers(subject)
    evidence.vouched = vouched(helpers)
    explainer = Explainer(subject, bench, helpers)
    findings = conclude(evidence, explainer)
    return _with_own_fixtures(findings, subject, bench, explainer)


def _showable(shape: Shape) -> set[str]:
    hidden = {
        LIMIT: not shape.limit,
        DIMENSIONS: bool(shape.dimensions),
        LARGE: shape.whole_points or shape.colours,
        INTACT: shape.colours,
    }
    checks = (*CORE, *EDGES, LIMIT, REPORTING, INTACT, FRESH)
    return {check for check in checks if not hidden.get(check)}


def _run_cases(bench: Bench, cases: Suite, evidence: Evidence) -> None:
    """Later stages leave out what can no longer earn or cost anything: watching takes time."""
    evidence.add(bench.run(cases.opening[:1]))
    failure = evidence.attempts[0].failure
    if failure and failure.id == "out-of-memory":  # filling the heap is too slow to repeat
        return
    evidence.add(bench.run(cases.opening[1:]))
    if all(attempt.failure and not attempt.rounds for attempt in evidence.attempts):
        return
    for stage in (cases.ordinary, cases.edges, cases.large):
        lost = evidence.marks().charges if evidence.flaws else {}
        wanted = [
            case for case in stage if BUILDS_ON.get(case.check) not in lost.keys() - {STOPPING}
        ]
        if ASSIGNMENT in lost or UPDATE in lost:  # such a run may never come to rest
            wanted = [shortened(case) for case in wanted if case.is_small or case.watched]
        elif STOPPING in lost:
            wanted = [case for case in wanted if case.is_small or case.check != STOPPING]
        evidence.add(bench.run(wanted))


def _judge_fresh_state(bench: Bench, cases: Suite, evidence: Evidence) -> None:
    """Every other run gets fresh static fields. These share theirs."""
    alone = {each.attempt.case: each for each in evidence.judgements}
    order = [case for case in (*cases.opening, cases.opening[0]) if case in alone]
    order = [case for case in order if not alone[case].attempt.failure]
    if len(order) < 2:
        return
    shared = bench.outcomes(order, keep_state=True)
    fresh = bench.outcomes(order) if evidence.flaws else [None] * len(order)
    judged = [by_result(case, outcome) for case, outcome in zip(order, shared, strict=True)]
    suspect = [
        not judgement.attempt.looked_right and not _same(outcome, before)
        for judgement, outcome, before in zip(judged, shared, fresh, strict=True)
    ]
    if any(suspect):
        watched = bench.outcomes(order, watch=True, keep_state=True)
        known = {flaw.kind for case in order for flaw in alone[case].flaws}
        for unwatched, outcome in zip(judged, watched, strict=True):
            new = [
                flaw
                for flaw in bench.by_watching(unwatched, outcome).flaws
                if flaw.kind not in known
            ]
            if new:
                evidence.flaws.append(Flaw("state", (FRESH,), new[0].attempt))
                return
    evidence.proofs += [Proof(FRESH, alone[case].attempt) for case in order]


def _same(outcome: Outcome, other: Outcome | None) -> bool:
    return other is not None and repr(outcome.value) == repr(other.value)  # NaN equals itself here


def _judge_cluster_count(evidence: Evidence) -> None:
    """One start may be unlucky and leave a cluster empty. With plenty of points, not all are."""
    roomy = [
        attempt
        for attempt in evidence.attempts
        if not attempt.case.is_small and attempt.returned.has_clusters
    ]
    for edges in (frozenset[str](), frozenset([DIMENSIONS])):
        group = [attempt for attempt in roomy if attempt.edges == edges and attempt.case.k > 1]
        if len(group) > 3 and all(
            (as_round(attempt).sizes > 0).sum() < attempt.case.k for attempt in group
        ):
            evidence.flaws.append(Flaw("too-few", (ASSIGNMENT, UPDATE), group[0], None, edges))


def _with_own_fixtures(
    findings: Findings, subject: Subject, bench: Bench, explainer: Explainer
) -> Findings:
    """The teacher's examples must come out right, whatever the reason."""
    statuses = {name: each for name, each in findings.statuses.items() if name != OWN_FIXTURES}
    if not subject.exercise.fixtures or findings.review_reason:
        return replace(findings, statuses=statuses)
    if all(statuses[step] != "passed" for step in CORE):
        waits_for = findings.waits_for | {OWN_FIXTURES: ASSIGNMENT}
        return replace(findings, statuses=statuses | {OWN_FIXTURES: "blocked"}, waits_for=waits_for)
    judged = bench.run(own_cases(subject.exercise.fixtures, subject.binding.shape))
    flaws = [flaw for each in judged for flaw in each.flaws if _spoils_result(flaw)]
    unfinished = _unfinished(judged)
    status: Status = "passed"
    if flaws or (unfinished and statuses[STOPPING] in ("failed", "blocked")):
        status = "failed"
    elif unfinished or not judged:  # an accepted tolerance is too coarse for this data
        status = "not-judged"
    mistakes = findings.mistakes
    if flaws and not mistakes:
        mistakes = (explainer.mistake(OWN_FIXTURES, flaws[:1], []),)
    return replace(findings, statuses=statuses | {OWN_FIXTURES: status}, mistakes=mistakes)


def _spoils_result(flaw: Flaw) -> bool:
    return flaw.kind not in ("count", "flag", "modified", "late") and not flaw.attempt.looked_right


def _unfinished(judged: Iterable[Judgement]) -> list[Case]:
    """The cases on which the code stopped short of the reference."""
    return [
        each.attempt.case
        for each in judged
        if each.attempt.returned.has_clusters
        and not is_at_rest(each.attempt)
        and not as_round(each.attempt).has_empty
        and each.attempt.moves < each.attempt.case.limit - 1
    ]
