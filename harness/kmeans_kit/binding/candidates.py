"""Which classes could be the solution to a task, as far as reading them can tell."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from msgspec import Struct

from kmeans_kit.binding import statements
from kmeans_kit.binding.adapters import draft_adapter
from kmeans_kit.binding.contract import (
    adapter_despite,
    lacking,
    missing_class,
    missing_method,
    nearest_class,
)
from kmeans_kit.binding.names import says
from kmeans_kit.binding.plans import Plan, find_plans
from kmeans_kit.binding.project import Declared, Project
from kmeans_kit.exercise import Exercise
from kmeans_kit.java_code import CompileError, Contract, Outline
from kmeans_kit.records import Mistake
from kmeans_kit.wording import KitError, Text, text

ANY_SHAPE = "kmeans"  # the one task that can be called in other ways than by its contract


class Candidate(Struct, frozen=True):
    """Has an adapter, or plans to choose from. With neither, it can only be compiled."""

    entry: Declared
    files: list[Outline]
    adapter: str | None = None
    plans: tuple[Plan, ...] = ()
    by_teacher: bool = False
    slips: tuple[Mistake, ...] = ()  # against the task sheet, which the adapter makes up for

    @property
    def is_guess(self) -> bool:
        """It may be a mere helper that happens to take points and k."""
        return not (self.adapter or self.slips) and not any(plan.sure for plan in self.plans)


class Unbound(Struct, frozen=True):
    """Why a task cannot be run: the student's mistakes, or a reason for review."""

    files: list[Outline]
    problem: list[Mistake] | CompileError | Text
    draft: str | None = None


def find_candidates(
    task: str, contracts: Mapping[str, Contract], project: Project, exercise: Exercise
) -> list[Candidate | Unbound]:
    """`contracts` are those of all the exercise's tasks."""
    contract = contracts[task]
    if task == ANY_SHAPE and exercise.adapter is not None:
        return _for_adapter(exercise.adapter, project, exercise)
    if task == ANY_SHAPE and exercise.start.statements:
        return _for_statements(project, exercise)
    named = [each for each in project.classes() if each.name == contract.class_name]
    if task != ANY_SHAPE or exercise.require_contract:
        found = [_by_contract(task, contract, each, project) for each in named]
        return found or [_no_class(task, contract, project)]
    if not named and (broken := _broken(project, contract.class_name)):
        return [broken]
    others = {each.class_name for each in contracts.values()} - {contract.class_name}
    taken = {each.file.path for each in project.classes() if each.name in others}
    classes = [each for each in project.classes() if each.file.path not in taken]
    alike = [each for each in classes if says(each.name, "kmeans")]
    for group in (named, alike, classes):
        found = [c for each in group if (c := _any_shape(task, contract, each, project))]
        if found:
            # A review is about the class with the telling name, and not about one of its helpers.
            entries = [each.entry for each in found if isinstance(each, Candidate)]
            only_helpers = (
                alike and len(entries) == len(found) and _likeliest(alike)[0] not in entries
            )
            return [_nothing_callable(alike, project), *found] if only_helpers else found
    if taken and not alike:  # it follows the other tasks' sheets, so this one's class is missing
        return [_no_class(task, contract, project)]
    return [_nothing_callable(classes, project)]


def for_review(
    reason: Text, classes: list[Declared], project: Project, exercise: Exercise
) -> Unbound:
    """With a draft that lists these classes and those that they use."""
    files = project.needed(each.file for each in classes)
    listed = [*classes, *(c for c in project.classes() if c.file in files and c not in classes)]
    advice = text("check.not-callable", reason=reason)
    return Unbound(files or project.own, advice, draft_adapter(listed, exercise.language or "en"))


def _for_adapter(adapter: str, project: Project, exercise: Exercise) -> list[Candidate | Unbound]:
    words = dict.fromkeys(re.findall(r'(?:make|type)\s*\(\s*"(?:[^"]*[.$])?([^"]+)"', adapter))
    if not words:
        raise KitError(text("check.adapter-without-class"))
    used = [each for word in words for each in project.classes() if each.name == word]
    if not used:
        reason = text("check.adapter-classes", names=", ".join(words))
        broken = _broken(project, *words)
        return [broken or for_review(reason, _likeliest(project.classes()), project, exercise)]
    name = max(used, key=lambda each: says(each.name, "kmeans")).name
    candidates: list[Candidate | Unbound] = []
    for entry in (each for each in used if each.name == name):
        others = [project.nearest(word, entry.file) for word in words if word != name]
        files = project.needed([entry.file, *filter(None, others)])
        candidates.append(Candidate(entry, files, adapter, by_teacher=True))
    return candidates


def _for_statements(project: Project, exercise: Exercise) -> list[Candidate | Unbound]:
    """The entry is the class that they name and that most looks like k-Means."""
    words = set(re.findall(r"[\w$]+", exercise.start.statements or ""))
    used = [each for each in project.classes() if each.name in words]
    if not used:
        reason = text("check.statements-classes")
        broken = _broken(project, *words)
        return [broken or for_review(reason, _likeliest(project.classes()), project, exercise)]
    name = _likeliest(used)[0].name
    adapter = statements.adapter(exercise.start) if exercise.start.inputs else None
    return [
        Candidate(entry, project.needed([entry.file, start]), adapter, by_teacher=True)
        for entry in used
        if entry.name == name and (start := project.nearest(statements.CLASS, entry.file))
    ]


def _by_contract(
    task: str, contract: Contract, entry: Declared, project: Project
) -> Candidate | Unbound:
    files = project.needed([entry.file])
    slips = lacking(contract, entry, project)
    mistakes = [missing_method(task, contract, slip, entry, project) for slip in slips]
    if adapter := adapter_despite(slips, contract, entry, project):
        adapter = adapter.replace(f'"{contract.class_name}"', f'"{entry.java.name}"')
        return Candidate(entry, files, adapter, slips=tuple(mistakes))
    if task == ANY_SHAPE and len(slips) == 1 and (plans := find_plans(entry, project)):
        return Candidate(entry, files, plans=tuple(plans), slips=tuple(mistakes))
    # A syntax error can hide methods that are there.
    errors = (each.file.syntax_error for each in project.lineage(entry))
    return Unbound(files, next(filter(None, errors), mistakes))


def _any_shape(
    task: str, contract: Contract, entry: Declared, project: Project
) -> Candidate | Unbound | None:
    slips = lacking(contract, entry, project)
    has_name = entry.name == contract.class_name
    # Another constructor is another design; one other slip is just a slip.
    if not slips or (has_name and len(slips) == 1 and "<init>" not in slips[0].names):
        return _by_contract(task, contract, entry, project)
    follows_sheet = has_name and 2 * len(slips) <= len(contract.methods)
    if follows_sheet and adapter_despite(slips, contract, entry, project):
        return _by_contract(task, contract, entry, project)
    if plans := find_plans(entry, project):
        helpers = [each.file for plan in plans for each in plan.helpers]
        return Candidate(entry, project.needed([entry.file, *helpers]), plans=tuple(plans))
    return _by_contract(task, contract, entry, project) if follows_sheet else None


def _no_class(task: str, contract: Contract, project: Project) -> Unbound:
    near = nearest_class(contract, project)
    mistake = missing_class(task, contract, near)
    return _broken(project, contract.class_name) or Unbound([near.file] if near else [], [mistake])


def _broken(project: Project, *class_names: str) -> Unbound | None:
    """A file that should hold one of these classes, and is too broken to show it."""
    for file in project.own:
        mentions = not file.classes and not file.names.isdisjoint(class_names)
        if file.syntax_error and (PurePosixPath(file.path).stem in class_names or mentions):
            return Unbound([file], file.syntax_error)
    return None


def _nothing_callable(classes: list[Declared], project: Project) -> Candidate | Unbound:
    classes = _likeliest(classes)
    files = [file for file in project.own if says(PurePosixPath(file.path).name, "kmeans")]
    files += [each.file for each in classes[:1] if says(each.name, "kmeans")]
    if len(project.own) == 1:
        files = project.own
    for file in files:
        if file.syntax_error:
            return Unbound([file], file.syntax_error)
    if not classes:
        return Unbound(project.own, text("check.no-class"))
    return Candidate(classes[0], project.needed([classes[0].file]))


def _likeliest(classes: list[Declared]) -> list[Declared]:
    def likeness(declared: Declared) -> tuple[bool, bool, int]:
        name = declared.name
        return name.lower() == "kmeans", says(name, "kmeans"), len(declared.java.methods)

    return sorted(classes, key=likeness, reverse=True)[:1]
