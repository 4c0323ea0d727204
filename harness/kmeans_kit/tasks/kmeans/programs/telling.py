"""Says how a program was started, and what became of it."""

from collections.abc import Sequence
from functools import reduce

from kmeans_kit.tasks.kmeans.programs.answers import Response
from kmeans_kit.tasks.kmeans.programs.search import MANY_SUBTRACTIONS, Starter, TriedLaunch
from kmeans_kit.wording import Text, text

FEW_SUBTRACTIONS = 15


def how_started(starter: Starter, trials: Sequence[TriedLaunch]) -> Text:
    first = trials[0]
    count, width = first.runs[0].points.shape
    ks = sorted({len(run.states[0].centres) for trial in trials for run in trial.runs})
    runs = sum(len(trial.runs) for trial in trials)
    seen = text(
        "started.seen", runs=runs, points=count, dimensions=width, ks=", ".join(map(str, ks))
    )
    parts = [*_launch(starter, first), seen]
    if any(trial.variation.distinct for trial in trials):
        parts.append(text("started.repeated-rows"))
    return _sentences(parts)


def how_launched(starter: Starter, trial: TriedLaunch) -> Text:
    return _sentences(_launch(starter, trial))


def why_not_seen(starter: Starter) -> Text:
    """About the try that got furthest."""
    trial = max(starter.tried, key=lambda each: each.progress)
    failure = trial.outcome.failure
    if trial.subtractions > (MANY_SUBTRACTIONS if failure else FEW_SUBTRACTIONS):
        end = text("started.not-readable")
    elif trial.ran_out:
        end = text("started.no-end")
    elif failure and failure.id == "no-answer" and failure.frames:
        end = text("started.no-answer", file=failure.frames[0].file, line=failure.frames[0].line)
    elif failure and failure.frames:
        place = failure.frames[0]
        end = text(
            "started.stopped", what=failure.what or failure.id, file=place.file, line=place.line
        )
    else:
        end = text("started.no-distances")
    return _sentences([end, *_launch(starter, trial)])


def _launch(starter: Starter, trial: TriedLaunch) -> list[Text]:
    recipe, k = trial.recipe, trial.variation.k
    command = " ".join(
        ["java", starter.program.main, *(each.with_k(k) for each in recipe.arguments)]
    )
    by_teacher = starter.program.exercise.start.statements
    parts = [text("started.statements") if by_teacher else text("started.main", command=command)]
    parts = [starter.program.called] if starter.program.called else parts
    if recipe.clicks:
        numbers = ", ".join(str(number + 1) for number in recipe.clicks)
        parts.append(text("started.clicked", numbers=numbers))
    prescribed = (starter.program.exercise.start.input or "").splitlines()
    answers = [*map(Response, prescribed), *dict(recipe.typed).values()]
    if trial.outcome.read_input and answers:
        words = ", ".join(f"`{each.with_k(k) or 'Enter'}`" for each in answers)
        parts.append(text("started.typed", answers=words))
    if read := starter.read_by(trial):
        names = ", ".join(f"`{file.path}`" for file in read[:3]) + (", …" if read[3:] else "")
        parts.append(text("started.read", files=names))
    if recipe.missing and trial.missed:
        parts.append(text("started.missing", file=trial.missed[0], data=recipe.missing.description))
    return parts


def _sentences(parts: Sequence[Text]) -> Text:
    return reduce(lambda first, second: text("started.and", first=first, second=second), parts)
