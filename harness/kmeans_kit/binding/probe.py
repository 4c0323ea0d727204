"""Tries plans on a small input, and goes by what the code then does.

Marks rest on a plan only if it was seen to finish a clustering, or to go round and round, or if it
is plainly the whole algorithm. Say that `go(points, a, b)` is watched. With a = 3 and b = 40, three
centres move until each is the mean of its nearest points. So `a` is k. With b = 1 they are left
unfinished, so `b` is the limit.
"""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from kmeans_kit.binding.adapters import write_adapter, write_survey
from kmeans_kit.binding.plans import Plan
from kmeans_kit.binding.reach import all_methods
from kmeans_kit.binding.results import Output, find_outputs
from kmeans_kit.binding.sample import Sample, Shown
from kmeans_kit.calls import Call, Failure, Outcome
from kmeans_kit.java_code import Shape
from kmeans_kit.tasks.kmeans.steps import Run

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
    watched: Run | None = None
    readable: bool = False  # what came out, right or wrong, is the code's answer to our input
    settled: bool = False  # it is a clustering that another round would not change
    fills_start: bool = False  # the array for the centres is only there to be filled

    @property
    def goes_round(self) -> bool:
        run = self.watched
        return self.plan.is_plain and run is not None and run.turns > 1 and len(run.states) > 2

    @property
    def trusted(self) -> bool:
        """Whether marks can rest on it."""
        return self.readable and (self.settled or self.plan.sure or self.goes_round)

    @property
    def shape(self) -> Shape:
        inputs, whole = self.plan.inputs, self.plan.point("points").whole
        centres = [each.whole for each in self.outputs if each.role == "centres"]
        centres += [self.watched.whole_centres] if self.watched else []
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
        if trusted := [each for each in attempts if each.trusted]:
            return max(trusted, key=lambda each: each.goes_round)
    first = max(attempts, key=lambda each: each.plan.sure)
    return replace(first, readable=first.plan.sure and _fails_by_itself(first, run))


def _fails_by_itself(attempt: TriedPlan, run: AdapterRunner) -> bool:
    """Code that counts on 150 points or 200 columns gets past that place on a larger input."""
    failure, plan = attempt.failure, attempt.plan
    if failure is None or failure.what in DOUBTFUL:
        return False
    if failure.id == "endless-loop" and plan.guesses_limit:  # it may count restarts
        return False
    if "IndexOutOfBounds" not in failure.what:
        return failure.id not in ("adapter-error", "forbidden-call", "unlisted-call")
    adapter = write_adapter(plan, attempt.outputs)
    larger = [
        Sample.drawn(plan, 1500, 3, attempt.dimensions),
        Sample.drawn(plan, 48, 3, attempt.dimensions or 1000),
    ]
    outcomes = run(adapter, [sample.call() for sample in larger])
    return all(each.failure and each.failure.frames[:1] == failure.frames[:1] for each in outcomes)


def _wants_more_coordinates(attempt: TriedPlan) -> bool:
    pattern = rf"Index \d+ out of bounds for length {attempt.dimensions or 2}"
    return attempt.failure is not None and bool(re.fullmatch(pattern, attempt.failure.message))


def _attempt(plan: Plan, run: AdapterRunner) -> TriedPlan:
    """Code that was written for colours, or for Iris, may take just three or four coordinates."""
    first = latest = _try(plan, plan.dimensions, run)
    for dimensions in range(3, MOST_FIXED_DIMENSIONS + 1):
        if not plan.dimensions and _wants_more_coordinates(latest):
            latest = _try(plan, dimensions, run)
    return first if latest.failure else latest


def _try(plan: Plan, dimensions: int | None, run: AdapterRunner) -> TriedPlan:
    sample = Sample.drawn(plan, 48, 2 if dimensions == 3 else 3, dimensions)
    outputs = find_outputs(plan)
    [survey] = run(write_survey(plan, outputs), [sample.call(watch=True)])
    watched = sample.run_in(survey)
    if survey.failure or (plan.methods[-1].returns not in ("", "void") and survey.value is None):
        # Nothing is known of the result but where the code says that it is.
        said = _first_of_each_role([o for o in outputs if o.claimed and not o.from_getter])
        return TriedPlan(plan, dimensions, said, survey.failure, watched, not survey.failure)
    values = dict(zip(outputs, survey.value, strict=True))
    chosen = _choose(values, sample, watched)
    results = [(each.role, values[each]) for each in chosen if each.shows_clusters]
    settled = sample.rest_any(results or _last_state(watched))
    seems_right = sample.rest_any(_last_state(watched)[-1:]) if watched else settled
    # What the code hands out must be understood in some way, not just passed over.
    readable = all(
        any(o.place == answer.place or (o.role == answer.role and o.offered) for o in chosen)
        for answer in outputs
        if answer.claimed and answer.shows_clusters and (seems_right or not answer.from_getter)
    )
    has_start = watched and np.allclose(watched.states[0].centres, sample.start)
    fills_start = "k" in plan.inputs and not has_start
    attempt = TriedPlan(plan, dimensions, chosen, None, watched, readable, settled, fills_start)
    if attempt.trusted and not _may_be_misread(attempt, sample, run):
        return attempt
    return replace(attempt, readable=False, settled=False)


def _last_state(run: Run | None) -> Shown:
    """The last labels that were seen, and the last centres."""
    if run is None:
        return []
    labels = [("assignments", s.labels.tolist()) for s in run.states if s.labels is not None]
    return [*labels[-1:], ("centres", run.states[-1].centres.tolist())]


def _choose(values: dict[Output, Any], sample: Sample, watched: Run | None) -> tuple[Output, ...]:
    """What is handed out, else a picture, else a field. A getter or a field is believed if
    it holds a finished clustering, or what the watched run ended with.
    """
    fitting = [each for each in values if sample.fits(each.role, values[each])]
    confirmed = [o for o in fitting if not o.repaints and sample.rests(o.role, values[o])]
    last = _last_state(watched)
    confirmed += [o for o in fitting if (o.role, values[o]) in last]
    usable = [each for each in confirmed if each.offered]
    by_name = not (watched or confirmed)  # nothing better is known
    doubted = [] if by_name else [o for o in fitting if o.shows_clusters and o.from_getter]
    usable += [each for each in fitting if each.claimed and each not in doubted]
    if not any(each.shows_clusters for each in usable):
        usable += [each for each in fitting if each.repaints] or confirmed
    chosen = _first_of_each_role(usable)
    clusters = [each for each in chosen if each.shows_clusters]
    # A set has no order, and nor has a map unless its keys are the clusters' numbers.
    unordered = r"\w*Set<|\w*Map<(?!Integer,)(?!.*,Integer>$)"
    has_own_order = any(each.repaints or re.match(unordered, each.type) for each in clusters)
    if has_own_order and len({each.place for each in clusters}) > 1:
        return tuple(each for each in chosen if each != clusters[1])
    return chosen


def _first_of_each_role(outputs: list[Output]) -> tuple[Output, ...]:
    first: dict[str, Output] = {}
    for output in outputs:
        first.setdefault(output.role, output)
    return tuple(first.values())


def _may_be_misread(attempt: TriedPlan, sample: Sample, run: AdapterRunner) -> bool:
    """Looks for signs that the code reads its arguments otherwise than the plan says."""
    plan, adapter = attempt.plan, write_adapter(attempt.plan, attempt.outputs)
    roles = [each.role for each in attempt.outputs if each.shows_clusters]

    def shows(given: Sample, **changes: Any) -> Shown:
        [outcome] = run(adapter, [given.call(watch=not roles, **changes)])
        results = [(role, (outcome.value or {}).get(role)) for role in roles]
        return results or _last_state(given.run_in(outcome))

    other, wide = Sample.drawn(plan, 70, 5, attempt.dimensions), sample.stretched()
    if not plan.sure and not other.fit_any(shows(other)):
        return True  # a guess must hold for another k and another size
    if plan.guesses_limit:  # with a limit of 1 no run is finished; `iterations` may mean restarts
        short = shows(other, limit=1)
        if other.rest_any(short) or not other.fit_any(short):
            return True
    if plan.takes_pixels:
        return False
    stretched = shows(wide)
    if not wide.rest_any(stretched) and any(view.rest_any(stretched) for view in wide.scaled()):
        return True  # it scales the columns first
    # In data of its own, a column may hold each point's number or class.
    has_data = any(method.name == "main" for method in all_methods(plan.types.project))
    plain = shows(sample) if has_data and not (attempt.dimensions or attempt.settled) else []
    return any(view.rest_any(plain) for view in sample.trimmed())
