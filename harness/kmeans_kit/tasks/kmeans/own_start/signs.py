"""What many runs from unknown starts show together."""

from collections.abc import Callable, Sequence

import numpy as np

from kmeans_kit.judge.task import OWN_FIXTURES
from kmeans_kit.tasks.kmeans.bench import Trial
from kmeans_kit.tasks.kmeans.case import Case
from kmeans_kit.tasks.kmeans.diagnosis import Sign, nan_without_points
from kmeans_kit.tasks.kmeans.own_start.bench import is_full
from kmeans_kit.tasks.kmeans.own_start.cases import ROOMY, TINY
from kmeans_kit.tasks.kmeans.rules import completed, unusable
from kmeans_ref.lloyd import update

# What Java throws at the mean, the first element or the map entry of nothing.
ON_NOTHING = {"ArithmeticException", "NoSuchElementException", "NullPointerException"}


def is_roomy(case: Case) -> bool:
    """Whether most starts give every cluster some points."""
    return len(case.points) == ROOMY and case.check in ("stopping", "large-values")


def finished_and_wrong(trials: Sequence[Trial]) -> tuple[list[Trial], list[Trial]]:
    finished = [trial for trial in trials if not trial.seen.broken]
    return finished, [trial for trial in finished if trial.violation == "clusters"]


def mostly(trials: Sequence[Trial], *violations: str) -> bool:
    return 2 * sum(trial.violation in violations for trial in trials) > len(trials)


def same_results(first: Sequence[Trial], second: Sequence[Trial]) -> bool:
    def results(trials: Sequence[Trial]) -> list[object]:
        return [(trial.seen.assignments, trial.seen.centres) for trial in trials]

    return results(first) == results(second)


def spoilt_by_empty_cluster(trials: Sequence[Trial]) -> list[Trial]:
    """Runs with a NaN, and those that broke off as runs on inputs that invite an empty cluster."""
    crowded = [trial for trial in trials if trial.case.check == "empty-cluster"]
    ways = {
        _way(trial)
        for trial in crowded
        if _throws_on_nothing(trial) or _way(trial)[0] in ("endless-loop", "malformed")
    }
    return [trial for trial in trials if trial.violation == "not-finite" or _way(trial) in ways]


def _way(trial: Trial) -> tuple[object, ...]:
    failure = trial.seen.failure
    if failure is None:
        return (trial.violation,)
    return failure.id, failure.what, failure.frames[:1] if failure.id == "exception" else ()


def _throws_on_nothing(trial: Trial) -> bool:
    failure = trial.seen.failure
    return failure is not None and (failure.what in ON_NOTHING or "length 0" in failure.message)


EMPTY_CLUSTER: dict[str, Sign] = {
    "empty-cluster-nan": nan_without_points,
    "empty-cluster-crash": _throws_on_nothing,
}


def centres_stay(trials: Sequence[Trial]) -> dict[str, Sign]:
    """Every centre is still one of the points, and not because medoids were meant."""

    def on_points(trial: Trial) -> bool:
        centres, points = np.array(trial.seen.centres or [[np.inf]]), trial.case.array
        return bool(np.abs(centres[:, None] - points).max(axis=2).min(axis=1).max() < 1e-4)

    def off_middle(trial: Trial) -> bool:
        labels, centres = completed(trial.case, trial.seen)
        places = np.vstack([centres, update(trial.case.array, labels, centres)])
        own, middle = np.split(trial.case.metric(places, trial.case.array).argmin(axis=1), 2)
        return bool((own != middle).any())

    roomy = [trial for trial in trials if is_roomy(trial.case)]
    if roomy and all(map(on_points, roomy)) and sum(map(off_middle, roomy)) > 0.8 * len(roomy):
        return {"centre-not-updated": lambda t: t.violation == "clusters" and on_points(t)}
    return {}


def collapses_only_when_huge(trials: Sequence[Trial]) -> bool:
    """No centre can win a point there, although the code finds its start in any other range."""
    huge = [
        trial for trial in trials if trial.case.extent > 1e10 and trial.case.check != OWN_FIXTURES
    ]
    roomy = [is_full(trial) for trial in trials if is_roomy(trial.case)]
    stuck = not any(is_full(trial) or trial.seen.broken for trial in huge)
    return stuck and sum(roomy) > 0.8 * len(roomy)


def counts_pile_up(fresh: Sequence[Trial], shared: Sequence[Trial]) -> bool:
    counts = [trial.seen.iterations or 0 for trial in shared]
    most = max(trial.seen.iterations or 0 for trial in fresh)
    return counts == sorted(set(counts)) and counts[-1] > 2 * most


def early_stop(
    trials: Sequence[Trial], again: Callable[[Sequence[Trial], int], list[Trial] | None]
) -> dict[str, Sign]:
    """`again` repeats runs under a limit, if the code takes one."""
    wrong = finished_and_wrong(trials)[1]
    if all(len(set(completed(*trial[:2])[0])) == 1 for trial in wrong):
        return {"zero-start-labels": lambda t: t.violation == "clusters" and len(t.case.start) == 1}
    slow = [trial for trial in wrong if len(trial.case.points) >= ROOMY]
    # Without centres, code that never moves them would look the same.
    moves = all(trial.seen.centres and len(trial.case.start) > 1 for trial in wrong)
    if moves and len(slow) > 2 and all(map(_half_right, wrong)):
        once, twice = again(slow, 1), again(trials, 2)
        if once and twice and same_results(trials, twice) and all(map(_means_right, once)):
            return {"stops-after-first-round": lambda t: t.violation == "clusters" and is_full(t)}
    return {}


def only_long_runs_unfinished(wrong: Sequence[Trial]) -> bool:
    short = sum(len(trial.case.points) <= TINY for trial in wrong)
    return short <= 1 and all(len(t.case.start) > 1 and _half_right(t) for t in wrong)


def are_garbled(trials: Sequence[Trial]) -> bool:
    """Whether results on changed points are far from right for the points as they were given."""
    roomy = [trial for trial in trials if is_roomy(trial.case)]
    near = [t for t in roomy if not unusable(t.seen) and _share_nearest(t) > 0.8]
    return 2 * len(near) < len(roomy) and 2 * sum(t.seen.modified for t in roomy) > len(roomy)


def _share_nearest(trial: Trial) -> float:
    case, seen, _ = trial
    labels, centres = completed(case, seen)
    means = update(case.array, labels, centres)
    return float((case.metric(case.array, means).argmin(axis=1) == labels).mean())


def _means_right(trial: Trial) -> bool:
    case, seen, _ = trial
    if seen.broken:
        return False
    labels, centres = completed(case, seen)
    return bool(np.abs(update(case.array, labels, centres) - centres).max() <= 2 * case.noise)


def _half_right(trial: Trial) -> bool:
    """As a right run is between two steps."""
    labels, centres = completed(trial.case, trial.seen)
    nearest = trial.case.metric(trial.case.array, centres).argmin(axis=1)
    return _means_right(trial) or bool((nearest == labels).all())
