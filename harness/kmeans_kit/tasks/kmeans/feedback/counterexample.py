"""Shows a flaw: the input, the round, and what should have been beside what was."""

from typing import Any

import numpy as np

from kmeans_kit.java_code import Binding
from kmeans_kit.judge.inputs import to_paste
from kmeans_kit.records import Comparison, Counterexample
from kmeans_kit.tasks.kmeans.feedback.replay import replay_of
from kmeans_kit.tasks.kmeans.judging.attempt import Attempt, Flaw
from kmeans_kit.tasks.kmeans.judging.reference import reference
from kmeans_kit.tasks.kmeans.judging.result import as_round
from kmeans_kit.tasks.kmeans.judging.rounds import Round
from kmeans_kit.wording import Text, text

TableLine = tuple[str, Any, Any]  # what it is, as it should be, and as it was


def counterexample(flaw: Flaw, binding: Binding | None) -> Counterexample:
    """`binding` is None for a program that was started."""
    attempt, case = flaw.attempt, flaw.attempt.case
    inputs: dict[str, Any] = {"points": plain(case.points)}
    if case.shape.start:
        inputs["start"] = plain(case.start)
    else:
        inputs["k"] = case.k
    if case.shape.limit:
        inputs["max_iterations"] = case.limit
    with np.errstate(all="ignore"):
        heading, lines = _table(flaw)
        replay = None if flaw.kind == "state" else replay_of(attempt)
    table = tuple(
        Comparison(text(f"kmeans.row-{name}"), right, actual, differs=_differs(right, actual))
        for name, expected, seen in lines
        if seen is not None
        for right, actual in [(plain(expected), plain(seen))]
    )
    java = _java(flaw, binding) if binding and not binding.description else ""
    return Counterexample("kmeans", inputs, heading if table else None, table, java, replay)


def _table(flaw: Flaw) -> tuple[Text, list[TableLine]]:
    attempt, round, kind = flaw.attempt, flaw.round, flaw.kind
    end = text("kmeans.second-object" if kind == "state" else "kmeans.at-the-end")
    if kind == "modified":
        return end, [("points", text("kmeans.points-intact"), text("kmeans.points-changed"))]
    if kind == "too-few":
        return end, [("clusters", attempt.case.k, (as_round(attempt).sizes > 0).sum())]
    if kind == "online" or (attempt.failure and kind in ("crash", "state")):
        return end, []
    if round is None or kind in ("result", "malformed"):
        return end, _results(attempt) + (_counts(attempt) if kind == "state" else [])
    if kind == "start":
        given = attempt.case.start if attempt.case.shape.start else attempt.case.k
        had = round.before if attempt.case.shape.start else len(round.before)
        return text("kmeans.at-the-start"), [("centres", given, had)]
    if kind == "assign":
        nearest = round.space.nearest(round.before)
        expected = np.where(round.choices.wrong, nearest, round.labels)
        lines = [("centres", round.before, round.before), ("assignments", expected, round.labels)]
        return text("kmeans.round-assign", number=round.number), lines
    if kind in ("move", "stray", "unmoved"):
        lines = [
            ("assignments", round.labels, round.labels),
            ("centres", round.means, _moved(round)),
        ]
        return text("kmeans.round-move", number=round.number), lines
    if kind == "early":
        missing = round if round.after is None else round.following()
        lines = [
            ("assignments", missing.labels, round.labels),
            ("centres", missing.means, _moved(round)),
        ]
        return text("kmeans.round-stopped", number=missing.number), lines
    return end, _counts(attempt, about_limit=kind in ("limit", "short"))


def _moved(round: Round) -> Any:
    return round.before if round.after is None else round.after


def _results(attempt: Attempt) -> list[TableLine]:
    returned = attempt.returned
    if not returned.has_clusters:
        return []
    if attempt.case.shape.start:
        right = reference(attempt.case).rounds[-1]
    elif attempt.rounds:
        right = attempt.rounds[-1]
    else:
        result = as_round(attempt)
        right = result.following() if result.at_mean else result
    return [
        ("assignments", right.labels, returned.labels),
        ("centres", right.means, returned.centres),
    ]


def _counts(attempt: Attempt, about_limit: bool = False) -> list[TableLine]:
    case, returned = attempt.case, attempt.returned
    if about_limit:
        return [("iterations", case.limit, attempt.moves)]
    rounds = attempt.rounds if attempt.run or not case.shape.start else reference(case).rounds
    count, converged = min(len(rounds), case.limit), len(rounds) < case.limit
    miscounted = returned.iterations is not None and abs(returned.iterations - count) > 1
    return [
        ("iterations", count if miscounted else returned.iterations, returned.iterations),
        ("converged", converged, returned.converged),
    ]


def _differs(expected: Any, actual: Any) -> bool:
    if isinstance(expected, Text) or np.shape(expected) != np.shape(actual):
        return True
    return not np.allclose(expected, actual, rtol=1e-7, atol=0)


def plain(value: Any) -> Any:
    """Lists, with whole numbers as such."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list):
        return [plain(each) for each in value]
    return (
        int(value)
        if isinstance(value, float) and value.is_integer() and abs(value) < 1e15
        else value
    )


def _java(flaw: Flaw, binding: Binding) -> str:
    case, name = flaw.attempt.case, binding.entry.simple_name
    methods = {method.name for method in binding.entry.methods}
    getter = "getCenters" if "getCenters" in methods else "getCentres"
    printed = [
        "java.util.Arrays.toString(model.getAssignments())",
        f"java.util.Arrays.deepToString(model.{getter}())",
    ]
    if flaw.kind == "modified":
        printed = ["java.util.Arrays.deepToString(points)"]
    elif flaw.kind in ("early", "late", "limit", "short", "count", "flag", "state"):
        printed.append('model.getIterations() + " " + model.hasConverged()')
    lines = [f"{name} model = new {name}(start);", f"model.fit(points, {case.limit});"]
    if flaw.kind == "state":
        lines.insert(0, f"new {name}(start).fit(points, {case.limit});")
    lines += [f"System.out.println({each});" for each in printed]
    return to_paste({"points": case.points, "start": case.start}, "\n".join(lines))
