"""Tries plans on a small input, and finds the result by its values.

Marks rest on a plan only if it was seen to give a finished clustering, or if it is plainly the
whole algorithm. Say that `go(points, a, b)` leaves the fields `u` and `v`. With a = 3 and b = 40,
`u` holds a number below 3 for each point, and each point is nearest to the mean of those with its
number. So `a` is k, and `u` holds the labels. With b = 1 they are unfinished, so `b` is the limit.
"""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from kmeans_kit.binding.adapters import write_adapter, write_survey
from kmeans_kit.binding.names import says
from kmeans_kit.binding.plans import Plan
from kmeans_kit.binding.results import Output, find_outputs
from kmeans_kit.program import Call, Failure, Outcome, Shape, fit_inputs

LIMIT = 40  # unlike each size and each k, so that swapped arguments show in the result
BUDGET = 50_000_000
MOST_FIXED_DIMENSIONS = 4
# These suggest that the kit left something out, such as a call that `main` makes first.
DOUBTFUL = {
    "NullPointerException",
    "NoSuchElementException",
    "IllegalStateException",
    "IllegalArgumentException",
    "ClassCastException",
}

Run = Callable[[str, Sequence[Call]], list[Outcome]]


class Attempt(Struct, frozen=True):
    plan: Plan
    dimensions: int | None  # if the code takes no others
    outputs: tuple[Output, ...] = ()  # none if only a watched run can show the result
    failure: Failure | None = None
    readable: bool = False  # what the code hands out has the form of a clustering
    settled: bool = False  # and another round would change nothing

    @property
    def trusted(self) -> bool:
        """Whether marks can rest on it."""
        return self.settled or (self.plan.sure and (self.readable or _fails_by_itself(self)))

    @property
    def shape(self) -> Shape:
        inputs, whole = self.plan.inputs, self.plan.point("points").whole
        centres = [each.whole for each in self.outputs if each.role == "centres"]
        colours = self.plan.takes_pixels
        return Shape(
            "start" in inputs,
            "limit" in inputs,
            self.dimensions,
            whole_points=whole or colours or ("start" in inputs and self.plan.point("start").whole),
            whole_centres=centres[0] if centres else whole,
            colours=colours,
        )


class _Sample:
    """Whole numbers without clusters, so that no single step ends at rest."""

    def __init__(self, size: int, k: int, dimensions: int | None) -> None:
        self.k = k
        self.points = np.random.default_rng(1).integers(1, 100, (size, dimensions or 2)) * 1.0
        start = self.points[np.argsort(self.points.sum(axis=1))[:k]]
        self.inputs = fit_inputs(self.points, start, LIMIT)

    def call(self, limit: int = LIMIT) -> Call:
        return Call("fit", self.inputs | {"limit": limit}, BUDGET)

    def fits(self, output: Output, value: Any) -> bool:
        """Whether the value has the form that its role asks for."""
        if not output.shows_clusters:
            return output.place.offered or bool(value)
        if not isinstance(value, list):
            return False
        if output.role == "centres":
            rows = [row for row in value if row is not None]
            widths = {len(row) for row in rows}
            return len(value) <= self.k + 1 and widths == {self.points.shape[1]}  # 0 may be a dummy
        if len(value) < len(self.points) or not all(isinstance(label, int) for label in value):
            return False
        return 0 <= max(value) <= self.k and (output.place.offered or len(set(value)) > 1)

    def rests(self, output: Output, value: Any) -> bool:
        """A rough test for a whole run. Whether the run is right is for the task to say."""
        if not output.shows_clusters or not self.fits(output, value):
            return False
        if output.role == "centres":
            centres = np.array([row for row in value if row], dtype=float)
        else:
            centres = self._means(np.array(value[: len(self.points)]))
        centres = centres[np.isfinite(centres).all(axis=-1)]
        if len(centres) < 2:
            return False
        nearest = np.linalg.norm(self.points[:, None] - centres, axis=2).argmin(axis=1)
        moves = self._means(nearest) - centres[np.unique(nearest)]
        return len(moves) > 1 and bool(np.abs(moves).max() < (1 if output.whole else 0.05))

    def _means(self, labels: Any) -> Any:
        return np.array([self.points[labels == each].mean(axis=0) for each in np.unique(labels)])


def probe(plans: Sequence[Plan], run: Run) -> Attempt:
    """The best attempt."""
    attempts: list[Attempt] = []
    for _, orders in groupby(plans, key=lambda plan: plan.methods):
        for plan in orders:
            attempts.append(_attempt(plan, run))
            if attempts[-1].settled:
                return attempts[-1]
        # No order of the arguments helps, and another method must not make up for this one.
        for attempt in attempts:
            if attempt.readable and attempt.plan.sure:
                return attempt
    return attempts[0]


def _fails_by_itself(attempt: Attempt) -> bool:
    return (
        attempt.failure is not None
        and attempt.failure.id not in ("adapter-error", "forbidden-call", "unlisted-call")
        and attempt.failure.what not in DOUBTFUL
        and not _wants_more_coordinates(attempt)
    )


def _wants_more_coordinates(attempt: Attempt) -> bool:
    pattern = rf"Index \d+ out of bounds for length {attempt.dimensions or 2}"
    return attempt.failure is not None and bool(re.fullmatch(pattern, attempt.failure.message))


def _attempt(plan: Plan, run: Run) -> Attempt:
    """Code that was written for colours, or for Iris, may take just three or four coordinates."""
    fixed = 3 if plan.takes_pixels else plan.point("points").dimensions
    first = latest = _try(plan, fixed, run)
    for dimensions in range(3, MOST_FIXED_DIMENSIONS + 1):
        if not fixed and _wants_more_coordinates(latest):
            latest = _try(plan, dimensions, run)
    return first if latest.failure else latest


def _try(plan: Plan, dimensions: int | None, run: Run) -> Attempt:
    sample = _Sample(48, 2 if dimensions == 3 else 3, dimensions)
    outputs = find_outputs(plan)
    [survey] = run(write_survey(plan, outputs), [sample.call()])
    if survey.failure or (plan.methods[-1].returns not in ("", "void") and survey.value is None):
        # Nothing is known of the result but where the code says that it is.
        claimed = _first_of_each_role([each for each in outputs if each.claimed])
        return Attempt(plan, dimensions, claimed, survey.failure, readable=not survey.failure)
    values = dict(zip(outputs, survey.value, strict=True))
    chosen = _choose(values, sample)
    # What the code hands out must be understood in some way, not just passed over.
    readable = all(
        any(_stands_for(each, answer) for each in chosen)
        for answer in outputs
        if answer.is_answer and answer.shows_clusters
    )
    settled = readable and any(sample.rests(each, values[each]) for each in chosen)
    attempt = Attempt(plan, dimensions, chosen, None, readable, settled)
    if plan.guesses_limit or (settled and not plan.sure):
        confirmed = _confirmed(attempt, sample, run)
        return replace(attempt, readable=readable and confirmed, settled=settled and confirmed)
    return attempt


def _choose(values: dict[Output, Any], sample: _Sample) -> tuple[Output, ...]:
    """For each role: the code's answer, else what is finished, else what its name claims."""
    resting = {each for each in values if sample.rests(each, values[each])}
    usable = [o for o in values if o in resting or (o.claimed and sample.fits(o, values[o]))]
    if any(each.is_answer and each.shows_clusters for each in usable):
        # A working variable may be left over from another restart than the one that won.
        public = [o for o in usable if o.place.offered or (o.claimed and not o.place.private)]
        usable = [o for o in usable if o in public or not o.shows_clusters]
    usable.sort(
        key=lambda each: (not each.is_answer, says(each.place.name, "scratch"), each not in resting)
    )
    chosen = _first_of_each_role(usable)
    clusters = [each for each in chosen if each.shows_clusters]
    if len({each.place for each in clusters}) > 1 and not _numbered_alike(clusters):
        return tuple(each for each in chosen if each != clusters[1])
    return chosen if clusters else ()


def _stands_for(output: Output, answer: Output) -> bool:
    same_role = output.role == answer.role and (output.place.offered or output.repaints)
    return same_role or output.place == answer.place


def _numbered_alike(clusters: list[Output]) -> bool:
    """A set has no order, and nor has a map unless its keys are the clusters' numbers."""
    unordered = r"\w*Set<|\w*Map<(?!Integer,)(?!.*,Integer>$)"
    return not any(each.repaints or re.match(unordered, each.place.type) for each in clusters)


def _first_of_each_role(outputs: list[Output]) -> tuple[Output, ...]:
    first: dict[str, Output] = {}
    for output in outputs:
        first.setdefault(output.role, output)
    return tuple(first.values())


def _confirmed(attempt: Attempt, sample: _Sample, run: Run) -> bool:
    """A guess must hold for another k and size, and a guessed limit of 1 must end the run early."""
    other = _Sample(70, 5, attempt.dimensions)
    adapter = write_adapter(attempt.plan, attempt.outputs)
    clusters = [each for each in attempt.outputs if each.shows_clusters]
    again, short = run(adapter, [other.call(), sample.call(limit=1)])
    if not attempt.plan.sure and not _shows(again, clusters, other.fits):
        return False
    return not attempt.plan.guesses_limit or (
        _shows(short, clusters, sample.fits) and not _shows(short, clusters, sample.rests)
    )


def _shows(outcome: Outcome, outputs: list[Output], test: Callable[[Output, Any], bool]) -> bool:
    return not outcome.failure and all(test(each, outcome.value[each.role]) for each in outputs)
