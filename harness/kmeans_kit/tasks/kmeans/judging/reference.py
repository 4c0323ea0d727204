"""The reference's run on a case, and whether a result lies on its path."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from kmeans_kit.tasks.kmeans.inputs.case import NO_LIMIT, Case
from kmeans_kit.tasks.kmeans.judging.returned import Returned
from kmeans_kit.tasks.kmeans.judging.rounds import Round, Space, same_clusters
from kmeans_ref.arguments import Floats, Indices
from kmeans_ref.lloyd import lloyd


class Reference(NamedTuple):
    rounds: list[Round]
    is_open: bool  # it meets a tie or an empty cluster, where right solutions part ways


@lru_cache(maxsize=512)
def space_of(case: Case) -> Space:
    return Space(case.points, case.metric, case.shape.whole_centres)


@lru_cache(maxsize=512)
def reference(case: Case) -> Reference:
    rounds = rounds_from(space_of(case), case.start, case.limit if case.shape.limit else NO_LIMIT)
    return Reference(rounds, any(each.has_empty or each.choices.has_tie for each in rounds))


def rounds_from(space: Space, start: Floats, limit: int) -> list[Round]:
    def assign(_: Floats, centres: Floats) -> Indices:
        return space.nearest(centres)

    run = lloyd(space.points, start, limit, record=True, assign=assign)
    rounds: list[Round] = []
    before, previous = start, None
    for number, step in enumerate(run.history, 1):
        after = None if (step.centres == before).all() else step.centres
        previous = Round(space, before, step.assignments, after, previous, number)
        rounds.append(previous)
        before = step.centres
        if after is None:
            break
    return rounds


def rounds_leading_to(case: Case, returned: Returned) -> tuple[Round, ...]:
    """The rounds that give this result, if the reference passes through it."""
    if not case.shape.start or case.shape.whole_centres or not returned.has_clusters:
        return ()
    rounds = reference(case).rounds
    for last in reversed(rounds):
        earlier = rounds[: last.number - 1]
        if last.after is not None:
            if agrees(returned, last, last.after):
                return (*earlier, last)
            # The run may also have assigned once more.
            if last is rounds[-1] and agrees(returned, last.following(), last.after):
                return (*earlier, last, last.following())
        if agrees(returned, last, last.before):
            return (*earlier, last if last.after is None else replace(last, after=None))
    return ()


def agrees(returned: Returned, round: Round, centres: Floats) -> bool:
    """Whether the result has this round's clusters and these centres, in any order."""
    labels, shown, space = returned.labels, returned.centres, round.space
    if labels is not None and not same_clusters(labels, round.labels):
        return False
    if shown is None:
        return True
    if labels is not None and not abs(shown[labels] - centres[round.labels]).max() <= space.noise:
        return False
    return bool(space.among(centres, shown).all() and space.among(shown, centres).all())
