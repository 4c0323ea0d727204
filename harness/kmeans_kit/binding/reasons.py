"""Says why a class could not be called. Only what is known: a mere guess is never shown."""

from kmeans_kit.binding.adapters import spell_call
from kmeans_kit.binding.names import says
from kmeans_kit.binding.plans import roles_of
from kmeans_kit.binding.probe import TriedPlan
from kmeans_kit.binding.project import Declared, Project
from kmeans_kit.binding.reach import settings
from kmeans_kit.binding.types import Types
from kmeans_kit.java_code import Method
from kmeans_kit.wording import Text, text


def why_not_called(entry: Declared, attempt: TriedPlan | None, project: Project) -> Text:
    if attempt and attempt.plan.sure and (seen := _seen(attempt)):
        return seen
    types = Types(project, entry)

    def roles(method: Method) -> set[str]:
        return {role for each in method.parameters for role in roles_of(each, types)}

    methods = project.methods(entry)
    runs = [m for m in methods if says(m.name, "whole-run") and not says(m.name, "getter")]
    ways_in = [*runs, *(m for m in methods if m.name == "<init>" or says(m.name, "setter"))]
    taken = {role for method in ways_in for role in roles(method)}
    if not runs:
        return text("check.lacks-run", name=entry.name)
    if "points" not in taken:
        return text("check.lacks-points", name=entry.name, method=runs[0].name)
    for run in (each for each in runs if "points" in roles(each)):
        constructors = [m for m in methods if m.name == "<init>" and not run.static]
        for each in settings([*constructors, run], entry, project):
            return text("check.lacks-setting", method=run.name, field=each.field.name)
    missing = "call" if taken & {"k", "start"} else "k"
    return text(f"check.lacks-{missing}", name=entry.name, method=runs[0].name)


def _seen(attempt: TriedPlan) -> Text | None:
    """None where only the kit's own adapter went wrong."""
    call, failure = spell_call(attempt.plan), attempt.failure
    if failure is None:
        return text("check.probe-unreadable", call=call)
    if failure.id == "adapter-error" or not failure.frames:
        return None
    what, place = failure.what or failure.id, failure.frames[0]
    return text("check.probe-stopped", call=call, what=what, file=place.file, line=place.line)
