"""What a run handed back, with its clusters numbered from 0."""

import math
from typing import Any, NamedTuple

import numpy as np

from kmeans_kit.records import Rows
from kmeans_kit.wording import Text, text
from kmeans_ref.arguments import Floats, Indices


class Malformed(NamedTuple):
    step: str  # the one whose result it is
    problem: Text


class Returned(NamedTuple):
    """A part is None where the code does not show it."""

    labels: Indices | None = None
    centres: Floats | None = None
    iterations: int | None = None
    converged: bool | None = None
    malformed: Malformed | None = None

    @property
    def has_clusters(self) -> bool:
        return self.labels is not None or self.centres is not None

    @property
    def has_counts(self) -> bool:
        return self.iterations is not None or self.converged is not None


def read(value: Any, points: Floats, k: int) -> Returned:
    """`value` is what the adapter's `fit` gave."""
    shown = value if isinstance(value, dict) else {"assignments": None}
    iterations, converged = shown.get("iterations"), shown.get("converged")
    counts = Returned(
        iterations=iterations if isinstance(iterations, int) else None,
        converged=converged if isinstance(converged, bool) else None,
    )
    if malformed := _wrong_type(shown, len(points)):
        return counts._replace(malformed=malformed)
    labels, centres = _from_zero(shown.get("assignments"), shown.get("centres"), points, k)
    labels, centres = _without_gaps(labels, centres)
    if malformed := _wrong_size(labels, centres, k, points.shape[1]):
        return counts._replace(malformed=malformed)
    return counts._replace(
        labels=None if labels is None else np.array(labels),
        centres=None if centres is None else np.array(centres, dtype=np.float64),
    )


def _holds(values: Any, *types: type) -> bool:
    return isinstance(values, list) and set(map(type, values)) <= set(types)


def _wrong_type(shown: dict[str, Any], n: int) -> Malformed | None:
    if "assignments" in shown:
        labels = shown["assignments"]
        if not _holds(labels, int):
            return Malformed("assignment", text("kmeans.no-assignments"))
        if len(labels) != n:
            problem = text("kmeans.assignments-length", actual=len(labels), expected=n)
            return Malformed("assignment", problem)
    if "centres" in shown:
        centres = shown["centres"]
        rows = [row for row in centres if row is not None] if isinstance(centres, list) else []
        if not rows or not all(_holds(row, int, float) for row in rows):
            return Malformed("update", text("kmeans.no-centres"))
    return None


def _from_zero(labels: Any, centres: Any, points: Floats, k: int) -> tuple[Any, Any]:
    if labels is None or min(labels) < 1:
        return labels, centres
    lowered = [label - 1 for label in labels]
    if centres is None:
        return lowered, None
    if len(centres) == k + 1:  # row 0 is a dummy
        return lowered, centres[1:]
    # The first cluster may just be empty.
    return min(labels, lowered, key=lambda each: _misfit(each, centres, points)), centres


def _misfit(labels: list[int], centres: Any, points: Floats) -> tuple[bool, float]:
    if max(labels) >= len(centres):
        return True, math.inf
    total = 0.0
    for label, point in zip(labels, points.tolist(), strict=True):
        centre = centres[label]
        distance = math.dist(point, centre) if centre and len(centre) == len(point) else math.inf
        total += math.inf if math.isnan(distance) else distance * distance
    return False, total


def _without_gaps(labels: Any, centres: Any) -> tuple[Any, Any]:
    """A dropped cluster may leave a null in its place."""
    if centres is not None and None in centres:
        kept = [index for index, centre in enumerate(centres) if centre is not None]
        if labels is not None:
            labels = [kept.index(label) if label in kept else -1 for label in labels]
        centres = [centres[index] for index in kept]
    return labels, centres


def _wrong_size(labels: list[int] | None, centres: Rows | None, k: int, d: int) -> Malformed | None:
    if centres is not None:
        if len(centres) > k:
            return Malformed(
                "update", text("kmeans.centres-length", actual=len(centres), expected=k)
            )
        for centre in centres:
            if len(centre) != d:
                problem = text("kmeans.centre-length", actual=len(centre), expected=d)
                return Malformed("update", problem)
    clusters = k if centres is None else len(centres)
    for label in (min(labels), max(labels)) if labels else ():
        if not 0 <= label < clusters:
            problem = text("kmeans.label-range", label=label, clusters=clusters)
            return Malformed("assignment", problem)
    return None
