"""The ways in which a class that follows no task sheet could be asked to run k-Means."""

from collections.abc import Iterator
from itertools import islice, product

from msgspec import Struct
from msgspec.structs import replace

from kmeans_kit.binding.arguments import Argument, Use, arguments_for, uses_of
from kmeans_kit.binding.names import says
from kmeans_kit.binding.project import Declared, Project
from kmeans_kit.binding.reach import Setting, all_methods, reached, settings, written
from kmeans_kit.binding.types import REALS, Point, Types, element
from kmeans_kit.java_code import Method, Variable

MOST_PLANS = 8  # each costs compiled adapters
MOST_SETTINGS = 5


class Plan(Struct, frozen=True):
    types: Types
    uses: tuple[Use, ...]  # the constructor if any, preparations, and last what does the work
    settings: tuple[tuple[Setting, Argument], ...]  # fields to set
    inputs: dict[str, Variable]  # the parameter or field that takes each role
    guessed: bool  # something may be meant otherwise, so only a right result can be trusted

    @property
    def methods(self) -> list[Method]:
        return [use.method for use in self.uses]

    @property
    def is_program(self) -> bool:
        """It offers no way to pass points and k, so it is run as a `main` would be."""
        passed = {role for use in self.uses for role in use.roles}
        return "points" not in passed or not self.inputs.keys() & {"k", "start"}

    @property
    def sure(self) -> bool:
        """That this is the whole algorithm, even if it never gets round."""
        work, project = self.methods[-1].name, self.types.project
        called = {method.name for method in reached(self.methods, self.types.methods)}
        steps = [m for m in project.methods(self.types.entry) if says(m.name, "step")]
        return (
            self.is_plain
            and says(work, "whole-run")
            and not any(work in m.repeats for m in all_methods(project) if m.name not in called)
            and all(m.name in called or m.private or says(m.name, "getter") for m in steps)
        )

    @property
    def is_plain(self) -> bool:
        """Beside a class KMeans, `train` in a class KNN is something else."""
        is_topic = says(f"{self.types.entry.name} {self.methods[-1].name}", "clustering")
        has_rival = any(says(each.name, "kmeans") for each in self.types.project.classes())
        return not self.guessed and (is_topic or not has_rival)

    @property
    def guesses_limit(self) -> bool:
        return "limit" in self.inputs and not says(self.inputs["limit"].name, "at-most")

    @property
    def takes_pixels(self) -> bool:
        if "points" not in self.inputs:
            return "image" in self.inputs
        return says(self.inputs["points"].name, "pixels") and not self.point("points").fields

    @property
    def dimensions(self) -> int | None:
        if self.takes_pixels:
            return 3
        axes = 2 if "y" in self.inputs else max(use.per_point for use in self.uses)
        return axes if axes > 1 else self.point("points").dimensions

    def point(self, role: str) -> Point:
        """The type of the points, or of the start centres."""
        type = self.inputs[role].type if role in self.inputs else "double[]"
        return self.types.points(type) or self.types.point(type) or Point()

    @property
    def helpers(self) -> list[Declared]:
        """Classes that the adapter creates, and that the entry class may not mention."""
        points = (self.types.implementation(element(each.type)) for each in self.inputs.values())
        made = (inner.owner for use in self.uses for inner in use.with_inner())
        return [*filter(None, points), *made]


def find_plans(entry: Declared, project: Project, programs: bool = False) -> list[Plan]:
    """The likeliest first. A constructor is tried alone before a method can take its credit."""
    types = Types(project, entry)
    sequences = islice(_sequences(types, programs), 50 * MOST_PLANS)
    plans = [plan for uses in sequences for plan in _plans(uses, types, programs)]
    plans = [plan for plan in plans if plan.is_program == programs]
    workers = {plan.methods[-1] for plan in plans}
    inner = {name for m in workers for name in m.calls - {m.name}}

    def likelihood(plan: Plan) -> tuple[int, ...]:
        work = plan.methods[-1]
        return (
            not programs and work.name != "<init>",
            work.name in inner,
            not plan.sure,
            -len(reached([work], types.methods)),
            "start" not in plan.inputs,
            -len(plan.inputs),
        )

    return sorted(plans, key=likelihood)[:MOST_PLANS]


def _sequences(types: Types, with_loaders: bool) -> Iterator[tuple[Use, ...]]:
    entry, methods = types.entry, types.project.methods(types.entry)
    constructors = [use for m in methods if m.name == "<init>" for use in uses_of(entry, m, types)]
    yield from ((constructor,) for constructor in constructors)
    for work in (use for m in methods if _may_work(m) for use in uses_of(entry, m, types)):
        for first in [()] if work.method.static else [(each,) for each in constructors]:
            for loads in {False, with_loaders}:
                yield (*first, *_preparations((*first, work), types, loads), work)


def _may_work(method: Method) -> bool:
    is_getter = says(method.name, "getter") and not method.parameters
    other_job = any(says(method.name, job) for job in ("step", "preparation", "aside"))
    return not (method.name == "<init>" or is_getter or other_job)


def _preparations(uses: tuple[Use, ...], types: Types, with_loaders: bool) -> list[Use]:
    """Methods that the code leaves to its caller, and that store something which it reads.

    These are setters and adders for what is not yet given, and an `init`. With loaders, they
    are also those that read a file, or fill a field for which the kit has no value.
    """
    given = {role for use in uses for role in use.roles}
    inside = reached((use.method for use in uses), types.methods)
    read = {name for method in inside for name in method.reads}
    unset = {each.field.name for each in settings(uses, types) if element(each.field.type)}
    own = types.project.methods(types.entry)
    starts = "start" in given or any(says(m.name, "preparation") for m in own if m in inside)
    chosen = []
    for method in sorted(own, key=lambda each: not each.parameters):
        stores = written(method, types) & read
        is_free = method.name not in ("<init>", "main") and (method.static or len(uses) > 1)
        if not (is_free and stores) or method in inside or uses[-1].method.name in method.calls:
            continue
        for use in _as_preparation(method, types):
            new = set(use.roles) - given - {"assignments"}
            is_start = says(method.name, "preparation") and not starts
            is_setter = says(method.name, "setter") and new - {"file"}
            if is_start or is_setter or (with_loaders and ("file" in new or stores & unset)):
                chosen.append(use)
                given, unset, starts = given | new, unset - stores, starts or is_start
                starts |= "start" in new
    return sorted(chosen, key=lambda use: says(use.method.name, "preparation"))


def _as_preparation(method: Method, types: Types) -> list[Use]:
    """A setter's name says more than its parameter's. `addPoint` is called for each point."""
    parameters, per_point = method.parameters, 0
    by_axis = len(parameters) > 1 and all(says(each.name, "axis") for each in parameters)
    if not says(method.name, "setter") or not (len(parameters) == 1 or by_axis):
        return uses_of(types.entry, method, types)[:1]
    subject = Variable(method.name.removeprefix("set"), parameters[0].type)
    point = f"{subject.type}[]" if by_axis else subject.type
    if method.fills and types.point(point):
        subject = Variable("start" if says(subject.name, "start") else "points", f"{point}[]")
        per_point = len(parameters)
    arguments = arguments_for(subject, types)
    is_clear = len(arguments) == 1 and not arguments[0].guessed
    is_complete = per_point or not by_axis
    return [Use(types.entry, method, (*arguments,), per_point)] if is_clear and is_complete else []


def _plans(uses: tuple[Use, ...], types: Types, with_fields: bool) -> Iterator[Plan]:
    """One for each way to fill the fields that the code expects to be set; often none."""
    given = [each for use in uses for inner in use.with_inner() for each in inner.arguments]
    roles = {each.role for each in given}
    unset = settings(uses, types)
    if with_fields and roles.isdisjoint({"points", "file", "image"}):
        unset += [each for each in _points_fields(uses, types) if each not in unset][:1]
    if len(unset) > MOST_SETTINGS or ("points" not in roles and roles & {"spare", "y", "start"}):
        return
    choices = {each: _values(each, types) for each in unset}
    kept = [each for each in unset if not choices[each] and _may_stay(each.field)]
    unset = [each for each in unset if each not in kept]
    unclear = bool(kept) or any(len(each) > 1 for each in choices.values())
    for values in product(*(choices[each] for each in unset)):
        inputs = {each.role: each.variable for each in (*values, *given) if each.role}
        plan = Plan(types, uses, tuple(zip(unset, values, strict=True)), inputs, guessed=False)
        doubts = (
            unclear or plan.point("points").guessed,
            any(each.guessed for each in (*values, *given)),
            any(each.role == "k" for each in values),  # it may have sized an array by then
            roles >= {"points", "file"},
        )
        yield replace(plan, guessed=any(doubts))


def _may_stay(field: Variable) -> bool:
    """A choice that `main` would change. A default for the end of the run could be blamed."""
    may_end_run = field.type in REALS or says(field.name, "limit")
    return field.initialised and not (element(field.type) or may_end_run)


def _points_fields(uses: tuple[Use, ...], types: Types) -> list[Setting]:
    """Those that the work reads and does not fill."""
    inside = reached([uses[-1].method], types.methods)
    names = {name for m in inside for name in m.reads} - written(uses[-1].method, types)
    fields = [Setting(types.entry, f) for f in types.project.fields(types.entry) if f.name in names]
    return [each for each in fields if element(each.field.type) and _values(each, types)]


def _values(setting: Setting, types: Types) -> list[Argument]:
    """Of arrays and lists only the points: the code may need more of another than its contents."""
    if not setting.field.static and setting.owner not in types.project.lineage(types.entry):
        return []
    values = arguments_for(setting.field, types)
    if element(setting.field.type):
        return [each for each in values if each.role == "points" and len(values) == 1]
    return [each for each in values if not (each.guessed and each.role)]
