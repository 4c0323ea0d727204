"""Tries plans on a small input, and finds the result by its values.

Marks rest on a plan only if it was seen to give a finished clustering, or if it is plainly the
whole algorithm. Say that `go(points, a, b)` leaves the fields `u` and `v`. With a = 3 and b = 40,
`u` holds a number below 3 for each point, and each point is nearest to the mean of those with its
number. So `a` is k, and `u` holds the labels. With b = 1 they are unfinished, so `b` is the limit.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from kmeans_kit.binding.adapters import write_adapter, write_survey
from kmeans_kit.binding.names import says
from kmeans_kit.binding.plans import Plan
from kmeans_kit.binding.reach import all_methods
from kmeans_kit.binding.results import Output, find_outputs
from kmeans_kit.binding.sample import Sample
from kmeans_kit.calls import Call, Failure, Outcome
from kmeans_kit.java_code import Shape

MOST_FIXED_DIMENSIONS = 4
# These suggest that the kit left something out, such as a call that `main` makes first.
DOUBTFUL = {
    "NullPointerException",
    "NoSuchElementException",
    "IllegalStateException",
    "IllegalArgumentException",
    "ClassCastException",
}

AdapterRunner = Callable[[str, Sequence[Call]], list[Outcome]]


class TriedPlan(Struct, frozen=True):
    plan: Plan
    dimensions: int | None  # if the code takes no others
    outputs: tuple[Output, ...] = ()  # none if only a watched run can show the result
    failure: Failure | None = None
    readable: bool = False  # what came out, right or wrong, is the code's answer to our input
    settled: bool = False  # it is a clustering that another round would not change
    fills_start: bool = False  # the array for the centres is only there to be filled

    @property
    def trusted(self) -> bool:
        """Whether marks can rest on it."""
        return self.settled or (self.plan.sure and self.readable)

    @property
    def shape(self) -> Shape:
        inputs, whole = self.plan.inputs, self.plan.point("points").whole
        centres = [each.whole for each in self.outputs if each.role == "centres"]
        colours = self.plan.takes_pixels
        return Shape(
            "start" in inputs and not self.fills_start,
            "limit" in inputs,
            self.dimensions,
            whole_points=whole or colours or ("start" in inputs and self.plan.point("start").whole),
            whole_centres=centres[0] if centres else whole,
            colours=colours,
        )


def probe(plans: Sequence[Plan], run: AdapterRunner) -> TriedPlan:
    """The best attempt."""
    attempts: list[TriedPlan] = []
    for _, orders in groupby(plans, key=lambda plan: plan.methods):
        for plan in orders:
            attempts.append(_attempt(plan, run))
            if attempts[-1].settled:
                return attempts[-1]
        # No order of the arguments helps, and another method must not make up for this one.
        for attempt in attempts:
            if attempt.readable and attempt.plan.sure:
                return attempt
    first = attempts[0]
    return replace(first, readable=first.plan.sure and _fails_by_itself(first, run))


def _fails_by_itself(attempt: TriedPlan, run: AdapterRunner) -> bool:
    """Code that counts on 150 points or 200 columns gets past that place on a larger input."""
    failure, plan = attempt.failure, attempt.plan
    if failure is None or failure.what in DOUBTFUL:
        return False
    if "IndexOutOfBounds" not in failure.what:
        return failure.id not in ("adapter-error", "forbidden-call", "unlisted-call")
    adapter = write_adapter(plan, attempt.outputs)
    larger = [
        Sample.drawn(1500, 3, attempt.dimensions),
        Sample.drawn(48, 3, attempt.dimensions or 1000),
    ]
    outcomes = run(adapter, [sample.call() for sample in larger])
    return all(each.failure and each.failure.frames[:1] == failure.frames[:1] for each in outcomes)


def _wants_more_coordinates(attempt: TriedPlan) -> bool:
    pattern = rf"Index \d+ out of bounds for length {attempt.dimensions or 2}"
    return attempt.failure is not None and bool(re.fullmatch(pattern, attempt.failure.message))


def _attempt(plan: Plan, run: AdapterRunner) -> TriedPlan:
    """Code that was written for colours, or for Iris, may take just three or four coordinates."""
    fixed = 3 if plan.takes_pixels else plan.point("points").dimensions
    first = latest = _try(plan, fixed, run)
    for dimensions in range(3, MOST_FIXED_DIMENSIONS + 1):
        if not fixed and _wants_more_coordinates(latest):
            latest = _try(plan, dimensions, run)
    return first if latest.failure else latest


def _try(plan: Plan, dimensions: int | None, run: AdapterRunner) -> TriedPlan:
    sample = Sample.drawn(48, 2 if dimensions == 3 else 3, dimensions)
    outputs = find_outputs(plan)
    [survey] = run(write_survey(plan, outputs), [sample.call()])
    if survey.failure or (plan.methods[-1].returns not in ("", "void") and survey.value is None):
        # Nothing is known of the result but where the code says that it is.
        claimed = _first_of_each_role([each for each in outputs if each.claimed])
        return TriedPlan(plan, dimensions, claimed, survey.failure, readable=not survey.failure)
    values = dict(zip(outputs, survey.value, strict=True))
    chosen = _choose(values, sample)
    # What the code hands out must be understood in some way, not just passed over.
    readable = all(
        any(_stands_for(each, answer) for each in chosen)
        for answer in outputs
        if answer.is_answer and answer.shows_clusters
    )
    settled = readable and any(sample.rests(each, values[each]) for each in chosen)
    attempt = TriedPlan(plan, dimensions, chosen, None, readable, settled)
    if not attempt.trusted:
        return attempt
    if not chosen:  # then nothing can confirm a guess
        return replace(attempt, readable=not plan.guesses_limit)
    return _cross_checked(attempt, sample, run)


def _choose(values: dict[Output, Any], sample: Sample) -> tuple[Output, ...]:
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


def _cross_checked(attempt: TriedPlan, sample: Sample, run: AdapterRunner) -> TriedPlan:
    """Looks for signs that the code reads its arguments otherwise than the plan says."""
    plan, adapter = attempt.plan, write_adapter(attempt.plan, attempt.outputs)
    clusters = [each for each in attempt.outputs if each.shows_clusters]

    @cache
    def result(call: Call) -> Any:
        return run(adapter, [call])[0].value

    def shows(call: Call, test: Callable[[Output, Any], bool]) -> bool:
        value = result(call)
        return value is not None and any(test(each, value[each.role]) for each in clusters)

    other, wide = Sample.drawn(70, 5, attempt.dimensions), sample.stretched()
    plain, short, stretched = sample.call(), sample.call(limit=1), wide.call()
    has_main = any(method.name == "main" for method in all_methods(plan.types.project))
    doubts = [
        # A guess must hold for another k and another size.
        not plan.sure and not shows(other.call(), other.fits),
        # With a limit of 1 no run is finished. `iterations` may mean restarts.
        plan.guesses_limit and (shows(short, sample.rests) or not shows(short, sample.fits)),
        # It scales the columns first.
        not plan.takes_pixels
        and not shows(stretched, wide.rests)
        and any(shows(stretched, scaled.rests) for scaled in wide.scaled()),
        # The last column of its own data may hold each point's class.
        has_main
        and not attempt.dimensions
        and not shows(stretched, wide.rests)
        and shows(stretched, wide.without_last_column().rests),
    ]
    if any(doubts):
        return replace(attempt, readable=False, settled=False)
    if {"k", "start"} <= plan.inputs.keys() and attempt.settled:
        reversed_start = sample.call(start=sample.start[::-1])
        return replace(attempt, fills_start=result(reversed_start) == result(plain))
    return attempt
