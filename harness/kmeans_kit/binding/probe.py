"""Tries readings on one small input, to see which of them the code understands."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from msgspec import Struct

from kmeans_kit.binding.adapters import write_adapter
from kmeans_kit.binding.outputs import Output, shows_clusters
from kmeans_kit.binding.readings import Reading
from kmeans_kit.program import Call, Failure, Outcome, fit_inputs

SIZE, K, LIMIT = 48, 3, 40  # all different, so that swapped arguments show in the result
BUDGET = 50_000_000
# These suggest that the kit left something out, such as a field that `main` sets.
DOUBTFUL = {
    "NullPointerException",
    "NoSuchElementException",
    "IllegalStateException",
    "IllegalArgumentException",
}

Run = Callable[[str, Sequence[Call]], list[Outcome]]


class Trial(Struct, frozen=True):
    reading: Reading
    outputs: tuple[Output, ...]
    failure: Failure | None = None
    readable: bool = False  # the result has the form of a clustering
    settled: bool = False  # and another round would change nothing


def probe(readings: Sequence[Reading], run: Run) -> tuple[Trial, bool]:
    """The best trial, and whether marks can rest on it."""
    trials: list[Trial] = []
    for _, orders in groupby(readings, key=lambda reading: reading.methods):
        for reading in orders:
            trials.append(_try(reading, run))
            if trials[-1].settled:
                return trials[-1], True
        # No order of the arguments helps, and another method must not make up for this one.
        for trial in trials:
            if trial.readable and trial.reading.sure:
                return trial, True
    first = trials[0]
    return first, first.reading.sure and _fails_by_itself(first)


def _fails_by_itself(trial: Trial) -> bool:
    return (
        trial.failure is not None
        and trial.failure.id not in ("adapter-error", "forbidden-call")
        and trial.failure.what not in DOUBTFUL
    )


def _try(reading: Reading, run: Run) -> Trial:
    """Takes the first output of each role, and moves on from those that hold something else."""
    # Unclustered, so that no single step ends at rest.
    points = np.random.default_rng(1).integers(4, 400, (SIZE, dimensions(reading) or 2)) / 4
    start = points[np.argsort(points.sum(axis=1))[:K]]
    inputs = fit_inputs(points, start, LIMIT)
    left = list(reading.outputs)
    owed: set[Output] = set()
    while shows_clusters(left):
        chosen = tuple({output.role: output for output in reversed(left)}.values())[::-1]
        adapter = write_adapter(reading, chosen)
        [outcome] = run(adapter, [Call("fit", inputs, BUDGET)])
        if outcome.failure:
            return Trial(reading, chosen, outcome.failure)
        unfit = [each for each in chosen if not _fits(each, outcome.value.get(each.role), points)]
        if not unfit:
            # What the code hands out must be understood in some way, not just passed over.
            readable = all(
                any(each.place == out.place or each.role == out.role for each in chosen)
                for out in owed
            )
            if readable and reading.guesses_limit:  # a limit of 1 must leave the run unfinished
                [short] = run(adapter, [Call("fit", inputs | {"limit": 1}, BUDGET)])
                readable = _usable(short, chosen, points) and not _rests(short, points)
            return Trial(reading, chosen, None, readable, readable and _rests(outcome, points))
        owed |= {each for each in unfit if each.place.offered}
        left = [each for each in left if each not in unfit]
    return Trial(reading, reading.outputs[:1])


def dimensions(reading: Reading) -> int | None:
    return reading.given["points"].dimensions


def _usable(outcome: Outcome, outputs: Sequence[Output], points: Any) -> bool:
    return not outcome.failure and all(
        _fits(each, outcome.value.get(each.role), points)
        for each in outputs
        if shows_clusters([each])
    )


def _fits(output: Output, value: Any, points: Any) -> bool:
    if output.role == "assignments":
        if not isinstance(value, list) or not all(isinstance(label, int) for label in value):
            return False
        in_use = output.place.offered or len(set(value)) > 1
        return in_use and len(value) >= SIZE and 0 <= max(value) <= K
    if output.role == "centres":
        return (
            isinstance(value, list)
            and len(value) <= K + 1  # row 0 may be a dummy
            and any(value)
            and all(row is None or len(row) == points.shape[1] for row in value)
        )
    return output.place.offered or bool(value)


def _rests(outcome: Outcome, points: Any) -> bool:
    """A rough test for a whole run. Whether the run is right is for the task to say."""
    if "centres" in outcome.value:
        centres = np.array([row for row in outcome.value["centres"] if row], dtype=float)
    else:
        centres = _means(points, np.array(outcome.value["assignments"][:SIZE]))
    centres = centres[np.isfinite(centres).all(axis=-1)]
    if len(centres) < 2:
        return False
    nearest = np.linalg.norm(points[:, None] - centres, axis=2).argmin(axis=1)
    moves = _means(points, nearest) - centres[np.unique(nearest)]
    return len(moves) > 1 and bool(np.abs(moves).max() < 0.05)


def _means(points: Any, labels: Any) -> Any:
    return np.array([points[labels == label].mean(axis=0) for label in np.unique(labels)])
