"""Charges each flaw to one check, so that one cause costs once.

A step that is wrong on an ordinary input loses its own check. One that is right there, and wrong
only at an edge, loses that edge's. So a crash while moving costs `update` if it always happens,
and `empty-cluster` if it takes an empty cluster. Nothing here knows a mistake's name.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from kmeans_kit.tasks.kmeans.judging.attempt import Flaw, Proof
from kmeans_kit.tasks.kmeans.judging.checks import (
    ASSIGNMENT,
    EDGES,
    EMPTY,
    REPORTING,
    STOPPING,
    UPDATE,
)
from kmeans_kit.tasks.kmeans.judging.rounds import Round, Space

ABOUT_THE_END = ("early", "short", "count", "flag")
Charges = dict[str, list[Flaw]]
"""By check: the flaw that lost it, then others like it."""


def charge(flaws: Sequence[Flaw], proofs: Sequence[Proof], vouched: Collection[str]) -> Charges:
    """`vouched`: the steps whose helper is right when it is called alone."""
    right_in: dict[str, set[frozenset[str]]] = defaultdict(set)
    for proof in proofs:
        right_in[proof.check].add(proof.edges)
    for step in vouched if all(flaw.kind != "unmoved" for flaw in flaws) else ():
        right_in[step].add(frozenset())

    charges: Charges = {}
    certain = _without_doubts(_in_context(flaws, proofs), proofs)
    for flaw in sorted(certain, key=lambda flaw: (len(flaw.edges), len(flaw.suspects))):
        known = next((check for check in charges if _is_alike(flaw, charges[check][0])), None)
        if not known:
            if check := _check_of(flaw, charges, right_in):
                charges.setdefault(check, [flaw])
        elif flaw.edges == charges[known][0].edges and charges.keys() & flaw.suspects <= {known}:
            charges[known].append(flaw)
    if _both_ignore_an_axis(charges):
        del charges[UPDATE]
    return charges


def _in_context(flaws: Sequence[Flaw], proofs: Sequence[Proof]) -> list[Flaw]:
    """Reads each flaw beside the others of its run, and beside what went right."""
    can_move = any(proof.check == UPDATE and proof.round for proof in proofs)
    kinds = {(flaw.attempt, flaw.kind) for flaw in flaws}
    plain = {flaw.kind for flaw in flaws if flaw.attempt.case.is_irregular} & {"assign", "move"}
    read = []
    for flaw in flaws:
        attempt = flaw.attempt
        if flaw.kind == "unmoved" and (attempt, "start") in kinds:
            continue  # the centres did move, before the first pass that was seen
        if flaw.kind == "start" and sum(kind == "start" for _, kind in kinds) == 1:
            continue  # a mistake in the start would show more than once
        if plain and flaw.kind in {"assign", "move"} - plain and not flaw.edges:
            continue  # one wrong half explains the result, and small whole numbers mislead
        if (
            attempt.modified
            and not attempt.case.is_irregular
            and flaw.kind not in ("modified", "crash")
        ):
            continue  # only irregular points can be told from what was written over them
        if flaw.kind == "unmoved" and can_move:
            flaw = _unmoved_this_time(flaw)
        # An empty cluster that wrong assigning has made is no edge.
        made = (attempt, "assign") in kinds and flaw.kind in ("move", "unmoved", "early")
        read.append(flaw._replace(edges=flaw.edges - ({EMPTY} - attempt.edges)) if made else flaw)
    return read


def _unmoved_this_time(flaw: Flaw) -> Flaw:
    """Code that moves right elsewhere has stopped too soon, unless its loop went on."""
    run, round = flaw.attempt.run, flaw.round
    if run and round and run.turns > 1 and run.states[0].passes > 1:
        in_place = replace(round, after=round.before)
        return flaw._replace(kind="move", suspects=(UPDATE,), round=in_place)
    return flaw._replace(kind="early", suspects=(STOPPING, UPDATE))


def _without_doubts(flaws: Sequence[Flaw], proofs: Sequence[Proof]) -> list[Flaw]:
    """Some flaws have an innocent reading. They count if they are the rule, not the exception."""
    watched = [proof for proof in proofs if proof.attempt.run]
    moves_wrongly = any(flaw.kind == "move" and not flaw.edges for flaw in flaws)
    certain: list[Flaw] = []
    doubtful: dict[str, list[Flaw]] = defaultdict(list)
    for flaw in flaws:
        attempt = flaw.attempt
        garbled = attempt.modified and not _holds_on_any_points(flaw)
        if (attempt.looked_right or garbled) and attempt.run and flaw.kind != "modified":
            doubtful[flaw.suspects[0]].append(flaw)  # the record may have been misread
        elif flaw.kind in ABOUT_THE_END and _assumes_right_steps(flaw):
            certain.append(flaw._replace(suspects=(*flaw.suspects, ASSIGNMENT, UPDATE)))
        elif flaw.kind == "early" and flaw.suspects == (STOPPING, UPDATE) and moves_wrongly:
            doubtful[STOPPING].append(flaw._replace(suspects=(STOPPING,)))
        else:
            certain.append(flaw)
    for check, group in doubtful.items():
        against = [proof for proof in watched if proof.check == check]
        if check in (STOPPING, REPORTING):  # a short run looks right under most mistakes
            against = [proof for proof in against if proof.attempt.moves > 1]
        if len(group) > len(against):
            certain += group
    return certain


def _holds_on_any_points(flaw: Flaw) -> bool:
    """Whether overwriting the points cannot have caused it, as it can a wrong mean."""
    if flaw.kind == "early" and flaw.round:
        return flaw.round.after is not None and bool((flaw.round.labels >= 0).all())
    return flaw.kind in ("assign", "stray", "limit")


def _assumes_right_steps(flaw: Flaw) -> bool:
    """Whether its rounds were worked out, not seen. Wrong steps may have gone another way."""
    run, rounds = flaw.attempt.run, flaw.attempt.rounds
    return not run or not rounds[-1].labels_seen or run.turns > len(rounds)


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
    unseen = [each for each in flaw.suspects if not right_in[each] and each not in charges]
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
    return all(
        Round(
            Space(each.space.points[:, used]), each.before[:, used], each.labels, None
        ).assigns_right
        for each in assigning
    )
