"""Sets aside the flaws that a misread record, or another flaw, would also explain."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from kmeans_kit.tasks.kmeans.checks import ASSIGNMENT, STOPPING, UPDATE
from kmeans_kit.tasks.kmeans.judging.attempt import Flaw, Kind, Proof

ABOUT_THE_END = ("early", "short", "count", "flag")
HALVES: set[Kind] = {"assign", "move"}


def beyond_doubt(flaws: Sequence[Flaw], proofs: Sequence[Proof]) -> list[Flaw]:
    """A flaw whose record may mislead counts only if it is the rule, not the exception."""
    confirmed = {flaw.kind for flaw in flaws if flaw.attempt.case.is_irregular}
    can_move = any(proof.check == UPDATE and proof.round for proof in proofs)
    certain: list[Flaw] = []
    doubtful: dict[str, list[Flaw]] = defaultdict(list)
    for flaw in (flaw for flaw in flaws if not _is_misread(flaw, confirmed)):
        attempt = flaw.attempt
        if flaw.kind == "unmoved" and can_move:
            flaw = _unmoved_this_time(flaw)
        garbled = attempt.modified and not _holds_on_any_points(flaw)
        if (attempt.looked_right or garbled) and attempt.run and flaw.kind != "modified":
            doubtful[flaw.suspects[0]].append(flaw)
        elif flaw.kind in ABOUT_THE_END and _assumes_right_steps(flaw):
            certain.append(flaw._replace(suspects=(*flaw.suspects, ASSIGNMENT, UPDATE)))
        else:
            certain.append(flaw)
    for check, group in doubtful.items():
        if len(group) > sum(proof.check == check for proof in proofs if proof.attempt.run):
            certain += group
    return certain


def _is_misread(flaw: Flaw, confirmed: set[Kind]) -> bool:
    """`confirmed`: the kinds that were seen on irregular numbers, which cannot match by chance."""
    if flaw.attempt.modified and not flaw.attempt.case.is_irregular:
        return flaw.kind not in ("modified", "crash")
    if "online" in confirmed:  # such code has no states
        return flaw.kind in ("assign", "move", "unmoved")
    # One wrong half explains the result.
    return bool(confirmed & HALVES) and flaw.kind in HALVES - confirmed and not flaw.edges


def _unmoved_this_time(flaw: Flaw) -> Flaw:
    """Code that moves right elsewhere has stopped too soon, unless its loop went on."""
    run, round = flaw.attempt.run, flaw.round
    if run and round and run.turns > 1 and run.states[0].passes > 1:
        in_place = replace(round, after=round.before)
        return flaw._replace(kind="move", suspects=(UPDATE,), round=in_place)
    return flaw._replace(kind="early", suspects=(STOPPING, UPDATE))


def _holds_on_any_points(flaw: Flaw) -> bool:
    """Whether overwriting the points cannot have caused it, as it can a wrong mean."""
    if flaw.kind == "early" and flaw.round:
        return flaw.round.after is not None and bool((flaw.round.labels >= 0).all())
    return flaw.kind in ("assign", "stray", "limit")


def _assumes_right_steps(flaw: Flaw) -> bool:
    """Whether its rounds were worked out, not seen. Wrong steps may have gone another way."""
    run, rounds = flaw.attempt.run, flaw.attempt.rounds
    return not run or not rounds[-1].labels_seen or run.turns > len(rounds)
