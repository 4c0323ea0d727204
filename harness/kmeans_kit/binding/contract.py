"""Compares a class with what the task sheet asks for, and names the near miss."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from kmeans_kit.binding.project import Declared, Project
from kmeans_kit.java_code import Contract, Method, Signature
from kmeans_kit.records import Frame, Mistake
from kmeans_kit.wording import text

NEAR = 0.75  # how alike two names must be for one to pass as a misspelling of the other
UNBOXED = {"Integer": "int", "Double": "double", "Boolean": "boolean"}
RESULTS = {"getAssignments", "getCenters"}
REPORTS = {"getIterations", "hasConverged"}


def lacking(contract: Contract, declared: Declared, project: Project) -> list[Signature]:
    methods = project.methods(declared)
    return [each for each in contract.methods if not any(_fits(m, each) for m in methods)]


def missing_method(
    task: str, contract: Contract, wanted: Signature, declared: Declared, project: Project
) -> Mistake:
    near = _near_miss(wanted, contract, declared, project)
    expected = spelled(wanted.names[0], wanted.parameters, wanted.returns, declared.name)
    title = text("check.missing-method-title", expected=expected)
    if near is None:
        place = Frame(declared.file.path, declared.java.line)
        advice = text("check.missing-method", name=declared.name)
    else:
        owner = next(each for each in project.lineage(declared) if near in each.java.methods)
        place = Frame(owner.file.path, near.line)
        found = spelled(near.name, _types(near), near.returns, declared.name)
        advice = text(f"check.near-{_difference(near, wanted)}", found=found)
    return Mistake("missing-method", task, title, advice, place)


def adapter_despite(
    slips: list[Signature], contract: Contract, declared: Declared, project: Project
) -> str | None:
    """The contract's adapter, changed to fit, if only k-Means getters are amiss."""
    adapter = contract.adapter
    for wanted in slips:
        name = wanted.names[-1]
        near = _near_miss(wanted, contract, declared, project)
        if near and (near.parameters or _returns(near) != wanted.returns):
            near = None
        # Any number could pass for a count by its type, so there the name must be near too.
        if name in REPORTS and (near is None or _alike(near.name, name) < NEAR):
            adapter = adapter.replace(f'call(model, "{name}")', "null")
        elif name in REPORTS | RESULTS and near:
            adapter = adapter.replace(f'"{name}"', f'"{near.name}"')
        elif name in RESULTS:  # the other one, or the watched run, shows the result
            adapter = re.sub(rf'.*"{name}".*\n', "", adapter)
        else:
            return None
    return adapter


def _near_miss(
    wanted: Signature, contract: Contract, declared: Declared, project: Project
) -> Method | None:
    spare = [
        method
        for owner in project.lineage(declared)
        for method in owner.java.methods
        if not any(_fits(method, each) for each in contract.methods)
    ]
    near = max(spare, key=lambda method: _likeness(method, wanted), default=None)
    return near if near and _likeness(near, wanted) >= NEAR else None


def missing_class(task: str, contract: Contract, near: Declared | None) -> Mistake:
    title = text("check.missing-class-title", expected=contract.class_name)
    if near is None:
        return Mistake("missing-method", task, title, text("check.missing-class"))
    advice = text("check.near-class", found=near.name)
    return Mistake("missing-method", task, title, advice, Frame(near.file.path, near.java.line))


def nearest_class(contract: Contract, project: Project) -> Declared | None:
    """The class that has the contract's methods, or else nearly its name."""

    def likeness(declared: Declared) -> float:
        complete = not lacking(contract, declared, project)
        return complete + _alike(declared.name, contract.class_name)

    near = max(project.classes(), key=likeness, default=None)
    return near if near and likeness(near) >= NEAR else None


def _fits(method: Method, wanted: Signature) -> bool:
    return (
        method.name in wanted.names
        and _types(method) == wanted.parameters
        and wanted.returns in ("void", _returns(method))
    )


def _returns(method: Method) -> str:
    return UNBOXED.get(method.returns, method.returns)


def _types(method: Method) -> tuple[str, ...]:
    return tuple(UNBOXED.get(each.type, each.type) for each in method.parameters)


def _alike(first: str, second: str) -> float:
    return SequenceMatcher(None, first.lower(), second.lower()).ratio()


def _likeness(method: Method, wanted: Signature) -> float:
    """By name; a method of just the right types is a near miss under any name."""
    by_name = max(_alike(method.name, name) for name in wanted.names)
    same_types = (_types(method), method.returns) == (wanted.parameters, wanted.returns)
    return max(by_name, NEAR + by_name / 10) if same_types else by_name


def _difference(method: Method, wanted: Signature) -> str:
    if method.name not in wanted.names:
        return "constructor" if "<init>" in wanted.names else "name"
    return "returns" if _types(method) == wanted.parameters else "parameters"


def spelled(name: str, parameters: Iterable[str], returns: str, class_name: str) -> str:
    head = class_name if name == "<init>" else f"{returns} {name}"
    return f"{head}({', '.join(parameters)})"
