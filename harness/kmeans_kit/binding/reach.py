"""Which methods a call reaches, and which fields it counts on others to set."""

from collections.abc import Iterable

from msgspec import Struct

from kmeans_kit.binding.project import Declared, Project
from kmeans_kit.program import Method, Variable


class Setting(Struct, frozen=True):
    owner: Declared
    field: Variable


def all_methods(project: Project) -> list[Method]:
    return [method for declared in project.classes() for method in declared.java.methods]


def reached(first: Iterable[Method], project: Project) -> list[Method]:
    """These methods and all that they call. Methods of one name are not told apart."""
    methods = list(first)
    others = [method for method in all_methods(project) if method not in methods]
    for method in methods:  # grows as it goes
        methods += [each for each in others if each.name in method.calls]
        others = [each for each in others if each.name not in method.calls]
    return methods


def settings(called: list[Method], entry: Declared, project: Project) -> list[Setting]:
    """The fields that these methods read and leave to other code, as in

    static int maxIterations;
    public static void main(String[] args) { maxIterations = 100; cluster(points, 3); }
    """
    inside = reached(called, project)
    outside = [method for method in all_methods(project) if method not in inside]
    mains = reached((method for method in outside if method.name == "main"), project)
    needed = {name for m in inside for name in m.reads} - {name for m in inside for name in m.sets}
    has_object = not called[-1].static
    found = []
    for owner in project.classes():
        is_entry = owner in project.lineage(entry)
        for field in owner.java.fields:
            # A field with a value of its own needs nobody, unless `main` gives it another.
            writers = [m for m in outside if m in mains or not field.initialised]
            if (
                field.name in needed
                and (field.static or (is_entry and has_object))
                and any(_writes(method, field, owner, project) for method in writers)
            ):
                found.append(Setting(owner, field))
    return found


def _writes(method: Method, field: Variable, owner: Declared, project: Project) -> bool:
    if field.name not in method.sets | method.fills:
        return False
    home = next(each for each in project.classes() if method in each.java.methods)
    return home == owner or all(each.name != field.name for each in home.java.fields)
