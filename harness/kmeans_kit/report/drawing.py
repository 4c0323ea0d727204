"""Prepares a Replay for templates/stepper.js, at a size that does not grow with the input.

Only what was recorded is drawn: a half-step that is None stays None, and gets no J.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kmeans_kit.records import Replay, Rows, Step
from kmeans_kit.report.example_cells import brief
from kmeans_kit.report.harmless import label
from kmeans_kit.report.numbers import number
from kmeans_kit.wording import Language, Text, text

MOST_POINTS = 2000
MOST_NAMES = 300
MOST_CENTRES = 100
MOST_AXES = 6
MOST_ITERATIONS = 100
MOST_TABLE_ROWS = 10
NUMBER_BYTES, LABEL_BYTES, STEP_BYTES = 12, 3, 80  # in the page, at the outside


class Panel(NamedTuple):
    """One run, in a picture of its own."""

    name: Text
    steps: Sequence[Step]
    ending: Text | None = None  # why there are no more


class Axis(NamedTuple):
    """A coordinate v is labelled as low + v * span, which undoes a scaling."""

    name: str
    low: float = 0
    span: float = 1


class Captions(NamedTuple):
    """What is known about a table of points, but not about a student's input."""

    axes: Sequence[Axis] = ()
    point_names: Sequence[str] = ()
    euclidean: bool = True  # else Voronoi cells would be wrong


class TableCell(NamedTuple):
    """One iteration of one run."""

    centres: list[str]
    inertia: str
    moved: bool = True


class TitledTable(NamedTuple):
    """To stand below a drawing."""

    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]


class Drawing(NamedTuple):
    data: dict[str, Any]  # for the script
    panels: Sequence[Panel]
    table: list[tuple[int, list[TableCell]]]  # by iteration
    notes: list[Text]


def drawing(
    replay: Replay,
    panels: Sequence[Panel],
    language: Language,
    size: int,
    captions: Captions | None = None,
) -> Drawing:
    """Of two panels, the first is the reference's. `size` is the bytes that the data may take."""
    captions = captions or Captions()
    points = np.array(replay.points, dtype=float)
    count, dimensions = points.shape
    axes = captions.axes or _plain_axes(dimensions, language)
    with np.errstate(all="ignore"):
        spread = np.ptp(points, axis=0)
        widest = np.argsort(-spread, kind="stable")[:MOST_AXES].tolist()
        drawn = sorted(widest)
        iterations = _iterations(panels, len(drawn), size // 2)
        point_bytes = len(drawn) * NUMBER_BYTES + len(panels) * len(iterations) * LABEL_BYTES
        sample = _sample(count, min(MOST_POINTS, size // 2 // point_bytes))
        view = _View(points, sample, drawn, [_decimals(spread[axis]) for axis in drawn])
        runs = [view.run(replay.start, panel.steps, iterations) for panel in panels]
    named = captions.point_names and len(sample) <= MOST_NAMES
    data = {
        "points": view.rows([replay.points[index] for index in sample]),
        "names": [label(captions.point_names[index]) for index in sample] if named else [],
        "start": view.rows(replay.start[:MOST_CENTRES]),
        "axes": [axes[axis]._asdict() | {"name": label(axes[axis].name)} for axis in drawn],
        "view": sorted(drawn.index(axis) for axis in widest[:2]),
        "cells": captions.euclidean and dimensions <= 2,
        "iterations": iterations,
        "runs": runs,
    }
    notes = []
    if len(sample) < count:
        notes.append(text("page.sample", shown=len(sample), all=count))
    if dimensions > 2:
        notes.append(text("page.projection", dimensions=dimensions))
    for before, after in pairwise([0, *iterations]):
        if after > before + 1:
            notes.append(text("page.skipped", first=before + 1, last=after - 1))
    return Drawing(data, panels, _table(panels, runs, iterations, axes, language), notes)


def _plain_axes(dimensions: int, language: Language) -> list[Axis]:
    if dimensions <= 2:
        return [Axis("x"), Axis("y")][:dimensions]
    return [Axis(text("page.axis", index=index).say(language)) for index in range(dimensions)]


def _iterations(panels: Sequence[Panel], axes: int, size: int) -> list[int]:
    """The first ones that fit, and the last of each run."""
    lengths = {len(panel.steps) for panel in panels} - {0}
    k = max((len(step.centres or ()) for panel in panels for step in panel.steps), default=0)
    step_bytes = STEP_BYTES + min(k, MOST_CENTRES) * axes * NUMBER_BYTES
    fitting = min(MOST_ITERATIONS, size // (len(panels) * step_bytes), max(lengths, default=0))
    return sorted({*range(1, fitting), *lengths})


def _sample(count: int, most: int) -> list[int]:
    if count <= most:
        return list(range(count))
    return sorted(np.random.default_rng(0).choice(count, most, replace=False).tolist())


def _decimals(spread: float) -> int:
    """Enough to place a point within a hundredth of a pixel."""
    return 5 - math.floor(math.log10(spread)) if 0 < spread < math.inf else 6


class _View(NamedTuple):
    """The part of the data that is drawn."""

    points: NDArray[np.float64]
    sample: list[int]
    axes: list[int]
    decimals: list[int]

    def rows(self, rows: Rows) -> list[list[float] | None]:
        """A centre that has no place, such as NaN, becomes None."""
        return [
            [round(row[axis], n) for axis, n in zip(self.axes, self.decimals, strict=True)]
            if row and len(row) == self.points.shape[1] and all(map(math.isfinite, row))
            else None
            for row in rows
        ]

    def run(self, start: Rows, steps: Sequence[Step], shown: list[int]) -> list[dict[str, Any]]:
        found = []
        for n in shown:
            if n > len(steps):
                break
            before = steps[n - 2].centres if n > 1 else start
            found.append({"n": n, **self._step(before, steps[n - 1])})
            if before and n > 1 and n - 1 not in shown:
                found[-1]["before"] = self.rows(before[:MOST_CENTRES])
        return found

    def _step(self, before: Rows | None, step: Step) -> dict[str, Any]:
        labels, centres = step.assignments, step.centres
        if centres and before and len(centres) != len(before):
            before = None  # a cluster was dropped, so the labels may not number the old centres
        if labels and len(labels) != len(self.points):
            labels = None
        indices = np.array(labels) if labels else None
        return {
            "labels": [labels[index] for index in self.sample] if labels else None,
            "centres": None if centres is None else self.rows(centres[:MOST_CENTRES]),
            "J": [self._inertia(indices, before), self._inertia(indices, centres)],
        }

    def _inertia(self, labels: NDArray[np.int_] | None, centres: Rows | None) -> str:
        """Over all points and dimensions, not only those drawn. Empty where it is unknown."""
        if labels is None or not centres or labels.min() < 0 or labels.max() >= len(centres):
            return ""
        if any(not centre or len(centre) != self.points.shape[1] for centre in centres):
            return ""
        offsets = (self.points - np.array(centres)[labels]).ravel()
        return number(float(np.square(offsets).sum()))


def _table(
    panels: Sequence[Panel],
    runs: list[list[dict[str, Any]]],
    iterations: list[int],
    axes: Sequence[Axis],
    language: Language,
) -> list[tuple[int, list[TableCell]]]:
    inertias = [{step["n"]: step["J"] for step in run} for run in runs]

    def cell(steps: Sequence[Step], inertia: dict[int, list[str]], n: int) -> TableCell:
        if n > len(steps):
            return TableCell([], "")
        centres, (assigned, moved) = steps[n - 1].centres, inertia[n]
        if centres is None:
            return TableCell([], assigned, moved=False)
        return TableCell(brief([_labelled(centre, axes) for centre in centres], language), moved)

    lasts = {len(panel.steps) for panel in panels}
    return [
        (n, [cell(panel.steps, each, n) for panel, each in zip(panels, inertias, strict=True)])
        for n in iterations
        if n < MOST_TABLE_ROWS or n in lasts
    ]


def _labelled(centre: list[float], axes: Sequence[Axis]) -> list[float]:
    """In the units of the axes. A student's centre may have another length, or be null."""
    if not centre or len(centre) != len(axes):
        return centre
    return [axis.low + value * axis.span for value, axis in zip(centre, axes, strict=True)]
