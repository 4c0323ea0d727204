"""Judges how a run ended: by itself, at the limit, or in a crash."""

from collections.abc import Iterator

from kmeans_kit.tasks.kmeans.checks import (
    ASSIGNMENT,
    CORE,
    DIMENSIONS,
    EMPTY,
    LIMIT,
    REPORTING,
    STOPPING,
    TIES,
    UPDATE,
)
from kmeans_kit.tasks.kmeans.judging.attempt import Attempt, Flaw, Proof


def judge_limit(attempt: Attempt) -> Iterator[Flaw | Proof]:
    case, last = attempt.case, attempt.rounds[-1]
    # Setting an empty centre anew can take a move of its own.
    moves = sum(each.after is not None and not each.has_empty for each in attempt.rounds)
    if case.shape.limit and moves > case.limit:
        yield Flaw("limit", (LIMIT,), attempt, attempt.rounds[case.limit])
    elif attempt.moves and reached_limit(attempt) and not attempt.failure:
        yield Proof(LIMIT, attempt, last)


def reached_limit(attempt: Attempt) -> bool:
    """Code that starts from random labels makes its first move before anything is measured."""
    case = attempt.case
    return case.shape.limit and attempt.moves >= case.limit - (not case.shape.start)


def may_end(attempt: Attempt) -> bool:
    """Whether the run had a reason of its own to end."""
    last = attempt.rounds[-1]
    if last.after is None:  # the last pass may have come after the loop
        return last.at_mean or last.may_stop or bool(last.previous and last.previous.may_stop)
    return last.may_stop or (last.assigns_right and last.moves_right and last.following().unchanged)


def judge_end(attempt: Attempt) -> Iterator[Flaw | Proof]:
    """For a run that gave a result."""
    case, last, edges = attempt.case, attempt.rounds[-1], edges_at_end(attempt)
    if attempt.idles:
        if attempt.returned.has_counts and not may_idle(attempt):
            yield Flaw("late", (STOPPING,), attempt, last, edges)
    elif may_end(attempt) or reached_limit(attempt):
        if _follows_points(attempt) and (attempt.moves > 1 or not reached_limit(attempt)):
            yield Proof(STOPPING, attempt, last, edges)
    elif not attempt.moves:
        yield Flaw("unmoved", (UPDATE, STOPPING), attempt, last, edges)
    elif case.shape.limit and attempt.moves == case.limit - 1:
        yield Flaw("short", (LIMIT,), attempt, last)
    else:
        # A wrong move may leave the centres where they are, which is a reason to stop.
        suspects = (STOPPING, UPDATE) if last.after is None else (STOPPING,)
        yield Flaw("early", suspects, attempt, last, edges)


def _follows_points(attempt: Attempt) -> bool:
    """Centres that stay, or are each set to a fixed place, leave no run to be stopped."""
    targets = set()
    for round in attempt.rounds:
        if round.after is None:
            continue
        if round.is_mean(round.after):
            return True
        if not round.labels_seen and round.space.among(round.after, round.space.points).all():
            continue  # another start
        moves = enumerate(zip(round.sizes, round.before, round.after, strict=False))
        targets |= {(j, *new) for j, (size, old, new) in moves if size and (old != new).any()}
    return len(targets) > len({target[0] for target in targets})


def may_idle(attempt: Attempt) -> bool:
    """Right code can cycle on ties and reseeds, and never meets a tolerance relative to 0."""
    last = attempt.rounds[-1]
    at_zero = not last.inertias[0] or not last.before.any(axis=1).all()
    return at_zero or last.has_empty or last.choices.has_tie


def edges_at_end(attempt: Attempt) -> frozenset[str]:
    """A test for the end cares about k only where it is 1 or n."""
    case, last = attempt.case, attempt.rounds[-1]
    edges = set(attempt.edges_in(last))
    if last.previous and last.previous.has_empty:
        edges.add(EMPTY)
    if case.k not in (1, len(case.points)):
        if attempt.space.points.shape[1] == 2:
            edges.discard(DIMENSIONS)
        if not last.inertias[1]:
            edges.add(TIES)
    return frozenset(edges)


def crash(attempt: Attempt) -> Flaw:
    """The steps that may have been under way follow from the last thing that was seen."""
    if not attempt.rounds:
        return Flaw("crash", CORE, attempt, None, attempt.edges)
    last = attempt.rounds[-1]
    edges = attempt.edges_in(last)
    if last.after is not None and not last.has_empty:  # an empty cluster may have come last
        return Flaw("crash", (STOPPING, ASSIGNMENT), attempt, last, edges)
    if not attempt.moves and _crashed_in_pass(attempt):
        return Flaw("crash", (ASSIGNMENT,), attempt, last, edges)
    if attempt.moves and (last.at_mean or attempt.idles):
        return Flaw("crash", (STOPPING,), attempt, last, edges | edges_at_end(attempt))
    return Flaw("crash", (UPDATE, STOPPING), attempt, last, edges)


def _crashed_in_pass(attempt: Attempt) -> bool:
    """Such as on the point after the last, when every label is already right."""
    failure, run = attempt.failure, attempt.run
    return bool(failure and run and failure.frames and failure.frames[0] in run.places.of_pass)


def judge_counts(attempt: Attempt) -> Iterator[Flaw | Proof]:
    """Holds the count and the flag that the code reports against the rounds that it ran."""
    returned, last = attempt.returned, attempt.rounds[-1]
    if not returned.has_counts or attempt.idles:
        return
    count_right = returned.iterations is None or returned.iterations in _fair_counts(attempt)
    flag_right = returned.converged is None or returned.converged in _fair_flags(attempt)
    if count_right and flag_right:
        if attempt.moves:
            yield Proof(REPORTING, attempt, last)
    elif not may_idle(attempt) and not any(each.has_empty for each in attempt.rounds):
        yield Flaw("flag" if count_right else "count", (REPORTING,), attempt, last)


def _fair_counts(attempt: Attempt) -> range:
    case, last = attempt.case, attempt.rounds[-1]
    least = most = len(attempt.rounds)
    if last.after is not None and last.following().unchanged:
        most += 1  # a round that changes nothing leaves no trace in the result
    if last.after is None and (reached_limit(attempt) or (last.previous or last).may_stop):
        least -= 1
    if not case.shape.start:  # the count may cover several starts
        most = max(most, case.limit)
    return range(least - 1, most + 2)


def _fair_flags(attempt: Attempt) -> tuple[bool, ...]:
    """Near the limit both answers are right, since the accepted tests differ by a round."""
    case = attempt.case
    if not case.shape.limit or len(attempt.rounds) + 2 <= case.limit:
        return (True,) if may_end(attempt) else (True, False)
    return (
        (True, False) if may_end(attempt) or attempt.rounds[-1].following().may_stop else (False,)
    )
