"""Finds the code that a task is about, and the adapter that calls it."""

from kmeans_kit.binding.adapters import describe, write_adapter
from kmeans_kit.binding.candidates import Candidate, Unbound, find_candidates, for_review
from kmeans_kit.binding.probe import Trial, dimensions, probe
from kmeans_kit.binding.project import Project
from kmeans_kit.compiling import Compiler
from kmeans_kit.exercise import Exercise
from kmeans_kit.jvm import Worker
from kmeans_kit.program import Binding, Call, Shape
from kmeans_kit.wording import KitError, Text, text

__all__ = ["Candidate", "Project", "Unbound", "bind", "find_candidates", "for_review"]


def bind(
    candidate: Candidate, project: Project, exercise: Exercise, worker: Worker, compiler: Compiler
) -> Binding | Unbound:
    """Compiles the candidate in the worker, and settles how it is called."""
    entry, adapter = candidate.entry, candidate.adapter
    paths = tuple(file.path for file in candidate.files)
    if error := compiler.compile(paths):
        return Unbound(candidate.files, error)
    shape, description = Shape(), None
    if adapter is None:
        try:
            trial, trusted = probe(candidate.readings, worker.run)
        except KitError as refused:  # the kit's own adapter is at fault: that must not end a class
            return for_review(refused.reason, [entry], project, exercise)
        description = describe(trial.reading, trial.outputs)
        if not trusted:
            reason = text("check.probe-failed", called=description, seen=_seen(trial))
            return for_review(reason, [entry], project, exercise)
        adapter, roles = write_adapter(trial.reading, trial.outputs), trial.reading.roles
        shape = Shape("start" in roles, "limit" in roles, dimensions(trial.reading))
    elif candidate.by_teacher:
        shape, description = _shape_of(adapter, worker), text("check.called-by-adapter")
    return Binding(entry.java, entry.file.path, paths, adapter, shape, description)


def _shape_of(adapter: str, worker: Worker) -> Shape:
    inputs = worker.parameters(adapter, "fit")
    if inputs is None or "points" not in inputs or not {"start", "k"}.intersection(inputs):
        raise KitError(text("check.adapter-without-fit"))
    [answer] = worker.run(adapter, [Call("dimensions", {}, budget=1000)])
    fixed = answer.value if isinstance(answer.value, int) and answer.value > 0 else None
    if fixed == 1:  # most fixtures have two
        raise KitError(text("check.adapter-one-dimension"))
    return Shape("start" in inputs, "limit" in inputs, fixed)


def _seen(trial: Trial) -> Text:
    if trial.failure:
        detail = " ".join(filter(None, [trial.failure.what, trial.failure.message]))
        return text("check.probe-stopped", detail=detail or trial.failure.id)
    return text("check.probe-unfinished" if trial.readable else "check.probe-unreadable")
