"""Shows where a run leaves the reference: the round, the half-step, and both side by side."""

from typing import Any

import numpy as np

from kmeans_kit.program import Binding
from kmeans_kit.records import Comparison, Counterexample, Replay, Rows, Step
from kmeans_kit.tasks.kmeans.bench import Bench, Trial, reference_steps, steps
from kmeans_kit.tasks.kmeans.case import Case
from kmeans_kit.tasks.kmeans.endings import agrees, same_centres, same_labels
from kmeans_kit.tasks.kmeans.observation import Observation
from kmeans_kit.wording import Text, text

Table = tuple[Comparison, ...]


def counterexample(bench: Bench, binding: Binding, trial: Trial, check: str) -> Counterexample:
    """`check` is the skill that the mistake belongs to, if it is known."""
    case, seen, violation = trial
    inputs: dict[str, Any] = {"points": plain(case.points), "start": plain(case.start)}
    if binding.shape.limit:
        inputs["max_iterations"] = case.limit
    java = "" if binding.description else _java(binding, case, check)
    if check == "points-intact":
        intact, changed = text("kmeans.points-intact"), text("kmeans.points-changed")
        row = Comparison(text("kmeans.row-points"), intact, changed, differs=True)
        return Counterexample("kmeans", inputs, text("kmeans.at-the-end"), (row,), java)
    if seen.broken or not violation:
        return Counterexample("kmeans", inputs, java=java)

    heading, table = text("kmeans.at-the-end"), _table(trial, len(case.reference.path))
    if check == "fresh-state":  # a run round by round would start from fresh fields
        return Counterexample("kmeans", inputs, text("kmeans.second-object"), table, java)
    if check == "limit" or not binding.shape.limit:  # such code cannot be run round by round
        return Counterexample("kmeans", inputs, heading, table, java)

    path = bench.path(case)
    if violation in ("clusters", "not-finite"):
        heading, table = _first_difference(path, check) or (heading, table)
    replay = None
    if shown := steps(path):
        replay = Replay(case.points, case.start, reference_steps(case), _until_end(shown, seen))
    return Counterexample("kmeans", inputs, heading, table, java, replay)


def _first_difference(path: list[Trial], check: str) -> tuple[Text, Table] | None:
    for number, trial in enumerate(path, 1):
        case, seen, violation = trial
        expected = case.reference.path[number - 1]
        if seen.broken:
            return None
        if agrees(seen, expected.labels, expected.after, case.noise):
            continue
        # On an open input right code may differ here too, but this run is known to end wrongly.
        if not case.is_open and violation not in ("clusters", "not-finite"):
            continue
        if check == "stopping":
            half = "stopped"
        elif check in ("update", "empty-cluster") or same_labels(seen, expected.labels):
            half = "move"
        else:
            half = "assign"
        return text(f"kmeans.round-{half}", number=number), _table(trial, number, counts=False)
    return None


def _table(trial: Trial, number: int, counts: bool = True) -> Table:
    case, seen, violation = trial
    rounds = min(len(case.reference.path), case.limit)
    expected = case.reference.path[min(number, rounds) - 1]
    labels_right = same_labels(seen, expected.labels)
    centres_right = same_centres(seen, expected.after, case.noise)
    if violation in ("iterations", "converged"):
        labels_right = centres_right = True
    rows: list[tuple[str, Any, Any, bool]] = [
        ("assignments", expected.labels, seen.assignments, not labels_right),
        ("centres", plain(expected.after), plain(seen.centres), not centres_right),
    ]
    if counts:
        converged = len(case.reference.path) <= case.limit
        miscounted = abs((seen.iterations or 0) - rounds) > 1 or violation == "clusters"
        rows += [
            ("iterations", rounds, seen.iterations, miscounted and seen.iterations != rounds),
            ("converged", converged, seen.converged, seen.converged != converged),
        ]
    return tuple(
        Comparison(text(f"kmeans.row-{name}"), right, actual, differs)
        for name, right, actual, differs in rows
        if actual is not None
    )


def _until_end(shown: tuple[Step, ...], seen: Observation) -> tuple[Step, ...]:
    """Code that has stopped gives the same answer under every higher limit."""
    while len(shown) > max(seen.iterations or 1, 1) and shown[-1] == shown[-2]:
        shown = shown[:-1]
    return shown


def plain(rows: Rows | None) -> list[list[float]] | None:
    if rows is None:
        return None
    return [[int(v) if float(v).is_integer() and abs(v) < 1e15 else v for v in row] for row in rows]


def _java(binding: Binding, case: Case, check: str) -> str:
    names = {method.name for method in binding.entry.methods}
    getter = "getCenters" if "getCenters" in names else "getCentres"
    name = binding.entry.simple_name
    start = f"new {name}(new double[][] {_literal(case.start)})"
    printed = [
        "java.util.Arrays.toString(model.getAssignments())",
        f"java.util.Arrays.deepToString(model.{getter}())",
    ]
    if check == "points-intact":
        printed = ["java.util.Arrays.deepToString(points)"]
    elif check in ("stopping", "limit", "reporting", "fresh-state"):
        printed.append('model.getIterations() + " " + model.hasConverged()')
    lines = [f"double[][] points = {_literal(case.points)};"]
    if check == "fresh-state":
        lines.append(f"{start}.fit(points, {case.limit});")
    lines += [f"{name} model = {start};", f"model.fit(points, {case.limit});"]
    return "\n".join([*lines, *(f"System.out.println({each});" for each in printed)])


def _literal(rows: Rows) -> str:
    def number(value: float) -> str:
        if abs(value) >= 2**31:  # too large for an int literal
            return np.format_float_scientific(value, trim="-").replace("+", "")
        return np.format_float_positional(value, trim="-")

    return "{" + ", ".join("{" + ", ".join(map(number, row)) + "}" for row in rows) + "}"
