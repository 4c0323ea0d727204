"""Charges each flaw to one check, so that one cause costs once.

A step that is wrong on an ordinary input loses its own check. One that is right there, and wrong
only at an edge, loses that edge's. So a crash while moving costs `update` if it always happens,
and `empty-cluster` if it takes an empty cluster. Nothing here knows a mistake's name.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from kmeans_kit.tasks.kmeans.checks import (
    ASSIGNMENT,
    DIMENSIONS,
    EDGES,
    STOPPING,
    UPDATE,
)
from kmeans_kit.tasks.kmeans.judging.attempt import Attempt, Flaw, Proof
from kmeans_kit.tasks.kmeans.judging.doubts import beyond_doubt
from kmeans_kit.tasks.kmeans.judging.ending import reached_limit
from kmeans_kit.tasks.kmeans.judging.rounds import Round, Space

Charges = dict[str, list[Flaw]]
"""By check: the flaw that lost it, then others like it."""


def charge(flaws: Sequence[Flaw], proofs: Sequence[Proof], vouched: Collection[str]) -> Charges:
    """`vouched`: the steps whose helper is right when it is called alone."""
    right_in: dict[str, set[frozenset[str]]] = defaultdict(set)
    for proof in proofs:
        if proof.check != STOPPING or _ended_by_itself(proof.attempt):
            right_in[proof.check].add(proof.edges)
    if all(flaw.kind != "unmoved" for flaw in flaws):  # else a right helper's result is not used
        for step in vouched:
            right_in[step].add(frozenset())

    charges: Charges = {}
    certain = beyond_doubt(flaws, proofs)
    for flaw in sorted(certain, key=_plainness):
        known = next((check for check in charges if _is_alike(flaw, charges[check][0])), None)
        if not known:
            if check := _check_of(flaw, charges, right_in):
                charges.setdefault(check, [flaw])
        elif flaw.edges == charges[known][0].edges and charges.keys() & flaw.suspects <= {known}:
            charges[known].append(flaw)
    if _both_ignore_an_axis(charges):
        del charges[UPDATE]
    return charges


def _plainness(flaw: Flaw) -> tuple[bool, int, int]:
    """A crash that was provoked explains nothing else, so it comes last."""
    return flaw.suspects == (DIMENSIONS,), len(flaw.edges), len(flaw.suspects)


def _ended_by_itself(attempt: Attempt) -> bool:
    """Only that shows the test for the end at work."""
    return not reached_limit(attempt) and (attempt.returned.iterations or 0) < attempt.case.limit


def _is_alike(flaw: Flaw, other: Flaw) -> bool:
    """A crash is known by its place, and a run has one test for its end."""
    if flaw.kind != other.kind:
        return False
    ours, theirs = flaw.attempt.failure, other.attempt.failure
    if flaw.kind == "crash" and ours and theirs:
        return (ours.id, ours.what, ours.frames[:1]) == (theirs.id, theirs.what, theirs.frames[:1])
    return flaw.suspects[0] == other.suspects[0] and (
        flaw.edges == other.edges or STOPPING in flaw.suspects
    )


def _check_of(flaw: Flaw, charges: Charges, right_in: dict[str, set[frozenset[str]]]) -> str | None:
    """None if the flaw follows from what has been charged already."""
    explained = any(suspect in charges for suspect in flaw.suspects)
    if (explained and flaw.kind != "crash") or not flaw.edges.isdisjoint(charges):
        return None
    for edge in (edge for edge in EDGES if edge in flaw.edges):
        if any(edge not in edges for edges in right_in[flaw.suspects[0]]):
            return edge
    # A step that was right only at an edge, as with k = 1, may still be the one.
    seen = {each for each in flaw.suspects if any(edges <= flaw.edges for edges in right_in[each])}
    unseen = [each for each in flaw.suspects if each not in seen and each not in charges]
    return None if explained else (unseen or flaw.suspects)[0]


def _both_ignore_an_axis(charges: Charges) -> bool:
    """Whether both halves are right but for the same coordinates, which the code never touches."""
    assigning = [flaw.round for flaw in charges.get(ASSIGNMENT, ()) if flaw.round]
    moving = [flaw.round for flaw in charges.get(UPDATE, ()) if flaw.round]
    if not assigning or not moving or charges[ASSIGNMENT][0].kind != "assign":
        return False
    used = np.ones(moving[0].before.shape[1], dtype=bool)
    for round in moving:
        if round.after is None or round.after.shape != round.before.shape:
            return False
        used &= (np.abs(round.after - round.means) <= round.space.noise).all(axis=0)
    if not used.any():
        return False
    narrowed = (
        Round(Space(each.space.points[:, used]), each.before[:, used], each.labels, None)
        for each in assigning
    )
    return all(each.assigns_right for each in narrowed)
