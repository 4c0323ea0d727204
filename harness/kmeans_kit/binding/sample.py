"""The probe's input, and the tests by which a value is known for a clustering of it."""

from typing import Any

import numpy as np

from kmeans_kit.binding.plans import Plan
from kmeans_kit.calls import Call, Outcome, fit_inputs
from kmeans_kit.tasks.kmeans.steps import Run, find_run

LIMIT = 40  # unlike each size and each k, so that swapped arguments show in the result
BUDGET = 50_000_000

Shown = list[tuple[str, Any]]  # results, each with its role


class Sample:
    def __init__(self, points: Any, k: int) -> None:
        self.points, self.k = points, k
        self.start = points[np.argsort(points.sum(axis=1))[:k]]

    @classmethod
    def drawn(cls, plan: Plan, size: int, k: int, width: int | None, seed: int = 1) -> "Sample":
        """Without clusters, so that no single step ends at rest."""
        points = np.random.default_rng(seed).uniform(10, 100, (size, width or 2))
        whole = plan.takes_pixels or plan.point("points").whole or plan.point("start").whole
        return cls(np.round(points * 2.5) if whole else points, k)

    def call(self, watch: bool = False, **changes: Any) -> Call:
        inputs = fit_inputs(self.points, self.start, LIMIT) | changes
        return Call("fit", inputs, BUDGET, watch=watch)

    def run_in(self, outcome: Outcome) -> Run | None:
        run = find_run(outcome.trace, self.points, self.k)
        return run if run and len(run.states[0].centres) == self.k else None

    def stretched(self) -> "Sample":
        points = self.points.copy()
        points[:, -1] *= 10
        return Sample(points, self.k)

    def scaled(self) -> list["Sample"]:
        """As code sees it that first brings all columns to one range."""
        points, low = self.points, self.points.min(axis=0)
        scalings = [
            (points - low) / (points.max(axis=0) - low),
            (points - points.mean(axis=0)) / points.std(axis=0),
            points / points.max(axis=0),
        ]
        return [Sample(each, self.k) for each in scalings]

    def trimmed(self) -> list["Sample"]:
        """As code sees it that skips the first column, or the last."""
        return [Sample(each, self.k) for each in (self.points[:, 1:], self.points[:, :-1])]

    def fit_any(self, shown: Shown) -> bool:
        return any(self.fits(role, value) for role, value in shown)

    def rest_any(self, shown: Shown) -> bool:
        return any(self.rests(role, value) for role, value in shown)

    def fits(self, role: str, value: Any) -> bool:
        """Whether the value has the form that its role asks for."""
        if not isinstance(value, list):
            return role in ("iterations", "converged")
        if role == "centres":
            widths = {len(row) for row in value if row is not None}
            return len(value) <= self.k + 1 and widths == {self.points.shape[1]}  # 0 may be a dummy
        if len(value) < len(self.points) or not all(isinstance(label, int) for label in value):
            return False
        return bool(0 <= max(value) <= self.k)

    def rests(self, role: str, value: Any) -> bool:
        """A rough test for a whole run. Whether the run is right is for the task to say."""
        if not isinstance(value, list) or not self.fits(role, value):
            return False
        if role == "centres":
            centres = np.array([row for row in value if row], dtype=float)
        else:
            centres = self._means(np.array(value[: len(self.points)]))
        centres = centres[np.isfinite(centres).all(axis=-1)]
        if len(centres) < 2:
            return False
        nearest = np.linalg.norm(self.points[:, None] - centres, axis=2).argmin(axis=1)
        moves = self._means(nearest) - centres[np.unique(nearest)]
        near = np.ptp(self.points) / 2000 if (centres % 1).any() else 1
        return len(moves) > 1 and bool(np.abs(moves).max() < near)

    def _means(self, labels: Any) -> Any:
        return np.array([self.points[labels == each].mean(axis=0) for each in np.unique(labels)])
