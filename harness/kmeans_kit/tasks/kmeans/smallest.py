"""Picks or makes the smallest input on which the student's code shows a mistake."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from kmeans_kit.judge.shrink import shrink
from kmeans_kit.program import Shape
from kmeans_kit.records import Rows
from kmeans_kit.tasks.kmeans.bench import Bench, Trial
from kmeans_kit.tasks.kmeans.case import Case, is_fair

Table = tuple[tuple[float, ...], ...]
MOST_NUMBERS = 40_000  # in all tries: a fault that needs a large input must not take minutes


class Size(NamedTuple):
    """What makes an input hard to work by hand, the worst first."""

    many_points: bool
    fractions: bool
    dimensions: int
    numbers: int
    magnitude: float

    @property
    def unwieldy(self) -> bool:
        return self.many_points or self.fractions


def size(case: Case) -> Size:
    values = [value for row in (*case.points, *case.start) for value in row]
    fractions = any(value != int(value) for value in values)
    magnitude = sum(map(abs, values))
    return Size(len(case.points) > 6, fractions, len(case.start[0]), len(values), magnitude)


def smallest(
    bench: Bench, shape: Shape, trials: Sequence[Trial], still: Callable[[Trial], bool]
) -> Trial:
    best = min(trials, key=lambda trial: size(trial.case))
    if best.seen.failure and best.seen.failure.id != "exception":
        return best  # each further try would run away again
    found = {best.case: best}
    numbers_left = MOST_NUMBERS

    def still_failing(cases: list[Case]) -> Iterator[Case]:
        nonlocal numbers_left
        numbers_left -= sum(case.array.size for case in cases)
        if numbers_left < 0:
            return
        # An input with a tie or an empty cluster would tempt other mistakes.
        fair = [case for case in cases if best.case.is_open or not case.is_open]
        for trial in bench.run(fair):
            if still(trial):
                found[trial.case] = trial
                yield trial.case

    passes = [_fewer_points, _fewer_centres, _whole_numbers, _smaller_numbers]
    if not shape.dimensions:
        passes.insert(0, _fewer_dimensions)
    return found[shrink(best.case, passes, still_failing)]


def _like(case: Case, points: Rows, start: Rows) -> Iterator[Case]:
    if is_fair(points, start) and (points, start) != (case.points, case.start):
        yield _case(tuple(map(tuple, points)), tuple(map(tuple, start)), case.limit)


@lru_cache(maxsize=512)  # students with one mistake take the same way down
def _case(points: Table, start: Table, limit: int) -> Case:
    return Case(list(map(list, points)), list(map(list, start)), limit)


def _fewer_points(case: Case) -> Iterator[Case]:
    chunk = len(case.points) // 2
    while chunk:
        for at in range(0, len(case.points), chunk):
            yield from _like(case, case.points[:at] + case.points[at + chunk :], case.start)
        chunk //= 2


def _fewer_centres(case: Case) -> Iterator[Case]:
    for at in range(len(case.start)):
        yield from _like(case, case.points, case.start[:at] + case.start[at + 1 :])


def _each_row(case: Case, change: Callable[[list[float]], list[float]]) -> Iterator[Case]:
    return _like(case, list(map(change, case.points)), list(map(change, case.start)))


def _fewer_dimensions(case: Case) -> Iterator[Case]:
    for at in range(len(case.start[0]) if len(case.start[0]) > 1 else 0):
        yield from _each_row(case, partial(_without, at))


def _without(at: int, row: list[float]) -> list[float]:
    return row[:at] + row[at + 1 :]


def _rescaled(case: Case, factor: float, shift: float = 0) -> Iterator[Case]:
    return _each_row(case, lambda row: [float(round((value - shift) * factor)) for value in row])


def _whole_numbers(case: Case) -> Iterator[Case]:
    if size(case).fractions:
        for factor in (1, 2, 3, 5, 10, 100):
            yield from _rescaled(case, factor)
        for parts in (2, 10):  # where the mistake needs fractions
            yield from _each_row(case, partial(_in_parts, parts))
            if all(row == _in_parts(parts, row) for row in (*case.points, *case.start)):
                return


def _in_parts(parts: int, row: list[float]) -> list[float]:
    return [round(value * parts) / parts for value in row]


def _smaller_numbers(case: Case) -> Iterator[Case]:
    lowest = min(value for row in (*case.points, *case.start) for value in row)
    for factor, shift in ((1, lowest), (0.1, 0), (0.5, 0), (0.75, 0)):
        yield from (each for each in _rescaled(case, factor, shift) if size(each) < size(case))
