"""Keeps each centre in its row from state to state, also if a hash table mixes them."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from kmeans_kit.tasks.kmeans.steps.passes import Pass
from kmeans_kit.tasks.kmeans.steps.run import State
from kmeans_ref.arguments import Floats, Indices


def same(one: Floats, other: Floats) -> bool:
    """Also if they hold NaN."""
    return one.tobytes() == other.tobytes()


def aligned(states: Sequence[State], steps: Sequence[Pass]) -> list[State]:
    """Gives each centre the row of the one that it came from."""
    rows_kept = list(states[:1])
    order = np.arange(len(states[0].centres))  # of the code's rows, in the latest aligned state
    for step, earlier, state in zip(steps, states, states[1:], strict=False):
        origins = _origins(step, earlier.labels)
        order = origins[order] if len(order) == len(origins) else np.arange(len(state.centres))
        if (order == np.arange(len(order))).all():
            rows_kept.append(state)
            continue
        labels = None if state.labels is None else np.append(order.argsort(), -1)[state.labels]
        rows_kept.append(replace(state, centres=state.centres[order], labels=labels))
    return rows_kept


def _origins(step: Pass, labels: Indices | None) -> Indices:
    """For each centre, its row after the move. Empty if the number of centres changes."""
    assert step.moved is not None
    count = len(step.centres)
    if len(step.moved) != count:
        return np.arange(0)
    means = step.means(step.nearest if labels is None else labels)
    reached = step.reached(np.where(np.isnan(means), step.centres, means))
    if np.count_nonzero(reached.any(axis=1)) == np.count_nonzero(reached.diagonal()):
        return np.arange(count)
    rows: dict[int, int] = {}
    for centre, row in np.argwhere(reached).tolist():
        if centre not in rows and row not in rows.values():
            rows[centre] = row
    if 2 * len(rows) <= count or len(rows) <= np.count_nonzero(reached.diagonal()):
        return np.arange(count)
    spare = iter(sorted(set(range(count)) - set(rows.values())))
    return np.array([rows[centre] if centre in rows else next(spare) for centre in range(count)])


def merged(states: Sequence[State]) -> list[State]:
    """Centres that are worked out again, to the same value, are one state."""
    distinct: list[State] = []
    for state in states:
        if distinct and same(distinct[-1].centres, state.centres):
            earlier = distinct.pop()
            labels = earlier.labels if state.labels is None else state.labels
            state = replace(earlier, labels=labels, passes=earlier.passes + state.passes)
        distinct.append(state)
    return distinct
