"""The ways in which a class that follows no task sheet could be asked to run k-Means."""

from collections.abc import Iterator
from itertools import islice, product

from msgspec import Struct

from kmeans_kit.binding.names import says
from kmeans_kit.binding.project import Declared, Project
from kmeans_kit.binding.reach import Setting, all_methods, reached, settings
from kmeans_kit.binding.types import REALS, TRUTHS, WHOLE, Point, Types, element
from kmeans_kit.java_code import Method, Variable

MOST_PLANS = 8  # each costs compiled adapters
MOST_PARAMETERS = 8
MOST_SETTINGS = 5
PIXELS = Point(whole=True)  # colours, each packed into one `int`


class Use(Struct, frozen=True):
    """One call, and what each of its parameters is given."""

    method: Method
    roles: tuple[str, ...]


class Plan(Struct, frozen=True):
    types: Types
    uses: tuple[Use, ...]  # the constructor if any, setters, and last what does the work
    settings: tuple[tuple[Setting, str], ...]  # fields to set, and their roles
    inputs: dict[str, Variable]  # the parameter or field that takes each role
    sure: bool  # that this is the whole algorithm, so that a wrong result is the code's fault

    @property
    def methods(self) -> list[Method]:
        return [use.method for use in self.uses]

    @property
    def guesses_limit(self) -> bool:
        return "limit" in self.inputs and not says(self.inputs["limit"].name, "at-most")

    @property
    def takes_pixels(self) -> bool:
        return says(self.inputs["points"].name, "pixels") and not self.point("points").fields

    def point(self, role: str) -> Point:
        """The type of the points, or of the start centres."""
        return self.types.points(self.inputs[role].type) or PIXELS

    @property
    def helpers(self) -> list[Declared]:
        """Classes that the adapter creates, and that the entry class may not mention."""
        types = (element(each.type) or each.type for each in self.inputs.values())
        return [found for type in types if (found := self.types.implementation(type))]


def find_plans(entry: Declared, project: Project) -> list[Plan]:
    """The likeliest first: the outermost method, then the one that lets the caller choose most."""
    types = Types(project, entry)
    methods = project.methods(entry)
    sequences = islice(_sequences(methods, types), 50 * MOST_PLANS)
    plans = [plan for uses in sequences for plan in _plans(uses, types)]
    workers = {plan.methods[-1] for plan in plans}
    inner = {name for m in workers for name in m.calls - {m.name}}
    plans.sort(
        key=lambda plan: (
            plan.methods[-1].name in inner,
            not plan.sure,
            plan.methods[-1].name == "<init>",
            "start" not in plan.inputs,
            -len(plan.inputs),
        )
    )
    return plans[:MOST_PLANS]


def roles_of(variable: Variable, types: Types) -> list[str]:
    """What a parameter or a field may be. Where its name does not tell, the probe will."""

    def named(*roles: str) -> list[str]:
        return [role for role in roles if says(variable.name, role)][:1]

    point = types.points(variable.type)
    if point and (point.maker or not point.fields) and "Set<" not in variable.type:
        return named("spare", "start", "points") or ["points", "start"]
    if variable.name.lower() == "n" and variable.type in WHOLE:
        return ["k", "size", "limit"]
    if variable.type in WHOLE:
        return named("seed", "restarts", "limit", "k", "dimensions", "size") or ["k", "limit"]
    if variable.type in REALS:
        return named("tolerance")
    if variable.type in TRUTHS:
        return named("verbose")
    if variable.type == "int[]":
        return ["points"] if named("pixels") else named("assignments")
    if element(variable.type) == "String":
        return ["names"] if named("assignments") else []
    if _is_strategy(variable.type, types):
        return ["strategy"]
    return ["random"] if variable.type == "Random" else []


def _is_strategy(type: str, types: Types) -> bool:
    """An interface such as `Distance`, with one fitting class that needs no arguments."""
    declared, chosen = types.own_class(type), types.implementation(type)
    if declared is None or chosen is None or not declared.java.abstract:
        return False
    return any(m.name == "<init>" and not m.parameters for m in types.project.methods(chosen))


def _uses(method: Method, types: Types) -> list[Use]:
    if len(method.parameters) > MOST_PARAMETERS:
        return []
    choices = product(*(roles_of(parameter, types) for parameter in method.parameters))
    return [Use(method, roles) for roles in choices if len(set(roles)) == len(roles)]


def _sequences(methods: list[Method], types: Types) -> Iterator[tuple[Use, ...]]:
    constructors = [use for m in methods if m.name == "<init>" for use in _uses(m, types)]
    for method in filter(_may_work, methods):
        for work in _uses(method, types):
            for first in [()] if method.static else [(each,) for each in constructors]:
                yield (*first, *_preparations((*first, work), methods, types), work)
    yield from ((constructor,) for constructor in constructors)


def _may_work(method: Method) -> bool:
    if says(method.name, "getter") and not method.parameters:
        return False
    other_jobs = ("step", "preparation", "setter", "aside")
    return method.name != "<init>" and not any(says(method.name, job) for job in other_jobs)


def _preparations(uses: tuple[Use, ...], methods: list[Method], types: Types) -> list[Use]:
    """Setters for what is not yet given, and an `init` that the code leaves to its caller."""
    given = {role for use in uses for role in use.roles}
    inside = reached((use.method for use in uses), types.project)
    called = {method.name for method in inside}
    usable = [m for m in methods if m.name not in called and (m.static or len(uses) > 1)]
    chosen = []
    for method in usable:
        if says(method.name, "setter") and len(method.parameters) == 1:
            roles = roles_of(_subject(method, method.parameters[0]), types)
            matters = any(method.sets & each.reads for each in inside) or method.calls
            if matters and len(roles) == 1 and roles[0] not in {*given, "assignments"}:
                given.add(roles[0])
                chosen.append(Use(method, (roles[0],)))
    if "start" in given or any(says(name, "preparation") for name in called):
        return chosen
    starts = [m for m in usable if says(m.name, "preparation") and m.returns == "void"]
    return chosen + [use for method in starts for use in _uses(method, types)][:1]


def _subject(method: Method, parameter: Variable) -> Variable:
    """A setter's name says more than its parameter's."""
    is_setter = says(method.name, "setter") and len(method.parameters) == 1
    return Variable(method.name[3:], parameter.type) if is_setter else parameter


def _plans(uses: tuple[Use, ...], types: Types) -> Iterator[Plan]:
    """One for each way to fill the fields that the code expects to be set; often none."""
    parameters = {
        role: _subject(use.method, parameter)
        for use in uses
        for role, parameter in zip(use.roles, use.method.parameters, strict=True)
    }
    if "points" not in parameters:
        return
    unset = settings([use.method for use in uses], types.entry, types.project)
    if len(unset) > MOST_SETTINGS:
        return
    for roles in product(*(_roles_of_setting(each.field, types) for each in unset)):
        filled = tuple(zip(unset, roles, strict=True))
        inputs = {role: setting.field for setting, role in filled} | parameters
        if not inputs.keys() & {"k", "start"}:
            continue
        point = types.points(inputs["points"].type) or PIXELS
        # A field may have sized an array before it is set.
        named = all(role != "k" and roles_of(each.field, types) == [role] for each, role in filled)
        sure = named and not point.guessed and _is_whole_run(uses, types)
        yield Plan(types, uses, filled, inputs, sure)


def _roles_of_setting(field: Variable, types: Types) -> list[str]:
    """None for an array or a list: the code may need more of it than its contents."""
    return [] if element(field.type) else roles_of(field, types)


def _is_whole_run(uses: tuple[Use, ...], types: Types) -> bool:
    """Its name says so, nobody calls it round after round, and no step is left to the caller."""
    work, project = uses[-1].method.name, types.project
    called = {m.name for m in reached((use.method for use in uses), project)}
    # Beside a class KMeans, `train` in a class KNN is something else.
    names = f"{types.entry.name} {work}"
    is_topic = says(names, "clustering") or not any(
        says(c.name, "kmeans") for c in project.classes()
    )
    return (
        is_topic
        and says(work, "whole-run")
        and not any(work in m.repeats for m in all_methods(project) if m.name not in called)
        and all(
            method.name in called or says(method.name, "getter")
            for method in project.methods(types.entry)
            if says(method.name, "step") and not method.private
        )
    )
