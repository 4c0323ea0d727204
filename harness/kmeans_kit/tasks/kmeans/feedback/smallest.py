"""Picks or makes the smallest input on which the code shows a flaw."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from kmeans_kit.judge.inputs import PLAIN, Inputs, Simplify, fewer_columns, fewer_rows, plainer
from kmeans_kit.judge.shrink import shrink
from kmeans_kit.tasks.kmeans.checks import CORE, DIMENSIONS
from kmeans_kit.tasks.kmeans.inputs.case import Case, is_fair
from kmeans_kit.tasks.kmeans.inputs.suite import suite
from kmeans_kit.tasks.kmeans.judging.attempt import Flaw
from kmeans_kit.tasks.kmeans.judging.bench import Bench

BY_HAND = 6  # points
TRIES = 60  # each is a watched run
MOST_POINTS = 100  # a flaw that needs more cannot be worked by hand anyway
FEWER_DIMENSIONS = fewer_columns("points", "start")
FEWER_NUMBERS = (fewer_rows("points"), fewer_rows("start"), plainer("points", "start"))


class Size(NamedTuple):
    """What makes an input hard to work by hand, the worst first."""

    many_points: bool
    awkward_numbers: bool
    numbers: int

    @property
    def is_plain(self) -> bool:
        return not (self.many_points or self.awkward_numbers)


def size(case: Case) -> Size:
    values = np.concatenate([case.points, case.start])
    awkward = (values % 1).any() or np.abs(case.points).max() > PLAIN
    return Size(len(case.points) > BY_HAND, bool(awkward), values.size)


def plainest(flaws: Sequence[Flaw]) -> Flaw:
    return min(flaws, key=lambda flaw: size(flaw.attempt.case))


def smallest(flaws: Sequence[Flaw], bench: Bench, shows: Callable[[Flaw], bool]) -> Flaw:
    best = plainest(flaws)
    case, failure = best.attempt.case, best.attempt.failure
    runs_away = failure and failure.id != "exception"
    needs_many_runs = best.kind in ("state", "too-few", "online")
    if runs_away or needs_many_runs or case.hidden:
        return best
    found = {case: best}

    def still_failing(cases: list[Case]) -> Iterator[Case]:
        for each in cases:
            [judgement] = bench.run([each], for_show=True)
            for flaw in judgement.flaws:
                # A new edge would tempt other mistakes.
                alike = flaw.kind == best.kind and flaw.edges <= best.edges | {DIMENSIONS}
                if alike and shows(flaw):
                    found[each] = flaw
                    yield each

    if not best.attempt.run:
        list(still_failing([case]))
    if size(case).is_plain or len(case.points) > MOST_POINTS:
        return found[case]
    passes = FEWER_NUMBERS if case.shape.dimensions else (*FEWER_NUMBERS, FEWER_DIMENSIONS)
    steps: list[Callable[[Case], list[Case]]] = [
        _by_hand,
        *(partial(_simpler, each) for each in passes),
    ]
    return found[shrink(case, steps, still_failing, TRIES)]


@lru_cache(maxsize=64)
def _by_hand(case: Case) -> list[Case]:
    """The small fixtures, which were made to show mistakes. Code with its own start draws twice."""
    if size(case).is_plain or case.check not in ("", *CORE):
        return []
    small = [each for each in suite(0, case.shape).ordinary if size(each).is_plain]
    draws = (0,) if case.shape.start else (1, 2)
    return [replace(each, limit=case.limit, draw=draw) for draw in draws for each in small]


@lru_cache(maxsize=256)  # students with one mistake take the same way down
def _simpler(simpler: Simplify, case: Case) -> list[Case]:
    candidates: Iterator[Inputs] = simpler({"points": case.points, "start": case.start})
    fair = (inputs for inputs in candidates if is_fair(**inputs))
    return [replace(case, **inputs, check="", secret=False) for inputs in fair]
