"""Finds the runs in a trace, on points that the kit gave or that the code brought itself."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np
from msgspec.structs import replace

from kmeans_kit.tasks.kmeans.steps.distances import subtractions_of
from kmeans_kit.tasks.kmeans.steps.measured import read_by_distances
from kmeans_kit.tasks.kmeans.steps.own_points import read_own_points
from kmeans_kit.tasks.kmeans.steps.passes import moves_to_means
from kmeans_kit.tasks.kmeans.steps.reading import Reading, is_returned
from kmeans_kit.tasks.kmeans.steps.run import Address, Run
from kmeans_kit.traces import Column, Trace
from kmeans_ref.arguments import Floats

LARGEST = 1e100


def find_run(trace: Trace | None, points: Floats, k: int, like: Run | None = None) -> Run | None:
    """The run on these points, or None if the trace does not confirm one.

    Of several runs it gives the one that the result came from, or else the last. Small whole
    numbers turn up everywhere by chance, so for such points give a run of the same code on others
    as `like`: the centres are then looked for where that run had them.
    """
    if trace is None:
        return None
    points = np.asarray(points, dtype=float)
    address = _address(like, points.shape[1]) if like else None
    runs: list[Run] = []
    with _any_heap():
        runs = [] if _subtracts_floats(trace, points) else Reading(trace, points, k, address).runs()
        operands = subtractions_of(trace)[:, :2]
        if not runs and 2 * np.count_nonzero(_in_floats(operands) == operands) >= operands.size:
            trace = _rounded(trace)
            runs = Reading(trace, _in_floats(points), k, address).runs()
    if len(runs) > 1:
        runs = [run for run in runs if is_returned(trace, run.states[-1].centres)] or runs
    return runs[-1] if runs else None


def find_runs(trace: Trace | None, like: Run | None = None) -> list[Run]:
    """The runs on the points that were measured most, as the code held them."""
    if trace is None or not trace.subtractions:
        return []
    runs: list[Run] = []
    with _any_heap():
        runs = read_own_points(trace, like)
        if not runs and _casts_to_float(trace):
            runs = read_own_points(_rounded(trace), like)
    with _any_heap():
        runs = runs or read_by_distances(trace)
    alike = [run for run in runs if not like or run.points.shape[1] == like.points.shape[1]]
    # Scaling by a range of 0 leaves points that are no numbers.
    return [run for run in alike if np.abs(run.points).max() < LARGEST and _is_one_run(run)]


def _is_one_run(run: Run) -> bool:
    """Without a main loop to tell them apart, a wrong move among right ones may be a new start."""
    with np.errstate(all="ignore"):
        return run.turns > 0 or len(set(moves_to_means(run))) < 2


def first_run_on(trace: Trace, points: Floats, like: Run) -> Run | None:
    """For a program that was given these points in place of those of `like`."""
    with _any_heap():
        # A later run may be on its own points again.
        subtractions = subtractions_of(trace)
        on_new = np.isin(subtractions[:, :2], np.setdiff1d(points, like.points)).any(axis=1)
        if (last := np.flatnonzero(on_new)[-1]) < len(subtractions) - like.points.size:
            trace = replace(trace, subtractions=subtractions[: last + 1].tobytes())
        return next(iter(Reading(trace, points, None, like.address).runs()), None)
    return None


def never_subtracts(trace: Trace | None, points: Floats) -> bool:
    """Whether hardly any coordinate of these points was an operand."""
    if trace is None:
        return False
    operands = set(_in_floats(subtractions_of(trace)[: 50 * points.size, :2]).ravel().tolist())
    return 10 * len(operands.intersection(_in_floats(points).ravel().tolist())) < points.size


@contextmanager
def _any_heap() -> Iterator[None]:
    """Student code can hold any numbers in any shape. Arrays that do not fit confirm no run."""
    with np.errstate(all="ignore"), suppress(IndexError, ValueError):
        yield


def _address(like: Run, width: int) -> Address | None:
    """Centres that are the rows of an array lie there in any number of dimensions."""
    address = like.address
    if address is None or len(address.columns) == width:
        return address
    is_plain = address.layout == "rows" and address.columns == tuple(range(len(address.columns)))
    return replace(address, columns=tuple(range(width))) if is_plain else None


def _casts_to_float(trace: Trace) -> bool:
    operands = subtractions_of(trace)[:, :2]
    fractions = operands[operands % 1 != 0]
    return bool(2 * np.count_nonzero(_in_floats(fractions) == fractions) > fractions.size)


@np.errstate(over="ignore")
def _in_floats(values: Floats) -> Floats:
    return values.astype(np.float32).astype(float)


def _subtracts_floats(trace: Trace, points: Floats) -> bool:
    operands = set(subtractions_of(trace)[: 50 * points.size, :2].ravel().tolist())
    rounded, exact = _in_floats(points).ravel().tolist(), points.ravel().tolist()
    return len(operands.intersection(rounded)) > len(operands.intersection(exact))


def _rounded(trace: Trace) -> Trace:
    """Code that casts to float subtracts other numbers than it keeps. Rounded, they are equal."""

    def numbers(data: bytes) -> bytes:
        return _in_floats(np.frombuffer(data)).tobytes()

    def column(old: Column) -> Column:
        return replace(old, versions=[replace(v, values=numbers(v.values)) for v in old.versions])

    return replace(
        trace,
        columns=[old if old.is_identity else column(old) for old in trace.columns],
        subtractions=numbers(trace.subtractions),
        stores=numbers(trace.stores),
    )
