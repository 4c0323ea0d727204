"""A program that never gets through its first round, on the data that it came with."""

import re

from msgspec.structs import replace

from kmeans_kit.intake.limits import DATA_BYTES
from kmeans_kit.judge.failures import failure_mistake, is_gap
from kmeans_kit.records import Mistake
from kmeans_kit.tasks.kmeans.programs.answers import K
from kmeans_kit.tasks.kmeans.programs.search import Starter, TriedLaunch

OWN_FAULTS = re.compile("NullPointer|IndexOutOfBounds|Arithmetic|ConcurrentModification|ClassCast")
OTHER_SEEDS = (1, 2, 3)


def sure_crash(starter: Starter) -> Mistake | None:
    """All tries that began to measure its own data crashed in one line of the k-Means."""
    own = (each for each in starter.tried if not each.recipe.missing or each.recipe.missing.file)
    measured = [trial for trial in own if trial.subtractions]
    trial = next((each for each in measured if _is_as_handed_in(each, starter)), None)
    if trial is None or (failure := trial.outcome.failure) is None or is_gap(failure):
        return None
    in_kmeans = any(re.search("(?i)k.?mean[^/]*$", frame.file) for frame in failure.frames)
    if not in_kmeans or not OWN_FAULTS.search(failure.what):
        return None
    again = starter.program.run(
        [replace(trial.call, seed=seed, watch=False) for seed in OTHER_SEEDS]
    )
    failures = [*(each.outcome.failure for each in measured), *(each.failure for each in again)]
    if all(each and each.frames[:1] == failure.frames[:1] for each in failures):
        return failure_mistake("kmeans", failure, None, "")
    return None


def _is_as_handed_in(trial: TriedLaunch, starter: Starter) -> bool:
    """The kit chose no more than k, or which of the submission's files to name."""
    recipe, read = trial.recipe, starter.read_by(trial)
    named = {answer.word for answer in recipe.answers}
    if recipe.has_guess or not named <= {K.word, *trial.missed}:
        return False
    texts = [file.text for file in read]
    if trial.missed:
        stand_in = recipe.missing
        if not (stand_in and stand_in.file and stand_in.is_whole and set(trial.missed) <= named):
            return False
        texts.append("\n".join(stand_in.lines))
    is_cut = any(len(each.encode()) > 0.9 * DATA_BYTES for each in texts)
    return not is_cut and not (any(recipe.shortens(file) for file in read))
