"""Which methods a call reaches, and which fields it counts on others to set."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from kmeans_kit.binding.arguments import Use
from kmeans_kit.binding.project import Declared, Project
from kmeans_kit.binding.types import Types
from kmeans_kit.java_code import Method, Variable


class Setting(Struct, frozen=True):
    owner: Declared
    field: Variable


def all_methods(project: Project) -> list[Method]:
    return [method for declared in project.classes() for method in declared.java.methods]


def reached(first: Iterable[Method], among: list[Method]) -> list[Method]:
    """These methods and all that they call. Methods of one name are not told apart."""
    by_name: dict[str, list[Method]] = {}
    for method in among:
        by_name.setdefault(method.name, []).append(method)
    methods = list(first)
    for method in methods:  # grows as it goes
        for name in sorted(method.calls):
            methods += by_name.pop(name, [])
    return methods


def written(method: Method, types: Types) -> set[str]:
    return {name for each in reached([method], types.methods) for name in each.sets | each.fills}


def settings(uses: Sequence[Use], types: Types) -> list[Setting]:
    """The fields that these calls read and leave to other code, as in

    static int maxIterations;
    public static void main(String[] args) { maxIterations = 100; cluster(points, 3); }
    """
    project, everything = types.project, all_methods(types.project)
    calls = [inner for use in uses for inner in use.with_inner()]
    inside = set(reached((use.method for use in calls), types.methods))
    needed = {name for m in inside for name in m.reads} - {name for m in inside for name in m.sets}
    for use in uses[:-1]:  # an adder or a loader has done its part
        needed -= written(use.method, types)
    counted = {name for method in inside for name in method.fills}
    mains = set(reached((m for m in everything if m.name == "main"), everything))
    writers: dict[str, list[tuple[Declared, Method]]] = {}
    for home in project.classes():
        for method in (each for each in home.java.methods if each not in inside):
            for name in needed & (method.sets | method.fills):
                writers.setdefault(name, []).append((home, method))
    made = [use.owner for use in calls if use.method.name == "<init>"]
    with_object = [each for owner in made for each in project.lineage(owner)]
    return [
        Setting(owner, field)
        for owner in project.classes()
        for field in owner.java.fields
        if field.static or owner in with_object
        if not (field.type == "int" and field.name in counted)
        # A field with a value of its own needs nobody, unless `main` gives it another.
        if any(
            (method in mains or not field.initialised) and _means(field, owner, home)
            for home, method in writers.get(field.name, [])
        )
    ]


def _means(field: Variable, owner: Declared, home: Declared) -> bool:
    """Whether its name, in this other class, can mean this field."""
    return home == owner or all(each.name != field.name for each in home.java.fields)
