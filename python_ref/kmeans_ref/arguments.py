"""Checks of arguments, so that the algorithms can assume clean arrays."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

LARGEST = 1e100  # squares of such numbers can still be summed


def as_points(values: ArrayLike, name: str = "points", *, like: Floats | None = None) -> Floats:
    """One row a point, with as many columns as `like`. A flat list is points on a line."""
    try:
        points = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must be rows of numbers, all of one length") from None
    if points.ndim == 1:
        points = points[:, None]
    if points.ndim != 2 or points.size == 0:
        raise ValueError(f"{name} must have at least one row and column, not shape {points.shape}")
    if not np.abs(points).max() <= LARGEST:
        row, column = np.argwhere(~(np.abs(points) <= LARGEST))[0]
        raise ValueError(
            f"{name}[{row}][{column}] is {points[row, column]}, not a number within ±{LARGEST}"
        )
    if like is not None and points.shape[1] != like.shape[1]:
        raise ValueError(f"{name} must have {like.shape[1]} columns, not {points.shape[1]}")
    return points


def as_labels(values: ArrayLike, points: Floats, name: str = "assignments") -> Indices:
    labels = np.asarray(values)
    if labels.shape != (len(points),) or labels.dtype.kind not in "iu" or labels.min() < 0:
        raise ValueError(f"{name} must be {len(points)} whole numbers from 0, one a point")
    return labels.astype(np.intp, copy=False)


def check_count(value: int, name: str, most: int | None = None) -> None:
    if not isinstance(value, Integral) or value < 1:
        raise ValueError(f"{name} must be a whole number from 1, not {value!r}")
    if most is not None and value > most:
        raise ValueError(f"{name} is {value}, but there are only {most} points")
