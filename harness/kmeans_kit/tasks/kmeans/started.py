"""Judges the runs of a program that was started, on data of its own."""

from collections.abc import Iterable

from kmeans_kit.judge.task import Findings
from kmeans_kit.program import Failure, Shape
from kmeans_kit.tasks.kmeans.conclusion import Evidence, conclude
from kmeans_kit.tasks.kmeans.feedback.findings import Explainer
from kmeans_kit.tasks.kmeans.inputs.case import NO_LIMIT, Case
from kmeans_kit.tasks.kmeans.judging.attempt import Attempt, rounds_of
from kmeans_kit.tasks.kmeans.judging.checks import CORE, EMPTY
from kmeans_kit.tasks.kmeans.judging.judge import Judgement, judge
from kmeans_kit.tasks.kmeans.judging.returned import Returned
from kmeans_kit.tasks.kmeans.steps.run import Run


def judge_run(run: Run, failure: Failure | None) -> Judgement:
    """`failure` is one that broke this run off, not one that came after it."""
    shape = Shape(start=False, limit=False, whole_centres=run.whole_centres)
    case = Case(run.points, run.states[0].centres, NO_LIMIT, shape)
    rounds = rounds_of(run, case, broke_off=failure is not None)
    return judge(Attempt(case, Returned(), rounds, run if rounds else None, failure))


def conclude_runs(judgements: Iterable[Judgement]) -> Findings:
    """The kit did not choose the inputs, so of the edges only an empty cluster can be shown."""
    evidence = Evidence(set(CORE))
    evidence.add(judgements)
    if any(round.has_empty for attempt in evidence.attempts for round in attempt.rounds):
        evidence.showable.add(EMPTY)
    return conclude(evidence, Explainer())
