"""Says why a class could not be called. Only what is known: a mere guess is never shown."""

from kmeans_kit.binding.adapters import spell_call
from kmeans_kit.binding.arguments import arguments_for
from kmeans_kit.binding.names import says
from kmeans_kit.binding.probe import TriedPlan
from kmeans_kit.binding.project import Declared, Project
from kmeans_kit.binding.types import Types
from kmeans_kit.wording import Text, text


def why_not_called(entry: Declared, attempt: TriedPlan | None, project: Project) -> Text:
    if attempt and attempt.plan.sure and (seen := _seen(attempt)):
        return seen
    methods, types = project.methods(entry), Types(project, entry)
    if not entry.java.methods:
        return text("check.lacks-methods", name=entry.name)
    for run in (m for m in methods if says(m.name, "whole-run") and not says(m.name, "getter")):
        for each in (each for each in run.parameters if not arguments_for(each, types)):
            return text("check.lacks-argument", method=run.name, type=each.type, name=each.name)
    return text("check.lacks-run", name=entry.name)


def _seen(attempt: TriedPlan) -> Text | None:
    """None where only the kit's own adapter went wrong."""
    call, failure = spell_call(attempt.plan), attempt.failure
    if failure is None:
        return text("check.probe-unreadable", call=call)
    if failure.id == "adapter-error" or not failure.frames:
        return None
    what, place = failure.what or failure.id, failure.frames[0]
    return text("check.probe-stopped", call=call, what=what, file=place.file, line=place.line)
