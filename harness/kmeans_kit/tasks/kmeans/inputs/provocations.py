"""Points for a program that brought its own. Each set has as many, and lies in the same box.

Each function gives `count` rows between 0 and 1. The first k are the start, and there are at
least 4 more.
"""

import numpy as np

from kmeans_ref.arguments import Floats

GRID = 240  # steps of the range: places on it stay exact in whole numbers


def scattered(count: int, k: int, width: int) -> Floats:
    """Nothing is special about them, and a wrong distance shows."""
    return np.random.default_rng(0).uniform(0.02, 1, (count, width))


def with_twins_and_tie(count: int, k: int, width: int) -> Floats:
    """One point is there three times, and one lies halfway between the first two centres."""
    rows = scattered(count, k, width)
    rows[:k] = rows[:k] * 0.5 + 0.5
    rows[:2] = [[2 / 16], [4 / 16]]
    rows[k] = 3 / 16
    rows[k + 1 : k + 4] = rows[k + 1]
    return rows


def emptying(count: int, k: int, width: int) -> Floats:
    """Three different start points, of which the second loses its cluster in round 2.

    From 0, 1 and 21 it gets 1 and 10.5. Its mean, 5.75, is then further from 1 than 0 is, and
    further from 10.5 than the third centre, which the points at 12 have drawn near.
    """
    line = np.array([0, 1, 21, *(32 + 2 * np.arange(k - 3)), 10.5])
    line = np.append(line, np.linspace(11.6, 12.4, count - len(line)))
    return _along((line + 9) / (line.max() + 9), width)  # the origin is not among the points


def last_centre_rests(count: int, k: int, width: int) -> Floats:
    """Two centres travel briskly along a line, and the others rest at once."""
    first, second, *line = np.append(0.01, 0.48 * np.linspace(0.2, 1, count - k + 1) ** 1.3)
    return _along(np.array([first, second, *_lone(k), *line]), width)


def first_centre_rests(count: int, k: int, width: int) -> Floats:
    rows = last_centre_rests(count, k, width)
    return np.vstack([rows[:k][::-1], rows[k:]])


def one_axis_moves(count: int, k: int, width: int) -> Floats:
    rows = last_centre_rests(count, k, width)
    rows[:, :-1] = 0.37
    return rows


def slow(count: int, k: int, width: int) -> Floats:
    """A run of up to 30 rounds. In each, one point lies just behind the moving border.

    The others are heaped at two places, and the upper heap makes up the sum of the upper cluster.
    """
    moving = count - k + 2
    chain, lower = min(moving * 2 // 7, 30), moving // 3
    low, high = np.round(np.linspace(0, 0.04, lower) * GRID) / GRID, 0.47 * (moving - lower)
    line = list(low)
    for _ in range(chain):
        border = (np.mean(line) + high / (moving - len(line))) / 2
        line.append(np.floor(border * GRID - 0.1) / GRID)
        high -= line[-1]
    upper = moving - len(line)
    heap = high / upper + np.linspace(-0.02, 0.02, upper)
    first, *others, last = line
    return _along(np.array([first, last, *_lone(k), *others, *heap]), width)


def _lone(k: int) -> Floats:
    """Points at the far end, for all centres but two."""
    return np.linspace(1, 0.94, k - 2)


def _along(line: Floats, width: int) -> Floats:
    return np.repeat(line[:, None], width, axis=1)
