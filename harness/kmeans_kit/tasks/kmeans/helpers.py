"""Tries the starter's `distance`, `assign` and `update` on their own, where they are still there.

They locate a mistake and credit unfinished work. They never fail a `fit` that is right.
"""

import math
from typing import Any

import numpy as np

from kmeans_kit.judge.failures import common_mistake, failure_mistake, is_gap
from kmeans_kit.judge.task import Findings, Subject
from kmeans_kit.program import Call, Method, Outcome
from kmeans_kit.records import Comparison, Counterexample, Frame, Mistake, Status
from kmeans_kit.tasks.kmeans.case import Case
from kmeans_kit.wording import text

PARAMETERS = {
    "distance": ("double[]", "double[]"),
    "assign": ("double[][]", "double[][]"),
    "update": ("double[][]", "int[]", "double[][]"),
    "fit": ("double[][]", "int"),
}
SUSPECTS = {
    "assignment": ("distance", "assign"),
    "large-values": ("assign",),
    "update": ("assign", "update"),
    "empty-cluster": ("update",),
    "ties-and-duplicates": ("assign", "update"),
}
EARNS = {"assign": "assignment", "update": "update"}
Fault = tuple[Call, Any, Outcome]  # with the value that was expected


def place(subject: Subject, name: str) -> Frame | None:
    method = _method(subject, name)
    return Frame(subject.binding.file, method.line, name) if method else None


def _method(subject: Subject, name: str) -> Method | None:
    for method in () if subject.binding.description else subject.binding.entry.methods:
        types = tuple(each.type for each in method.parameters)
        if method.name == name and types == PARAMETERS[name]:
            return method
    return None


def locate(subject: Subject, case: Case, check: str) -> Frame | None:
    """The first helper that goes wrong on this case. The end of the run is `fit`'s own job."""
    if check in ("stopping", "limit", "reporting"):
        return place(subject, "fit")
    if check in ("points-intact", "fresh-state"):
        return None
    for name in SUSPECTS.get(check, ("distance", "assign", "update")):
        method = _method(subject, name)
        if method and method.static:  # any other may need what `fit` has stored
            fault = _first_fault(subject, name, [case])
            if fault and not is_gap(fault[2].failure):
                return place(subject, name)
    return None


def progress(subject: Subject, cases: list[Case], failed: dict[str, Status]) -> Findings:
    """For code that still has a gap of the starter: what is right, and what comes next."""
    faults = {
        name: _first_fault(subject, name, cases)
        for name in ("distance", "assign", "update")
        if place(subject, name)
    }
    right = [name for name, fault in faults.items() if not fault]
    gaps = [name for name, fault in faults.items() if fault and is_gap(fault[2].failure)]
    wrong = [(name, fault) for name, fault in faults.items() if fault and name not in gaps]
    following = gaps[0] if gaps else "fit"
    id = "not-attempted" if gaps and not right and not wrong else "unfinished"
    todo = common_mistake(
        id, "kmeans", place(subject, following), method=following, file=subject.binding.file
    )
    mistakes = [_wrong_helper(subject, *first) for first in wrong[:1]]
    earned: dict[str, Status] = {EARNS[name]: "passed" for name in right if name in EARNS}
    notes = tuple(text("kmeans.helper-right", method=name) for name in right)
    return Findings(failed | earned, (*mistakes, todo), notes)


def _wrong_helper(subject: Subject, name: str, fault: Fault) -> Mistake:
    call, expected, outcome = fault
    inputs = {key: value.tolist() for key, value in call.inputs.items()}
    if outcome.failure:
        example = Counterexample("kmeans", inputs)
        return failure_mistake("kmeans", outcome.failure, example, outcome.output)
    row = Comparison(text("kmeans.row-result"), expected, outcome.value, differs=True)
    return Mistake(
        "unexplained",
        "kmeans",
        text("kmeans.helper-wrong-title", method=name),
        text("kmeans.helper-wrong", method=name),
        place(subject, name),
        Counterexample("kmeans", inputs, table=(row,)),
        output=outcome.output,
    )


def _first_fault(subject: Subject, name: str, cases: list[Case]) -> Fault | None:
    asked = [(case, *pair) for case in cases for pair in _questions(name, case)]
    calls = [Call(name, inputs, case.call.budget) for case, inputs, _ in asked]
    for (case, _, expected), call, outcome in zip(asked, calls, subject.run(calls), strict=True):
        if outcome.failure or not _is_right(name, outcome.value, expected, case):
            return call, expected, outcome
    return None


def _questions(name: str, case: Case) -> list[tuple[dict[str, Any], Any]]:
    if name == "distance":
        pairs = [(point, centre) for point in case.points[:4] for centre in case.start]
        return [({"a": np.array(a), "b": np.array(b)}, math.dist(a, b)) for a, b in pairs]
    questions: list[tuple[dict[str, Any], Any]] = []
    for step in case.reference.path[:3]:
        inputs = {"points": case.array, "centres": np.array(step.before)}
        if name == "update":
            questions.append((inputs | {"assignments": np.array(step.labels)}, step.after))
        elif not case.reference.has_tie:
            questions.append((inputs, step.labels))
    return questions


def _is_right(name: str, value: Any, expected: Any, case: Case) -> bool:
    if name == "assign":
        return value in (expected, [label + 1 for label in expected])
    try:
        actual = np.array(value, dtype=np.float64)
    except (TypeError, ValueError):
        return False
    if actual.shape != np.shape(expected):
        return False
    if name == "distance":
        return bool(np.isclose(actual, [expected, expected**2], rtol=1e-4, atol=case.noise).any())
    close = (np.abs(actual - expected) <= case.noise).all(axis=1)
    if case.reference.has_empty:  # a centre without points may go anywhere in the data
        low, high = case.array.min(axis=0), case.array.max(axis=0)
        close |= ((low <= actual) & (actual <= high)).all(axis=1)
    return bool(close.all())
