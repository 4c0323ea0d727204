"""The lessons' examples: NAME.csv holds the points, NAME.start.csv the start centres.

README.md beside them says where each comes from.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from kmeans_ref.arguments import Floats

FOLDER = Path(__file__).parent
NAMES = (
    "line",
    "rectangle",
    "exact-tie",
    "plant-growth",
    "iris",
    "commuters",
    "wide-and-dense",
    "parallel",
    "outlier",
)


class Example(NamedTuple):
    points: Floats
    start: Floats
    columns: tuple[str, ...]


def load(name: str) -> Example:
    if name not in NAMES:
        raise ValueError(f"name must be one of {', '.join(NAMES)}, not {name!r}")
    _, *points = (FOLDER / f"{name}.csv").read_text("utf-8").splitlines()
    header, *start = (FOLDER / f"{name}.start.csv").read_text("utf-8").splitlines()
    columns = tuple(header.split(","))
    return Example(_numbers(points, len(columns)), _numbers(start, len(columns)), columns)


def _numbers(lines: list[str], width: int) -> Floats:
    """A column beyond the start's holds the true classes."""
    return np.array([line.split(",")[:width] for line in lines], dtype=np.float64)
