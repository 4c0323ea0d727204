"""The probe's input, and the tests by which a value is known for a clustering of it."""

from typing import Any

import numpy as np

from kmeans_kit.binding.results import Output
from kmeans_kit.calls import Call, fit_inputs

LIMIT = 40  # unlike each size and each k, so that swapped arguments show in the result
BUDGET = 50_000_000


class Sample:
    def __init__(self, points: Any, k: int) -> None:
        self.points, self.k = points, k
        self.start = points[np.argsort(points.sum(axis=1))[:k]]

    @classmethod
    def drawn(cls, size: int, k: int, dimensions: int | None) -> "Sample":
        """Whole numbers without clusters, so that no single step ends at rest."""
        return cls(np.random.default_rng(1).integers(1, 100, (size, dimensions or 2)) * 1.0, k)

    def call(self, **changes: Any) -> Call:
        return Call("fit", fit_inputs(self.points, self.start, LIMIT) | changes, BUDGET)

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

    def without_last_column(self) -> "Sample":
        return Sample(self.points[:, :-1], self.k)

    def fits(self, output: Output, value: Any) -> bool:
        """Whether the value has the form that its role asks for."""
        if not output.shows_clusters:
            return output.place.offered or bool(value)
        if not isinstance(value, list):
            return False
        if output.role == "centres":
            rows = [row for row in value if row is not None]
            widths = {len(row) for row in rows}
            return len(value) <= self.k + 1 and widths == {self.points.shape[1]}  # 0 may be a dummy
        if len(value) < len(self.points) or not all(isinstance(label, int) for label in value):
            return False
        return 0 <= max(value) <= self.k and (output.place.offered or len(set(value)) > 1)

    def rests(self, output: Output, value: Any) -> bool:
        """A rough test for a whole run. Whether the run is right is for the task to say."""
        if not output.shows_clusters or not self.fits(output, value):
            return False
        if output.role == "centres":
            centres = np.array([row for row in value if row], dtype=float)
        else:
            centres = self._means(np.array(value[: len(self.points)]))
        centres = centres[np.isfinite(centres).all(axis=-1)]
        if len(centres) < 2:
            return False
        nearest = np.linalg.norm(self.points[:, None] - centres, axis=2).argmin(axis=1)
        moves = self._means(nearest) - centres[np.unique(nearest)]
        near = 1 if output.whole else np.ptp(self.points) / 2000
        return len(moves) > 1 and bool(np.abs(moves).max() < near)

    def _means(self, labels: Any) -> Any:
        return np.array([self.points[labels == each].mean(axis=0) for each in np.unique(labels)])
