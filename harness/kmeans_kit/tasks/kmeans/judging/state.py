"""Judges whether one run affects the next. All other runs get fresh static fields; these share."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from kmeans_kit.tasks.kmeans.checks import FRESH
from kmeans_kit.tasks.kmeans.judging.attempt import Flaw, Proof
from kmeans_kit.tasks.kmeans.judging.bench import Bench, by_result
from kmeans_kit.tasks.kmeans.judging.judge import Judgement


def judge_state(bench: Bench, alone: Sequence[Judgement]) -> Judgement:
    """Runs these cases again in a row. Results may differ, if a static `Random` picks the start."""
    cases = [each.attempt.case for each in alone]
    shared = list(map(by_result, cases, bench.outcomes(cases, keep_state=True)))
    spoilt = _counts_pile_up(alone, shared)
    if not spoilt and any(map(_may_be_spoilt, alone, shared)):
        outcomes = bench.outcomes(cases, watch=True, keep_state=True)
        known = {flaw.kind for each in alone for flaw in each.flaws}
        watched = map(bench.by_watching, shared, outcomes)
        spoilt = next((j for j in watched if any(f.kind not in known for f in j.flaws)), None)
    if spoilt:
        return Judgement(spoilt.attempt, [Flaw("state", (FRESH,), spoilt.attempt)], [])
    return Judgement(alone[0].attempt, [], [Proof(FRESH, each.attempt) for each in alone])


def _may_be_spoilt(alone: Judgement, shared: Judgement) -> bool:
    only_watched = not shared.attempt.returned.has_clusters
    return only_watched or (not shared.attempt.looked_right and _summary(alone) != _summary(shared))


def _summary(judgement: Judgement) -> list[object]:
    parts = judgement.attempt.returned
    return [part.tobytes() if isinstance(part, np.ndarray) else part for part in parts]


def _counts_pile_up(alone: Sequence[Judgement], shared: Sequence[Judgement]) -> Judgement | None:
    totals = list(accumulate(each.attempt.returned.iterations or 0 for each in alone))
    counts = [each.attempt.returned.iterations for each in shared]
    return shared[1] if totals[0] and counts == totals else None
