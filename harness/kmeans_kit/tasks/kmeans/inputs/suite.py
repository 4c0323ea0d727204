"""The cases that a submission runs: the fixtures, the lessons' examples, and the teacher's own."""

import csv
import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from msgspec import msgpack

from kmeans_kit.exercise import OwnFixture
from kmeans_kit.java_code import Shape
from kmeans_kit.judge.task import OWN_FIXTURES
from kmeans_kit.records import Rows
from kmeans_kit.tasks.kmeans.checks import CORE, DIMENSIONS, LARGE, LIMIT, STOPPING, TIES
from kmeans_kit.tasks.kmeans.inputs.case import Case, is_fair
from kmeans_kit.tasks.kmeans.inputs.generated import for_own_start, large_cases
from kmeans_ref import examples
from kmeans_ref.arguments import Floats

FOLDER = Path(__file__).parent / "fixtures"
EXAMPLES = {
    "line": DIMENSIONS,
    "rectangle": STOPPING,
    "exact-tie": TIES,
    "plant-growth": DIMENSIONS,
    "commuters": "update",
    "iris": DIMENSIONS,
}
OPENING = ("irregular-3", "irregular-2", "two-groups")  # if none of these runs, nothing will
SECRET = ("irregular-2", "irregular-3", "irregular-4", "irregular-limit-1", "irregular-limit-2")
SHOWCASE = "commuters"  # the run that a right solution gets to step through
SHORT = 12  # rounds
DARKEST = 40  # of colours, so that a centre that turns black has left them


class Suite(NamedTuple):
    """In the order in which they are run."""

    opening: list[Case]
    ordinary: list[Case]
    edges: list[Case]
    large: list[Case]

    @property
    def showcase(self) -> list[Case]:
        return [case for case in self.large if case.name == SHOWCASE]

    @property
    def cases(self) -> list[Case]:
        return [case for stage in self for case in stage]


@lru_cache(maxsize=8)
def suite(seed: int, shape: Shape) -> Suite:
    chance = random.Random(seed)
    cases = [_disguised(case, chance) if case.name in SECRET else case for case in _public()]
    if not (shape.start and shape.limit):
        # Only a watched run shows whether such code's steps and counts are right.
        cases = [replace(case, watched=case.secret) for case in cases]
    if not shape.start:
        cases += for_own_start()
        cases = [replace(case, draw=number) for number, case in enumerate(cases)]
    cases = fitted(cases, shape)
    opening = [case for name in OPENING for case in cases if case.name == name]
    small = [case for case in cases if case.is_small and case not in opening]
    ordinary = [case for case in small if case.check in (*CORE, LIMIT)]
    edges = [case for case in small if case not in ordinary]
    return Suite(opening, ordinary, edges, [case for case in cases if not case.is_small])


@lru_cache(maxsize=1)
def _public() -> list[Case]:
    cases = [case for path in sorted(FOLDER.glob("*.csv")) for case in _read(path)]
    for name, check in EXAMPLES.items():
        example = examples.load(name)
        assert example.start is not None
        cases.append(Case(example.points, example.start, name=name, check=check))
    return cases + large_cases()


def _read(path: Path) -> Iterator[Case]:
    found: list[tuple[list[str], dict[str, Rows]]] = []
    lines = (line for line in path.read_text("utf-8").splitlines() if line and line[0] != "#")
    for role, *cells in csv.reader(lines):
        if role == "case":
            found.append((cells, {"point": [], "start": []}))
        else:
            found[-1][1][role].append([float(cell) for cell in cells])
    for (name, limit, *flags), rows in found:
        points, start = np.array(rows["point"]), np.array(rows["start"])
        yield Case(points, start, int(limit), name=name, check=path.stem, basic="basic" in flags)


def _disguised(case: Case, chance: random.Random) -> Case:
    """The same run at a scale that depends on the seed. Every seed finds the same mistakes."""
    factor = chance.uniform(1, 1.01)
    points, start = (np.round(rows * factor, 6) for rows in (case.points, case.start))
    return replace(case, points=points, start=start, secret=True)


def shortened(case: Case) -> Case:
    return varied(case, limit=SHORT) if case.shape.limit and case.limit > SHORT else case


@lru_cache(maxsize=256)
def varied(case: Case, **changes: Any) -> Case:
    """The same object each time, so that what is known about it is kept."""
    return replace(case, **changes)


def own_cases(fixtures: tuple[OwnFixture, ...], shape: Shape) -> list[Case]:
    return _own_cases(msgpack.encode(fixtures), shape)


@lru_cache(maxsize=8)  # the reference runs once, not once a student; bytes are hashable
def _own_cases(encoded: bytes, shape: Shape) -> list[Case]:
    cases = []
    for own in msgpack.decode(encoded, type=list[OwnFixture]):
        points, start = (np.array(rows, dtype=np.float64) for rows in (own.points, own.start))
        limit = own.max_iterations if shape.start else max(own.max_iterations, 1000)
        cases.append(
            Case(points, start, limit, name=own.name, check=OWN_FIXTURES, hidden=own.hidden)
        )
    return fitted(cases, shape)


def fitted(cases: Iterable[Case], shape: Shape) -> list[Case]:
    """The cases, as far as code of this shape can take them."""
    whole = shape.whole_points or shape.whole_centres or shape.colours
    kept = []
    for case in cases:
        rows = np.concatenate([case.points, case.start])
        missing = (shape.dimensions or rows.shape[1]) - rows.shape[1]
        if missing < 0 or (whole and case.check == LARGE):
            continue
        for _ in range(missing):
            rows = _one_wider(rows)
        rows = _whole(rows, shape) if whole else rows
        points, start = np.split(rows, [len(case.points)])
        if is_fair(points, start):
            limit = case.limit if shape.limit else max(case.limit, 100)
            kept.append(replace(case, points=points, start=start, limit=limit, shape=shape))
    return kept


def _one_wider(rows: Floats) -> Floats:
    """All distances grow by exactly 5/4, and no coordinate is idle: 3² + 4² = 5²."""
    return np.hstack([rows[:, 1:] * 1.25, rows[:, :1] * 0.75, rows[:, :1]])


def _whole(rows: Floats, shape: Shape) -> Floats:
    """Spread wide, so that a mean cut to a whole number is still near its place."""
    rows = rows - rows.min() if shape.colours else rows
    darkest = DARKEST if shape.colours else 0
    factor = (255 - darkest if shape.colours else 1000) / np.abs(rows).max()
    whole: Floats = np.round(rows * (np.floor(factor) if factor > 1 else factor))
    return whole + darkest
