"""Holds the named mistakes, and finds the one that explains a group of flaws.

A mistake is a function that yields one truth value for each form in which it is written. For a
half of a round that is "this form does what the code did"; for the end, "this form stops here".
The mistake is named if the same form agrees with the code in wrong and in right rounds alike.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from kmeans_kit.tasks.kmeans.checks import ASSIGNMENT, UPDATE
from kmeans_kit.tasks.kmeans.judging.attempt import Flaw, Kind
from kmeans_kit.tasks.kmeans.judging.judge import Judgement
from kmeans_kit.tasks.kmeans.judging.rounds import Round

Where = Literal["statement", "distance", "method"]
"""The statement that was seen to go wrong, the one that subtracts, or anywhere in the method."""
Forms = Callable[[Round], Iterable[Any]]
Sign = Callable[[Flaw, set[Kind]], Any]
SAMPLES = 8  # of wrong rounds, and of right ones


class NamedMistake(NamedTuple):
    id: str
    kind: Kind
    fits: Callable[[Sequence[Flaw], Sequence[Judgement]], bool]
    where: Where


CATALOGUE: list[NamedMistake] = []  # the first entry that fits gives the name


def name(flaws: Sequence[Flaw], judgements: Sequence[Judgement]) -> NamedMistake | None:
    """The flaws are alike; the judgements are all that there are."""
    entries = (entry for entry in CATALOGUE if entry.kind == flaws[0].kind)
    return next((entry for entry in entries if entry.fits(flaws, judgements)), None)


def assigning(id: str, where: Where = "statement") -> Callable[[Forms], Forms]:
    return _half(id, "assign", ASSIGNMENT, where)


def moving(id: str, where: Where = "statement") -> Callable[[Forms], Forms]:
    return _half(id, "move", UPDATE, where)


def _half(id: str, kind: Kind, step: str, where: Where) -> Callable[[Forms], Forms]:
    def register(forms: Forms) -> Forms:
        def fits(flaws: Sequence[Flaw], judgements: Sequence[Judgement]) -> bool:
            return _agrees(forms, ((each, True) for each in _rounds(flaws, judgements, step)))

        CATALOGUE.append(NamedMistake(id, kind, fits, where))
        return forms

    return register


def _rounds(flaws: Sequence[Flaw], judgements: Sequence[Judgement], step: str) -> Iterator[Round]:
    yield from (flaw.round for flaw in flaws[:SAMPLES] if flaw.round)
    watched = [judgement for judgement in judgements if judgement.attempt.run]
    proofs = [proof for each in watched for proof in each.proofs if proof.check == step]
    right = [proof.round for proof in proofs if proof.round and proof.edges <= flaws[0].edges]
    yield from [round for round in right if step == ASSIGNMENT or round.after is not None][:SAMPLES]


def stopping(id: str) -> Callable[[Forms], Forms]:
    def register(forms: Forms) -> Forms:
        def fits(flaws: Sequence[Flaw], judgements: Sequence[Judgement]) -> bool:
            return any(_agrees(forms, _stops(flaws, judgements, extra)) for extra in (False, True))

        CATALOGUE.append(NamedMistake(id, "early", fits, "statement"))
        return forms

    return register


def _stops(
    flaws: Sequence[Flaw], judgements: Sequence[Judgement], extra_pass: bool
) -> Iterator[tuple[Round, bool]]:
    """Rounds, and whether the code stopped after them. It may assign once more after its loop."""
    for flaw in flaws[:SAMPLES]:
        rounds = flaw.attempt.rounds
        if extra_pass and rounds[-1].after is None:
            rounds = rounds[:-1] or rounds
        *earlier, last = rounds
        yield last, True
        yield from ((round, False) for round in earlier)
    for judgement in judgements:
        if not judgement.flaws:
            went_on = judgement.attempt.rounds[:-2][:SAMPLES]
            yield from ((round, False) for round in went_on if not round.has_empty)


def sign(id: str, kind: Kind, where: Where = "statement") -> Callable[[Sign], Sign]:
    """For a mistake that each flaw shows by itself. It also gets the kinds of all other flaws."""

    def register(shows: Sign) -> Sign:
        def fits(flaws: Sequence[Flaw], judgements: Sequence[Judgement]) -> bool:
            kinds = {flaw.kind for judgement in judgements for flaw in judgement.flaws}
            return all(shows(flaw, kinds) for flaw in flaws[:SAMPLES])

        CATALOGUE.append(NamedMistake(id, kind, fits, where))
        return shows

    return register


@np.errstate(all="ignore")  # a form may divide by 0, as the mistake does
def _agrees(forms: Forms, samples: Iterable[tuple[Round, bool]]) -> bool:
    left: set[int] | None = None
    for round, expected in samples:
        agreeing = {index for index, held in enumerate(forms(round)) if bool(held) == expected}
        left = agreeing if left is None else left & agreeing
        if not left:
            return False
    return True
