"""Sets aside the flaws that a misread record, or another flaw, would also explain."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from kmeans_kit.tasks.kmeans.checks import ASSIGNMENT, EMPTY, REPORTING, STOPPING, UPDATE
from kmeans_kit.tasks.kmeans.judging.attempt import Attempt, Flaw, Kind, Proof

ABOUT_THE_END = ("early", "short", "count", "flag")
HALVES: set[Kind] = {"assign", "move"}


def beyond_doubt(flaws: Sequence[Flaw], proofs: Sequence[Proof]) -> list[Flaw]:
    return _without_doubts(_in_context(flaws, proofs), proofs)


def _in_context(flaws: Sequence[Flaw], proofs: Sequence[Proof]) -> list[Flaw]:
    """Reads each flaw beside the others of its run, and beside what went right."""
    can_move = any(proof.check == UPDATE and proof.round for proof in proofs)
    kinds = {(flaw.attempt, flaw.kind) for flaw in flaws}
    halves = {flaw.kind for flaw in flaws if flaw.attempt.case.is_irregular} & HALVES
    read = []
    for flaw in flaws:
        attempt = flaw.attempt
        if _is_misread(flaw, kinds, halves):
            continue
        if flaw.kind == "unmoved" and can_move:
            flaw = _unmoved_this_time(flaw)
        # An empty cluster that wrong assigning has made is no edge.
        made = (attempt, "assign") in kinds and flaw.kind in ("move", "unmoved", "early")
        read.append(flaw._replace(edges=flaw.edges - ({EMPTY} - attempt.edges)) if made else flaw)
    return read


def _is_misread(flaw: Flaw, kinds: set[tuple[Attempt, Kind]], halves: set[Kind]) -> bool:
    """`kinds` has each run's flaws, and `halves` those that irregular numbers have confirmed."""
    attempt = flaw.attempt
    if attempt.modified and not attempt.case.is_irregular:
        # Only irregular points can be told from what was written over them.
        return flaw.kind not in ("modified", "crash")
    if flaw.kind in ("move", "unmoved") and any(kind == "online" for _, kind in kinds):
        return True
    if flaw.kind == "unmoved":  # the centres may have moved before the first pass that was seen
        return (attempt, "start") in kinds
    if flaw.kind == "start" and sum(kind == "start" for _, kind in kinds) == 1:
        # Once is too little, unless the result bears it out and nothing else explains it.
        centres = attempt.returned.centres
        too_few = centres is not None and len(centres) < attempt.case.k
        return bool(halves) or not (attempt.case.shape.start or too_few)
    # One wrong half explains the result, and small whole numbers mislead.
    return bool(halves) and flaw.kind in HALVES - halves and not flaw.edges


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
