"""The course of a check for code that can be called: which cases it runs, and in which order."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from kmeans_kit.calls import Outcome
from kmeans_kit.java_code import Shape
from kmeans_kit.judge.task import OWN_FIXTURES, Findings, Subject
from kmeans_kit.records import Status
from kmeans_kit.tasks.kmeans.checks import (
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
from kmeans_kit.tasks.kmeans.conclusion import Evidence, conclude, with_shown_run
from kmeans_kit.tasks.kmeans.feedback.findings import Explainer
from kmeans_kit.tasks.kmeans.inputs.case import Case
from kmeans_kit.tasks.kmeans.inputs.suite import Suite, own_cases, shortened, suite, varied
from kmeans_kit.tasks.kmeans.judging.attempt import Flaw
from kmeans_kit.tasks.kmeans.judging.bench import Bench, by_result
from kmeans_kit.tasks.kmeans.judging.helpers import ask_helpers, vouched
from kmeans_kit.tasks.kmeans.judging.judge import Judgement
from kmeans_kit.tasks.kmeans.judging.reference import reference
from kmeans_kit.tasks.kmeans.judging.result import as_round, is_at_rest
from kmeans_kit.tasks.kmeans.judging.state import judge_state


@lru_cache(maxsize=4)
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
    if not shape.start:
        _judge_cluster_count(evidence)

    statuses = evidence.marks().statuses
    halves_right = statuses[ASSIGNMENT] == statuses[UPDATE] == "passed"
    helpers = {} if halves_right else ask_helpers(subject)
    evidence.vouched = vouched(helpers)
    explainer = Explainer(subject, bench, helpers)
    findings = conclude(evidence, explainer)
    if subject.with_replay and all(findings.statuses.get(step) == "passed" for step in CORE):
        findings = with_shown_run(findings, _watched(bench, cases.showcase))
    return _with_own_fixtures(findings, subject, bench, explainer)


def _watched(bench: Bench, cases: list[Case]) -> list[Judgement]:
    return bench.run([varied(case, watched=True) for case in cases])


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
    first, *others = cases.opening
    [probe] = bench.outcomes(others[-1:])
    if probe.failure and probe.failure.id == "out-of-memory":  # too slow to repeat
        evidence.add([by_result(others[-1], probe)])
        return
    if first.shape.limit and not probe.failure:
        # Code that idles up to its limit may still hand back the right result and count.
        [longer] = bench.outcomes([varied(others[-1], limit=100)])
        first = varied(first, watched=True) if longer.work > 2 * probe.work else first
    evidence.add(opening := bench.run([first]))
    evidence.add(more := bench.run(_still_of_use(others, evidence)))
    opening += more
    if all(each.attempt.failure and not each.attempt.rounds for each in opening):
        return
    for stage in (cases.ordinary, cases.edges, cases.large):
        evidence.add(bench.run(_still_of_use(stage, evidence)))
    if not any(each.attempt.failure for each in opening):
        _, flaws, proofs = judge_state(bench, [opening[-1], *reversed(opening)])
        evidence.flaws += flaws
        evidence.proofs += proofs


def _still_of_use(cases: list[Case], evidence: Evidence) -> list[Case]:
    """Code with a wrong step has most of its runs watched, which takes time. So it gets fewer."""
    lost = evidence.marks().charges if evidence.flaws else {}
    wrong_halves = lost.keys() & {ASSIGNMENT, UPDATE}
    never_rests = STOPPING in lost and lost[STOPPING][0].kind != "early"
    if wrong_halves or never_rests:
        basic = (case for case in cases if case.basic)
        # With one centre even wrong assigning comes to rest, which shows the test for the end.
        shown = (c for c in basic if c.k == 1 or BUILDS_ON.get(c.check) not in wrong_halves)
        return list(map(shortened, shown))
    return [case for case in cases if case.is_small or case.check not in lost]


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
