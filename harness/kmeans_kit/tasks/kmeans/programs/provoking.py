"""Repeats a program's run with points of the kit's, or with extreme draws, to show what is latent.

Writing into a program's tables can upset what it has derived from them, such as a hash or a sum.
So scattered points come first: unless these go well, nothing else is tried. And each later set of
points counts only if it shows no other flaw than the one that it was made for.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from kmeans_kit.judge.task import Program
from kmeans_kit.tasks.kmeans.checks import ASSIGNMENT, DIMENSIONS, EMPTY, STOPPING, TIES, UPDATE
from kmeans_kit.tasks.kmeans.inputs import provocations
from kmeans_kit.tasks.kmeans.inputs.case import is_fair
from kmeans_kit.tasks.kmeans.judging.attempt import Attempt, Flaw, Kind
from kmeans_kit.tasks.kmeans.judging.judge import Judgement
from kmeans_kit.tasks.kmeans.programs.search import TriedLaunch
from kmeans_kit.tasks.kmeans.started import ENDLESS, PATIENCE, evidence_of, judge_run
from kmeans_kit.tasks.kmeans.steps.distances import subtractions_of
from kmeans_kit.tasks.kmeans.steps.finding import first_run_on
from kmeans_kit.tasks.kmeans.steps.rewriting import Tables
from kmeans_kit.tasks.kmeans.steps.run import Run
from kmeans_ref.arguments import Floats

BRIGHTEST = 255
ROOMY = 80  # points
MOST_NUMBERS = 6000  # more would take seconds for each run
DARK = 0.1  # of an image's range: a tolerance of a colour level shows only there
EXTREME_DRAWS = (0.9999, 0.0001)
OFF_BY_ONE = re.compile(r"Index:? (?:-1\b|([1-9]\d*)\D+\1$)")


class Provocation(NamedTuple):
    rows: Callable[[int, int, int], Floats]
    shows: tuple[Kind, ...]  # besides what an empty cluster brings about
    edges: frozenset[str] = frozenset()
    scale: float = 1


SCATTERED = Provocation(provocations.scattered, ("assign", "early"))
EMPTYING = Provocation(provocations.emptying, ())
TWINS = Provocation(provocations.with_twins_and_tie, ("assign", "move", "crash"), frozenset([TIES]))
BRISK = [
    Provocation(provocations.last_centre_rests, ("early",)),
    Provocation(provocations.first_centre_rests, ("early",)),
    Provocation(provocations.one_axis_moves, ("early",)),
]
SLOW = Provocation(provocations.slow, ("crash",))


def on_other_points(
    program: Program, launches: Sequence[TriedLaunch], seen: list[Judgement]
) -> Iterator[Judgement]:
    """`seen` is what the launches have shown on the program's own data."""
    evidence = evidence_of(seen)
    lost = evidence.marks().charges
    moving_right = [each.attempt.run for each in seen if _moves_right(each) and each.attempt.run]
    if UPDATE in lost or not (found := _tables(launches, moving_right)):
        return
    launch, tables = found
    run = partial(_provoked, program, launch, tables)
    control = run(SCATTERED)
    if not control or not _moves_right(control):
        return
    yield control
    wanted = []
    # Two different centres among the points always keep a point each.
    if EMPTY not in lost and len(tables.run.states[0].centres) > 2:
        wanted.append(EMPTYING)
    if ASSIGNMENT not in lost:
        wanted.append(TWINS)
    if STOPPING not in lost and not evidence.has_fixed_rounds:
        wanted += [*BRISK, SLOW]
        wanted += [BRISK[-1]._replace(scale=DARK)] if program.reads_images else []
    yield from filter(None, map(run, wanted))


def _moves_right(judgement: Judgement) -> bool:
    return any(proof.check == UPDATE for proof in judgement.proofs)


def _unfitness(run: Run) -> tuple[bool, bool]:
    """Only three centres can leave one empty, and only many points give a long run."""
    return len(run.states[0].centres) < 3, len(run.points) < ROOMY


def _tables(
    launches: Sequence[TriedLaunch], runs: Sequence[Run]
) -> tuple[TriedLaunch, Tables] | None:
    """Of the fittest run with different start centres and enough points."""
    for run in sorted(runs, key=_unfitness):
        launch = next(each for each in launches if any(run.states is r.states for r in each.runs))
        start = run.states[0].centres
        has_room = 1 < len(start) <= len(run.points) - 4 and run.points.size <= MOST_NUMBERS
        if has_room and np.isfinite(start).all() and is_fair(run.points, start):
            assert launch.outcome.trace
            return launch, Tables(launch.outcome.trace, launch.runs, run)
    return None


def _provoked(
    program: Program, launch: TriedLaunch, tables: Tables, provocation: Provocation
) -> Judgement | None:
    k = len(tables.run.states[0].centres)
    rows = _placed(provocation, tables, k)
    if not is_fair(rows, rows[:k]):
        return None
    call = replace(launch.call, rewrite=tables.rewrite(rows))
    if provocation is SLOW:
        call = replace(call, budget=PATIENCE * call.budget)
    [outcome] = program.run([call])
    run = outcome.trace and first_run_on(outcome.trace, tables.points(rows), tables.run)
    if not run or len(run.states[0].centres) != k:
        return None
    failure = outcome.failure if run.broke_off else None
    if failure and failure.id != "exception" and run.turns < ENDLESS:
        run, failure = replace(run, complete=False), None
    judgement = judge_run(run, failure)
    flaws = [_as_provoked(flaw, provocation) for flaw in judgement.flaws]
    return judgement._replace(flaws=list(filter(None, flaws))) if all(flaws) else None


def _placed(provocation: Provocation, tables: Tables, k: int) -> Floats:
    """In the box of the program's own points, and exact in the type that it has for them."""
    points = tables.run.points
    low, high = points.min(axis=0), points.max(axis=0)
    if provocation is EMPTYING:  # a centre that falls to the origin must have left the points
        low = np.where(high > 0, np.maximum(low, 0), low)
    shares = provocation.rows(len(points), k, points.shape[1])
    if tables.hold_whole_numbers:
        low, high = np.minimum(low, 0), np.maximum(high, BRIGHTEST)
        grain = 1.0
    else:
        grain = 2.0 ** np.ceil(np.log2(np.abs(points).max() or 1) - 20)
    # Sixteenths of the range are whole grains, so that a tie is exact.
    span = (high - low) * provocation.scale / grain
    rows: Floats = np.round(low / grain) + np.round(shares * (span - span % 16))
    return rows * grain


def _as_provoked(flaw: Flaw, provocation: Provocation) -> Flaw | None:
    """None for a flaw that these points were not made to show."""
    met = flaw.edges - flaw.attempt.edges - {TIES}
    ends_there = flaw.kind == "early" and provocation is EMPTYING
    if met == {EMPTY} and (flaw.kind in ("stray", "crash") or ends_there):
        return flaw._replace(edges=met)
    failure = flaw.attempt.failure
    if failure and failure.id == "exception" and not met and provocation in (*BRISK[:2], SLOW):
        return flaw._replace(suspects=(DIMENSIONS,), edges=met)  # on a cluster of one point
    if met or flaw.kind not in provocation.shows:
        return None
    return flaw._replace(edges=provocation.edges)


def ends_at_empty_cluster(judgement: Judgement) -> bool:
    """The program may have given up, or be about to start over. The first run cannot tell."""
    return any(flaw.kind == "early" and EMPTY in flaw.edges for flaw in judgement.flaws)


def with_extreme_draws(program: Program, launch: TriedLaunch, like: Attempt) -> Iterator[Judgement]:
    """An index that is drawn from one too many overruns only now and then."""
    assert launch.outcome.trace
    looks = subtractions_of(launch.outcome.trace)[:, 3]
    before_run = np.count_nonzero(looks < launch.runs[0].first_look) + len(like.space.points)
    for share in EXTREME_DRAWS:
        [outcome] = program.run([replace(launch.call, extreme_draw=share)])
        failure = outcome.failure
        found = OFF_BY_ONE.match(failure.message) if failure else None
        if not found or not outcome.trace or len(subtractions_of(outcome.trace)) > before_run:
            continue
        # A size in the source may be right for the file that the program was written for.
        size = int(found[1] or 0)
        if size and outcome.files and re.search(rf"\b({size}|{size + 1})\b", program.source):
            continue
        attempt = Attempt(like.case, like.returned, failure=failure)
        # The steps are right, and called code meets this where k is n.
        yield Judgement(attempt, [Flaw("crash", (DIMENSIONS,), attempt)], [])
