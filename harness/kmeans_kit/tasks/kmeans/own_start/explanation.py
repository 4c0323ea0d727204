"""Shows what is wrong with a run whose start is not known."""

from collections.abc import Sequence

import numpy as np

from kmeans_kit.records import Comparison, Counterexample, Mistake
from kmeans_kit.tasks.kmeans.bench import Trial
from kmeans_kit.tasks.kmeans.counterexample import plain
from kmeans_kit.tasks.kmeans.diagnosis import Sign
from kmeans_kit.tasks.kmeans.explanation import Explainer
from kmeans_kit.tasks.kmeans.own_start.bench import at_rest
from kmeans_kit.tasks.kmeans.own_start.cases import LIMIT, small_cases
from kmeans_kit.tasks.kmeans.rules import completed
from kmeans_kit.tasks.kmeans.smallest import size
from kmeans_kit.wording import text
from kmeans_ref.lloyd import update


class OwnStartExplainer(Explainer):
    def with_small(self, trials: Sequence[Trial], sign: Sign) -> list[Trial]:
        """Looks for a run on a few whole numbers that shows the sign, unless one is there."""
        showing = [trial for trial in trials if sign(trial) and not trial.case.hidden]
        wrong = showing and all(trial.violation == "clusters" for trial in showing)
        if wrong and all(size(trial.case).unwieldy for trial in showing):
            for batch in small_cases(self.subject.binding.shape):
                if found := list(filter(sign, self.bench.run(batch))):
                    return [*trials, *found]
        return list(trials)

    def without_input(self, id: str) -> Mistake:
        """For a mistake that only several runs together show."""
        return Mistake(id, "kmeans", text(f"kmeans.{id}-title"), text(f"own_start.{id}"))

    def too_few_clusters(self, trials: Sequence[Trial]) -> Mistake:
        trial = min(trials, key=lambda each: (each.case.check == "empty-cluster", size(each.case)))
        example, output = self._example(trial._replace(violation="clusters"), "")
        title, explanation = text("own_start.too-few-title"), text("own_start.too-few")
        return Mistake("unexplained", "kmeans", title, explanation, None, example, (), output)

    def _example(self, trial: Trial, check: str) -> tuple[Counterexample | None, str]:
        case, seen, violation = trial
        if case.hidden:
            return None, ""
        inputs = {"points": plain(case.points), "k": len(case.start)}
        if self.subject.binding.shape.limit:
            inputs["max_iterations"] = case.limit
        if seen.broken or check == "points-intact":
            return Counterexample("kmeans", inputs), seen.output
        table = _clusters(trial) if violation in ("clusters", "not-finite") else _counts(trial)
        return Counterexample("kmeans", inputs, text("kmeans.at-the-end"), table), seen.output


def _clusters(trial: Trial) -> tuple[Comparison, ...]:
    """There is no one right answer, so each half of the result is held against the other."""
    case, seen, _ = trial
    if not seen.finite:
        expected = text("own_start.finite")
        return (Comparison(text("kmeans.row-centres"), expected, plain(seen.centres), True),)
    labels, centres = completed(case, seen)
    if len(set(labels)) < len(case.start) and at_rest(case, seen):
        count = text("own_start.row-clusters")
        return (Comparison(count, len(case.start), len(set(labels)), True),)
    used = np.unique(labels)
    nearest = used[case.metric(case.array, centres[used]).argmin(axis=1)]
    means = update(case.array, labels, centres)
    moved = bool(np.abs(means - centres).max() > case.noise)
    return (
        Comparison(
            text("own_start.row-nearest"),
            nearest.tolist(),
            labels.tolist(),
            bool((nearest != labels).any()),
        ),
        Comparison(
            text("own_start.row-means"), plain(means.tolist()), plain(centres.tolist()), moved
        ),
    )


def _counts(trial: Trial) -> tuple[Comparison, ...]:
    case, seen, violation = trial
    if violation == "converged":
        return (Comparison(text("kmeans.row-converged"), not seen.converged, seen.converged, True),)
    expected = text("own_start.fewer" if case.limit >= LIMIT else "own_start.up-to", n=case.limit)
    return (Comparison(text("kmeans.row-iterations"), expected, seen.iterations, True),)
