"""The course of a check for a program that is started: find a way in, vary it, and judge."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import filterfalse

import numpy as np
from msgspec.structs import replace

from kmeans_kit.calls import Call, Failure, Outcome, Runner
from kmeans_kit.judge.failures import unlisted_reason
from kmeans_kit.judge.task import Findings, Program
from kmeans_kit.tasks.kmeans.checks import CORE, EMPTY
from kmeans_kit.tasks.kmeans.judging.judge import Judgement
from kmeans_kit.tasks.kmeans.programs.answers import COUNT, Response
from kmeans_kit.tasks.kmeans.programs.crashes import sure_crash
from kmeans_kit.tasks.kmeans.programs.provoking import (
    ends_at_empty_cluster,
    on_other_points,
    with_extreme_draws,
)
from kmeans_kit.tasks.kmeans.programs.search import (
    BUDGET,
    K_MEANS,
    USUAL_K,
    USUAL_ROWS,
    Starter,
    TriedLaunch,
    Variation,
    fits,
)
from kmeans_kit.tasks.kmeans.programs.telling import how_launched, how_started, why_not_seen
from kmeans_kit.tasks.kmeans.started import (
    ENDLESS,
    PATIENCE,
    conclude_runs,
    judge_online_run,
    judge_run,
    only_about_empty_cluster,
    without_other_algorithms,
)
from kmeans_kit.tasks.kmeans.steps import Run, find_online_run, find_runs
from kmeans_kit.tasks.kmeans.steps.distances import FEWEST_POINTS
from kmeans_kit.wording import Text, text

OTHER_KS = (2, 4, 3, 4, 3, 4)
MANY = 7  # clusters
MANY_POINTS = "100"
FEWEST_VARIATIONS = 4
FINE_GRID = 200  # where the data reaches so far, a mean may be cut to a whole number
MOST_RUNS = 4  # of one start; some programs try a hundred
WORK_PER_LOOK, VISITS_PER_WORK = 20, 80
MOST_WORK = 300_000  # in all; a count, not a time, so that every machine sees the same


def examine_program(program: Program) -> Findings:
    starter = Starter(program)
    first = starter.search()
    if first is None or len(first.runs[0].states) == 1:
        for trial in filter(_runs_k_means, starter.tried):
            if online := find_online_run(trial.outcome.trace):
                return _told(
                    conclude_runs([judge_online_run(online)]), how_launched(starter, trial)
                )
    if first is None and _shows_run_by_reads(starter):
        starter = Starter(replace(program, run=partial(_run_pairing_reads, program.run)))
        first, program = starter.search(), starter.program
    if first is None:
        failures = (trial.outcome.failure for trial in starter.tried if not trial.subtractions)
        unlisted = next((each for each in failures if each and each.id == "unlisted-call"), None)
        reason = unlisted_reason(unlisted) if unlisted else why_not_seen(starter)
        if crash := sure_crash(starter):
            reason = text("started.always-crashes")
            return Findings({}, (crash,), review_reason=reason, surely_wrong=True)
        return Findings({}, review_reason=reason)
    if unused := _passed_by(program, first):
        reason = text("started.other-version", file=unused)
        return _told(Findings({}, review_reason=reason), how_launched(starter, first))
    if _work(first) > MOST_WORK / 4:
        first = starter.lighter(first) or first
    trials = [_with_patience(starter, first), *_varied(starter, first)]
    may_round = program.reads_images or np.abs(first.runs[0].points).max() >= FINE_GRID
    judgements = [each for trial in trials for each in _judged(trial, may_round)]
    if any(len(trial.runs) > 1 for trial in trials):
        judgements = without_other_algorithms(judgements)
    started = how_started(starter, trials)
    if provoked := list(on_other_points(program, trials, judgements)):
        started = text("started.and", first=started, second=text("started.other-points"))
    may_give_up = any(map(ends_at_empty_cluster, provoked))
    provoked = list(filterfalse(ends_at_empty_cluster, provoked))
    if judgements:
        provoked += with_extreme_draws(program, first, judgements[0].attempt)
    findings = conclude_runs(judgements + provoked)
    if findings.review_reason is None and (
        _ends_by_a_guess(first, findings) or _fails_by_a_guess(starter, trials[0], may_round)
    ):
        findings = Findings({}, review_reason=text("started.end-by-guess"))
    passes = not (findings.review_reason or findings.mistakes)
    if passes and not program.exercise.solution and _data_may_hide_a_fault(judgements + provoked):
        findings = Findings({}, review_reason=text("started.own-data-only"))
    if passes and may_give_up and findings.statuses.get(EMPTY) == "not-judged":
        findings = Findings({}, review_reason=text("started.ends-at-empty"))
    return _told(findings, started)


def _data_may_hide_a_fault(judgements: Sequence[Judgement]) -> bool:
    """On one set of points, a cast to `int` may do no harm, and no cluster may become empty."""
    attempts = [each.attempt for each in judgements]
    if len({attempt.space.points.tobytes() for attempt in attempts}) > 1:
        return False
    met_empty = any(round.has_empty for attempt in attempts for round in attempt.rounds)
    has_fractions = (attempts[0].space.points % 1).any()
    return not has_fractions or (attempts[0].case.k > 2 and not met_empty)


def _shows_run_by_reads(starter: Starter) -> bool:
    """For a distance with no `p - c` in it, such as an expanded square."""
    furthest = max(starter.tried, key=lambda trial: trial.progress)
    if not _runs_k_means(furthest):
        return False
    [outcome] = _run_pairing_reads(starter.program.run, [furthest.call])
    return any(len(run.states) > 2 for run in find_runs(outcome.trace))


def _run_pairing_reads(run: Runner, calls: Sequence[Call]) -> list[Outcome]:
    return run([replace(call, pairs_reads=True) for call in calls])


def _told(findings: Findings, started: Text) -> Findings:
    if findings.review_reason:
        reason = text("started.and", first=findings.review_reason, second=started)
        return replace(findings, review_reason=reason)
    return replace(findings, notes=(started, *findings.notes))


def _passed_by(program: Program, trial: TriedLaunch) -> str | None:
    """The k-Means class's file, if the program ran another version of it instead."""
    entry = next(iter(program.sources))
    reached = {site.file for site in trial.reached if site.method != "<clinit>"}
    is_named = K_MEANS.search(entry.rpartition("/")[2]) is not None
    return entry if is_named and entry not in reached else None


def _runs_k_means(trial: TriedLaunch) -> bool:
    """A Kohonen map moves its centres after each point too, and is right to do so."""
    sites = trial.reached
    busy = (site.file + site.method for site in sites if site.count >= FEWEST_POINTS)
    return len({site.file for site in sites}) == 1 or any(map(K_MEANS.search, busy))


def _varied(starter: Starter, first: TriedLaunch) -> Iterator[TriedLaunch]:
    """Other seeds, values of k and data, as long as they show something new."""
    like, spent = first.runs[0], _work(first)
    if len(like.points) == int(COUNT.word) and any(
        each.word == COUNT.word for each in first.recipe.answers
    ):
        # It asks how many points to make. Only many can give a long run.
        typed = tuple((place, _more_points(each)) for place, each in first.recipe.typed)
        arguments = tuple(map(_more_points, first.recipe.arguments))
        trial = starter.start(
            first.recipe._replace(arguments=arguments, typed=typed), first.variation, like
        )
        yield from [trial] if trial.runs else []
    for number, variation in enumerate(_variations(first, starter.program.seed)):
        if spent > MOST_WORK and number >= FEWEST_VARIATIONS:
            return
        trial = starter.start(first.recipe, variation, like)
        spent += _work(trial)
        if trial.runs and not _same_runs(trial, first) and not _fails_for_its_k(trial):
            yield trial


def _more_points(answer: Response) -> Response:
    return answer._replace(word=MANY_POINTS) if answer.word == COUNT.word else answer


def _fails_for_its_k(trial: TriedLaunch) -> bool:
    """A program may have names or colours for a few clusters only. No empty one is to blame."""
    failure = trial.outcome.failure
    if not failure or "IndexOutOfBounds" not in failure.what or not trial.runs[-1].broke_off:
        return False
    # An empty list fails at the index 0.
    return trial.variation.k > USUAL_K and re.match(r"Index [1-9]", failure.message) is not None


def _variations(first: TriedLaunch, seed: int) -> Iterator[Variation]:
    recipe, outcome = first.recipe, first.outcome
    sets_k = recipe.sets_k
    own_k = len(first.runs[0].states[0].centres)
    for number, other_k in enumerate(OTHER_KS):
        draw = 100 * seed + number + 1
        if outcome.files and number % 2 == 0:  # to provoke an empty cluster
            yield Variation(MANY, draw, distinct=(MANY if sets_k else own_k) + 4)
        elif sets_k and number % 2 == 0:
            yield Variation(max(2, min(12, len(first.runs[0].points) // 2)), draw)
        yield Variation(other_k if sets_k else first.variation.k, draw)


def _work(trial: TriedLaunch) -> int:
    """What it took to make and to read its trace, in subtractions."""
    trace = trial.outcome.trace
    if trace is None:
        return 0
    return trial.subtractions + WORK_PER_LOOK * trace.looks + trace.visits // VISITS_PER_WORK


def _same_runs(trial: TriedLaunch, other: TriedLaunch) -> bool:
    ours, theirs = trial.outcome.trace, other.outcome.trace
    return bool(ours and theirs and ours.subtractions == theirs.subtractions)


def _with_patience(starter: Starter, trial: TriedLaunch) -> TriedLaunch:
    """A thousand rounds may use up the budget. Only far more show a loop without end."""
    if not trial.ran_out or trial.runs[-1].turns >= ENDLESS:
        return trial
    again = starter.start(trial.recipe, trial.variation, trial.runs[0], PATIENCE * BUDGET)
    return again if again.runs else trial


def _judged(trial: TriedLaunch, may_round: bool) -> Iterator[Judgement]:
    for run in [*trial.runs[:-1][: MOST_RUNS - 1], trial.runs[-1]]:
        if len(run.states[0].centres) < 2:  # the first step of an elbow plot
            continue
        run = replace(run, whole_centres=run.whole_centres and may_round)
        failure = trial.outcome.failure if run.broke_off else None
        judgement = judge_run(replace(run, complete=run.complete and not run.broke_off), None)
        if failure and _is_the_runs_fault(failure, run, trial, judgement):
            judgement = judge_run(run, failure)
        # Among many equal points, one is easily taken for another.
        if not trial.variation.distinct or only_about_empty_cluster(judgement):
            yield judgement


def _is_the_runs_fault(
    failure: Failure, run: Run, trial: TriedLaunch, judgement: Judgement
) -> bool:
    """A crash may come from the kit's answers or data. Then the steps before it still count."""
    if failure.id == "endless-loop":
        return run.turns >= ENDLESS
    if failure.id != "exception" or re.search("NumberFormat|InputMismatch|IO|File", failure.what):
        return False
    rounds = judgement.attempt.rounds
    if rounds and rounds[-1].has_empty:
        return True
    recipe = trial.recipe
    as_handed_in = not (recipe.missing or trial.variation.distinct or trial.outcome.read_input)
    is_shortened = recipe.most_rows not in (None, USUAL_ROWS)
    return (
        as_handed_in
        and not is_shortened
        and not recipe.clicks
        and not recipe.arguments
        and run.turns > 0
    )


def _fails_by_a_guess(starter: Starter, first: TriedLaunch, may_round: bool) -> bool:
    """Whether a step that is wrong here is right with another number in place of a guessed one."""

    def steps(trial: TriedLaunch, status: str) -> set[str]:
        statuses = conclude_runs(list(_judged(trial, may_round))).statuses
        return {name for name in CORE if statuses.get(name) == status}

    if not any(answer.is_guess for answer in first.recipe.answers):
        return False
    wrong = steps(first, "failed")
    others = filter(fits, starter.with_other_guesses(first))
    return bool(wrong) and any(wrong & steps(other, "passed") for other in others)


def _ends_by_a_guess(first: TriedLaunch, findings: Findings) -> bool:
    """A guessed number may have been taken for a limit or a tolerance, or have chosen a metric."""
    guessed = first.recipe.has_guess
    others = [name for name, status in findings.statuses.items() if status == "failed"]
    ended_early = all(mistake.id != "endless-loop" for mistake in findings.mistakes)
    unmoved = len(first.runs[-1].states) == 1
    by_choice = any(mistake.id == "manhattan-instead" for mistake in findings.mistakes)
    return guessed and (by_choice or (ended_early and (others == ["stopping"] or unmoved)))
