"""Judges random starts by how often each one comes up."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from kmeans_kit.judge.answers import Answer
from kmeans_kit.records import Comparison
from kmeans_kit.wording import text
from kmeans_ref.arguments import Floats

Centres = tuple[tuple[float, ...], ...]  # sorted, since the order of the centres is free
Weigh = Callable[[Floats, list[int]], Floats]  # a weight a point, given those drawn so far

OTHER: Centres = ()  # whatever is not k points of the data

# Chernoff: a count whose surprise is this large has a chance below e^-25, on either side.
SURPRISE = 25
RARE = 1e-6  # allowed even for an impossible start: a `float` draw is exactly 0 now and then
MOST_ROWS = 6


def surprise(count: int, draws: int, chance: float) -> float:
    """draws times the Kullback-Leibler divergence of the observed share from the chance."""
    chance = min(max(chance, RARE), 1 - RARE)
    sides = ((count, chance), (draws - count, 1 - chance))
    return sum(seen * math.log(seen / (draws * share)) for seen, share in sides if seen)


class Chances(Answer):
    """The exact distribution of drawing k points, one after the other, by `weigh`."""

    def __init__(self, points: Floats, k: int, weigh: Weigh) -> None:
        self.rows = [tuple(row) for row in points.tolist()]
        self.k = k
        self.chances: dict[Centres, float] = defaultdict(float)
        paths: list[tuple[list[int], float]] = [([], 1)]
        for _ in range(k):
            paths = [
                ([*drawn, p], chance * share)
                for drawn, chance in paths
                for p, share in enumerate(_shares(weigh(points, drawn)))
                if share
            ]
        for drawn, chance in paths:
            self.chances[tuple(sorted(self.rows[p] for p in drawn))] += chance

    def allows(self, actual: dict[str, int]) -> bool:
        return max(self._surprises(self._counts(actual)).values()) < SURPRISE

    def has_form(self, actual: dict[str, int]) -> bool:
        return all(self._read(key) is not None for key in actual)

    def compare(self, actual: dict[str, int]) -> tuple[Comparison, ...]:
        counts = self._counts(actual)
        surprises = self._surprises(counts)
        shown = sorted(surprises, key=lambda start: (-surprises[start], start))[:MOST_ROWS]
        return tuple(
            Comparison(
                text("starts.start", centres=_spelled(start)) if start else text("starts.other"),
                round(self.chances.get(start, 0) * counts.total()),
                counts[start],
                surprises[start] >= SURPRISE,
            )
            for start in sorted(shown)
        )

    def _read(self, key: str) -> Centres | None:
        centres = json.loads(key)
        widths = [len(centre or ()) for centre in centres or ()]
        return (
            tuple(sorted(map(tuple, centres))) if widths == [len(self.rows[0])] * self.k else None
        )

    def _counts(self, actual: dict[str, int]) -> Counter[Centres]:
        counts: Counter[Centres] = Counter()
        for key, count in actual.items():
            start = self._read(key)
            counts[start if start and set(start) <= set(self.rows) else OTHER] += count
        return counts

    def _surprises(self, counts: Counter[Centres]) -> dict[Centres, float]:
        return {
            start: surprise(counts[start], counts.total(), self.chances.get(start, 0))
            for start in {*counts, *self.chances}
        }


class NotFromData(Chances):
    def allows(self, actual: dict[str, int]) -> bool:
        return self.has_form(actual) and self._counts(actual).keys() == {OTHER}


class AlwaysTheSame(Chances):
    def allows(self, actual: dict[str, int]) -> bool:
        return len(actual) == 1 and OTHER not in self._counts(actual)


def _shares(weights: Floats) -> Any:
    if not weights.any():
        raise ValueError("there are fewer than k different points")
    return (weights / weights.sum()).tolist()


def _spelled(start: Centres) -> str:
    centres = [", ".join(f"{x:g}" for x in centre) for centre in start]
    return "  ".join(f"({each})" if len(start[0]) > 1 else each for each in centres)
