"""Judges what a run handed back: against what it held, or on its own if it was not watched."""

from collections.abc import Iterator

import numpy as np

from kmeans_kit.tasks.kmeans.checks import ASSIGNMENT, CORE, EMPTY, STOPPING, UPDATE
from kmeans_kit.tasks.kmeans.judging.attempt import Attempt, Flaw, Proof
from kmeans_kit.tasks.kmeans.judging.reference import reference, space_of
from kmeans_kit.tasks.kmeans.judging.rounds import Round, same_clusters
from kmeans_ref.lloyd import update

CUT_SHORT = 20  # a limit below this may end a run before it is at rest


def as_round(attempt: Attempt) -> Round:
    """The result as a round without a move. A part that is not shown follows from the other."""
    space, labels, centres = attempt.space, attempt.returned.labels, attempt.returned.centres
    if centres is None:
        used, labels = np.unique(np.asarray(labels), return_inverse=True)
        centres = update(space.points, labels, space.points[: len(used)])
    if labels is None:
        labels = space.nearest(centres)
    return Round(space, centres, labels, None)


def is_at_rest(attempt: Attempt) -> bool:
    """Whether the result has k clusters that another round would not change."""
    if not attempt.returned.has_clusters:
        return False
    result = as_round(attempt)
    complete = len(result.before) == attempt.case.k and not result.has_empty
    return complete and result.assigns_right and result.at_mean


def judge_against_run(attempt: Attempt) -> Iterator[Flaw]:
    """For a watched run without a flaw."""
    case, returned, last = attempt.case, attempt.returned, attempt.rounds[-1]
    if returned.malformed:
        yield Flaw("malformed", (returned.malformed.step,), attempt, last, attempt.edges_in(last))
        return
    if not returned.has_clusters or attempt.modified:
        return
    if last.space is not space_of(case):  # it works on scaled points
        if case.shape.start and not reference(case).is_open:
            yield Flaw("result", (ASSIGNMENT,), attempt, last, attempt.edges)
        return
    result = as_round(attempt)
    if returned.centres is None:
        held = (last.labels, last.following().labels, (last.previous or last).labels)
        kept = any(same_clusters(result.labels, labels) for labels in held)
    else:
        centres = [last.before, last.means, last.means if last.after is None else last.after]
        used = result.before[result.sizes > 0]
        kept = any(last.space.among(used, each).all() for each in centres)
    coherent = _is_coherent(result) or returned.centres is None
    # The result of code that restarts may come from another run.
    if coherent and (kept or (not case.shape.start and _is_settled(result))):
        return
    step = UPDATE if not kept and returned.centres is not None else ASSIGNMENT
    yield Flaw("result", (step,), attempt, last, attempt.edges_in(last))


def judge_alone(attempt: Attempt) -> Iterator[Flaw | Proof]:
    """For a run that could not be watched. It must have what all right results share."""
    case, returned, edges = attempt.case, attempt.returned, attempt.edges
    if returned.malformed:
        yield Flaw("malformed", (returned.malformed.step,), attempt, None, edges)
    if not returned.has_clusters or (attempt.modified and not is_at_rest(attempt)):
        return
    result = as_round(attempt)
    if result.has_empty or len(result.before) < case.k:
        edges |= {EMPTY}
    finite = np.isfinite(result.before).all(axis=1)
    if not finite.all():
        stray = not result.sizes[~finite].any()
        yield Flaw(
            "stray" if stray else "result", (EMPTY,) if stray else CORE, attempt, None, edges
        )
        return
    outside = result.before[~result.space.contains(result.before) & (result.sizes == 0)]
    if case.shape.start and not result.space.among(outside, case.start).all():
        yield Flaw("stray", (EMPTY,), attempt, None, edges)
        return

    ended = returned.converged is not False and (returned.iterations or 0) < case.limit - 1
    ended = ended and not (case.shape.limit and case.limit < CUT_SHORT)
    settled = _is_settled(result)
    if case.shape.start and not case.shape.whole_centres and not reference(case).is_open:
        # Right code would have kept to the reference's path.
        yield Flaw("result", CORE, attempt, None, edges)
        went_round = result.at_mean and (returned.iterations or 0) > 2
        if ended and (settled or went_round):
            yield Proof(STOPPING, attempt, None, edges)
    elif settled:
        # One cluster around the mean of all points is at rest too, and shows nothing.
        yield from (Proof(check, attempt, None, edges) for check in CORE if is_at_rest(attempt))
    elif not _is_coherent(result) or (ended and not (EMPTY in edges and result.assigns_right)):
        suspects = (STOPPING, ASSIGNMENT) if result.at_mean else (UPDATE, STOPPING, ASSIGNMENT)
        yield Flaw("result", suspects, attempt, None, edges)


def _is_coherent(result: Round) -> bool:
    """As a right run is between any two steps."""
    return bool(np.isfinite(result.before).all()) and (result.assigns_right or result.at_mean)


def _is_settled(result: Round) -> bool:
    """Whether a run with an accepted tolerance could end like this."""
    if result.assigns_right:
        return result.at_mean or result.may_stop or result.following().may_stop
    used = result.sizes > 0  # an empty centre may have been set anew after the last pass
    centres = result.before[used]
    labels = result.space.nearest(centres)
    following = Round(result.space, centres, labels, None, result)
    return result.at_mean and following.may_stop
