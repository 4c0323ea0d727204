"""Finds the code that a task is about, and the adapter that calls it."""

from msgspec.structs import replace

from kmeans_kit.binding import statements
from kmeans_kit.binding.adapters import describe, write_adapter
from kmeans_kit.binding.candidates import Candidate, Unbound, find_candidates, for_review
from kmeans_kit.binding.probe import TriedPlan, probe
from kmeans_kit.binding.project import Project
from kmeans_kit.binding.reasons import why_not_called
from kmeans_kit.calls import Call
from kmeans_kit.compiling import Compiler
from kmeans_kit.exercise import Exercise
from kmeans_kit.java_code import Binding, Shape
from kmeans_kit.jvm import Worker
from kmeans_kit.wording import KitError, text

__all__ = ["Candidate", "Project", "Unbound", "bind", "find_candidates", "for_review"]


def bind(
    candidate: Candidate, project: Project, exercise: Exercise, worker: Worker, compiler: Compiler
) -> Binding | Unbound:
    """Compiles the candidate in the worker, and settles how it is called."""
    entry, adapter = candidate.entry, candidate.adapter
    paths = tuple(file.path for file in candidate.files)
    if error := compiler.compile(paths):
        return Unbound(candidate.files, error)
    if candidate.by_teacher and exercise.start.statements:
        mending = compiler.mending(paths)
        unfit = any(gap.file.endswith(f"/{statements.CLASS}.java") for gap in mending.gaps)
        if unfit and mending.excuse:
            return for_review(mending.excuse, [entry], project, exercise)
    if adapter is not None:
        binding = Binding(entry.java, entry.file.path, paths, adapter)
        if not candidate.by_teacher:
            return binding
        if exercise.start.statements:
            description = text("check.called-by-statements")
            return replace(binding, shape=statements.shape(exercise.start), description=description)
        description = text("check.called-by-adapter")
        return replace(binding, shape=_shape_of(adapter, worker), description=description)
    attempt = _probed(candidate, worker)
    if attempt is None or not attempt.trusted:
        if candidate.slips:
            return Unbound(candidate.files, list(candidate.slips))
        return for_review(why_not_called(entry, attempt, project), [entry], project, exercise)
    adapter = write_adapter(attempt.plan, attempt.outputs)
    description = describe(attempt.plan, attempt.outputs)
    return Binding(entry.java, entry.file.path, paths, adapter, attempt.shape, description)


def _probed(candidate: Candidate, worker: Worker) -> TriedPlan | None:
    try:
        return probe(candidate.plans, worker.run) if candidate.plans else None
    except KitError:  # the kit's own adapter was refused: that must not end a class
        return None


def _shape_of(adapter: str, worker: Worker) -> Shape:
    inputs = worker.parameters(adapter, "fit")
    if inputs is None or "points" not in inputs or not {"start", "k"}.intersection(inputs):
        raise KitError(text("check.adapter-without-fit"))
    [answer] = worker.run(adapter, [Call("dimensions", {}, budget=1000)])
    fixed = answer.value if isinstance(answer.value, int) and answer.value > 0 else None
    if fixed == 1:  # most fixtures have two
        raise KitError(text("check.adapter-one-dimension"))
    return Shape("start" in inputs, "limit" in inputs, fixed)
