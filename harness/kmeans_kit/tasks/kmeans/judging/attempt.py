"""One run of the code, as far as it is known, and the forms in which it is judged."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from kmeans_kit.calls import Failure
from kmeans_kit.records import Frame
from kmeans_kit.tasks.kmeans.checks import DIMENSIONS, EDGES, EMPTY, LARGE, TIES
from kmeans_kit.tasks.kmeans.inputs.case import Case
from kmeans_kit.tasks.kmeans.judging.reference import space_of
from kmeans_kit.tasks.kmeans.judging.returned import Returned
from kmeans_kit.tasks.kmeans.judging.rounds import Round, Space, same_clusters
from kmeans_kit.tasks.kmeans.steps.run import Run

ORDINARY_K = (2, 3, 4)
ORDINARY_EXTENT = 1e4
IDLE = 5  # rounds on the same centres; a test for the end may need two or three


@dataclass(frozen=True, eq=False)
class Attempt:
    case: Case
    returned: Returned
    rounds: tuple[Round, ...] = ()  # watched, or else worked out from the result
    run: Run | None = None  # if it was watched
    failure: Failure | None = None
    modified: bool = False  # whether the points were written to
    output: str = ""
    on_path: bool = False  # the reference passes through its result
    looked_right: bool = False  # by its result, before it was watched

    @property
    def space(self) -> Space:
        return self.rounds[0].space if self.rounds else space_of(self.case)

    @cached_property
    def moves(self) -> int:
        return sum(each.after is not None for each in self.rounds)

    @property
    def result_shows_move(self) -> bool:
        """Labels alone say nothing about moving as long as they are those of the start."""
        if self.returned.centres is not None:
            return self.moves > 0
        return not same_clusters(self.rounds[0].labels, self.rounds[-1].labels)

    @property
    def idles(self) -> bool:
        """Whether it went round and round on its last centres."""
        if not self.run or len(self.run.states) < 2:
            return False
        if len(self.rounds) < len(self.run.states):  # they are NaN, or another run's
            return False
        *earlier, last = (state.passes for state in self.run.states)
        return last >= IDLE * max(*earlier, 1)

    @cached_property
    def edges(self) -> frozenset[str]:
        """What is unusual about the input, by the check that is about it."""
        n, d = self.space.points.shape
        found = {
            DIMENSIONS: d != 2 or self.case.k not in ORDINARY_K or self.case.k == n,
            LARGE: self.space.extent > ORDINARY_EXTENT,
            TIES: self.space.has_duplicates,
        }
        return frozenset(edge for edge in EDGES if found.get(edge) or edge == self.case.check)

    def edges_in(self, round: Round) -> frozenset[str]:
        found = {EMPTY: round.has_empty, TIES: round.choices.has_tie}
        return self.edges.union(edge for edge, holds in found.items() if holds)


Kind = Literal[
    "start",  # the first centres are not the given ones, or not k
    "assign",
    "online",  # centres move during a pass
    "move",
    "stray",  # an empty cluster's centre left the data
    "unmoved",  # the run ended without any move
    "early",
    "late",
    "limit",  # more rounds than it allows
    "short",  # one fewer
    "crash",
    "malformed",
    "result",  # what was handed back is wrong, and no round shows why
    "too-few",
    "count",
    "flag",
    "modified",
    "state",
]


class Flaw(NamedTuple):
    """Something that was seen to be wrong."""

    kind: Kind
    suspects: tuple[str, ...]  # the checks that it may belong to, the likeliest first
    attempt: Attempt
    round: Round | None = None
    edges: frozenset[str] = frozenset()
    place: Frame | None = None  # if it is known without a run


class Proof(NamedTuple):
    """A check that was seen to hold."""

    check: str
    attempt: Attempt
    round: Round | None = None
    edges: frozenset[str] = frozenset()


def rounds_of(run: Run, case: Case, broke_off: bool) -> tuple[Round, ...]:
    """Up to the first centre that is not a number: what follows says nothing about the steps."""
    points = run.points if run.states[0].points is None else run.states[0].points
    given = points.shape == case.points.shape and np.allclose(points, case.points, 1e-6, 0)
    space = space_of(case) if given else Space(points, whole_centres=case.shape.whole_centres)
    rounds: list[Round] = []
    for state, following in zip(run.states, [*run.states[1:], None], strict=True):
        unfinished = not following and (not state.passes or (broke_off and state.labels is None))
        if unfinished or not np.isfinite(state.centres).all():
            break
        seen = state.labels is not None
        labels = space.nearest(state.centres) if state.labels is None else state.labels
        after = following.centres if following else None
        previous = rounds[-1] if rounds else None
        rounds.append(Round(space, state.centres, labels, after, previous, len(rounds) + 1, seen))
        if not case.shape.start and _starts_anew(rounds):
            return (*rounds[:-1], replace(rounds[-1], after=None))
    return tuple(rounds)


def _starts_anew(rounds: list[Round]) -> bool:
    """Whether a right run came to rest, and its centres were then set for another run."""
    *earlier, last = rounds
    if not earlier or last.after is None or not last.at_mean or last.moves_right:
        return False
    return all(each.moves_right for each in earlier)
