"""Reads distances out of the subtractions alone, with no look at the heap.

A distance is a row of subtractions, one for each coordinate. In 1-0 5-0, 1-8 5-9, 2-0 7-0, 2-8 7-9
every second subtraction repeats its left side, so a row has two: the point (1, 5) meets the centres
(0, 0) and (8, 9), and then the point (2, 7) does. Which side has the points is not known here, so
each is offered. What is made of them must be confirmed elsewhere.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kmeans_kit.traces import Trace
from kmeans_ref.arguments import Floats, Indices

FEWEST_POINTS = 5
MOST_DIMENSIONS = 64
MOST_STATEMENTS = 4  # that are tried as the distance, the busiest first
MOST_WIDTHS = 3
NEARLY_ALL = 0.85
SAMPLE = 6000  # subtractions


def subtractions_of(trace: Trace) -> Floats:
    """Those that a look followed."""
    subtractions = np.frombuffer(trace.subtractions).reshape(-1, 4)
    return subtractions[: subtractions[:, 3].searchsorted(trace.looks)]


class Side(NamedTuple):
    rows: Floats  # the different ones
    of_distance: Indices  # which of them each distance had


class Visit(NamedTuple):
    """One point meets the centres."""

    first: int  # the number of its first distance
    point: int
    centres: tuple[int, ...]


class Distances:
    def __init__(self, numbers: Indices, points: Side, centres: Side) -> None:
        self.numbers = numbers  # of the subtractions; a row a distance
        self.points, self.centres = points, centres

    @cached_property
    def partners(self) -> dict[int, Counter[int]]:
        """By centre: how often it met each point."""
        met: dict[int, Counter[int]] = defaultdict(Counter)
        pairs = zip(
            self.centres.of_distance.tolist(), self.points.of_distance.tolist(), strict=True
        )
        for (centre, point), count in Counter(pairs).items():
            met[centre][point] = count
        return met

    @cached_property
    def sweeping(self) -> list[int]:
        """The centres that met about equally many points: the data, not a cluster or a test set."""
        sizes = np.array([len(met) for met in self.partners.values()])
        usual = np.unique(sizes[sizes >= FEWEST_POINTS])[:, None]
        alike = (usual * NEARLY_ALL <= sizes) & (sizes * NEARLY_ALL <= usual)
        weights = usual.ravel() ** 2 * (alike.sum(axis=1) - 1)
        if not weights.any():
            return []
        return [int(centre) for centre in np.array(list(self.partners))[alike[weights.argmax()]]]

    @cached_property
    def data(self) -> Floats:
        """What most of those met. A point that all met twice as often as others is there twice."""
        met = [self.partners[centre] for centre in self.sweeping]
        votes = Counter(point for each in met for point in each)
        points = [point for point, count in votes.items() if 2 * count > len(met)]
        counts = np.array([[each[point] for point in points] for each in met], ndmin=2)
        counts = counts[counts.all(axis=1)]
        if not counts.size:
            return self.points.rows[:0]
        copies = (counts // counts.min(axis=1, keepdims=True)).min(axis=0)
        return np.repeat(self.points.rows[points], copies, axis=0)

    @cached_property
    def visits(self) -> list[Visit]:
        points, centres = self.points.of_distance, self.centres.of_distance.tolist()
        firsts = np.flatnonzero(np.diff(points, prepend=-1)).tolist()
        return [
            Visit(first, int(points[first]), tuple(dict.fromkeys(centres[first:end])))
            for first, end in zip(firsts, [*firsts[1:], len(points)], strict=True)
        ]


def distances_in(trace: Trace) -> Iterator[Distances]:
    subtractions = subtractions_of(trace)
    for numbers in _by_statement(trace, subtractions[:, 2].astype(np.intp)):
        operands = subtractions[numbers, :2].T
        for width, steady in _widths(operands[:, :SAMPLE].view(np.int64)):
            rows = numbers[: len(numbers) // width * width].reshape(-1, width)
            sides = [_side(subtractions[rows, side]) for side in (steady, 1 - steady)]
            yield Distances(rows, *sides)
            yield Distances(rows, *reversed(sides))


def _by_statement(trace: Trace, sites: Indices) -> Iterator[Indices]:
    """The numbers of the subtractions of one method's sites that were about equally busy."""
    counts = np.bincount(sites, minlength=len(trace.sites))
    methods = np.array([site.method_number for site in trace.sites])
    for _ in range(MOST_STATEMENTS):
        if counts.max(initial=0) < FEWEST_POINTS:
            return
        together = (methods == methods[counts.argmax()]) & (counts >= 0.6 * counts.max())
        counts[together] = 0
        yield np.flatnonzero(together[sites])


def _widths(operands: Indices) -> list[tuple[int, int]]:
    """Those at which nearly every row shares a side with a neighbour, and the likelier side.

    The widest comes first: centres whose coordinates are equal fit a width of 1 too.
    """
    found: list[tuple[int, int]] = []
    for width in range(1, min(MOST_DIMENSIONS, operands.shape[1] // 4) + 1):
        rows = operands[:, : operands.shape[1] // width * width].reshape(2, -1, width)
        stays = (rows[:, 1:] == rows[:, :-1]).all(axis=2)
        shared = stays.any(axis=0)
        # All centres side by side stay too, against one point repeated.
        is_repeat = any(_repeats(rows[side], shorter) for shorter, side in found)
        if (shared[1:] | shared[:-1]).mean() > NEARLY_ALL and not is_repeat:
            found.append((width, int(stays.sum(axis=1).argmax())))
    return found[:MOST_WIDTHS][::-1]


def _repeats(rows: Indices, width: int) -> bool:
    return bool((rows[:, width:] == rows[:, :-width]).all(axis=1).mean() > 0.5) and width > 1


def _side(rows: Floats) -> Side:
    whole_rows = rows.view(f"V{rows.itemsize * rows.shape[1]}").ravel()
    _, firsts, of_distance = np.unique(whole_rows, return_index=True, return_inverse=True)
    return Side(rows[firsts], of_distance)
