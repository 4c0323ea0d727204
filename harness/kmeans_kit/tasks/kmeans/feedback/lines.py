"""Finds the line of a flaw."""

from typing import NamedTuple

from kmeans_kit.records import Frame
from kmeans_kit.tasks.kmeans.judging.attempt import Flaw
from kmeans_kit.tasks.kmeans.judging.rounds import Round
from kmeans_kit.tasks.kmeans.mistakes.catalogue import Where
from kmeans_kit.tasks.kmeans.steps.run import Places


class Line(NamedTuple):
    place: Frame | None
    somewhere: bool  # only its method is known


def line_of(flaw: Flaw, where: Where) -> Line:
    attempt = flaw.attempt
    if flaw.kind == "crash" and attempt.failure and attempt.failure.frames:
        return Line(attempt.failure.frames[0], somewhere=False)
    if not attempt.run:
        return Line(flaw.place, somewhere=not flaw.place)
    places, place = attempt.run.places, None
    if flaw.kind == "assign":
        choice = places.choice or places.label
        place = places.distance if where == "distance" or not choice else choice
    elif flaw.kind in ("move", "stray") and flaw.round:
        place = _first_wrong_store(flaw.round, places) or places.division
    elif flaw.kind == "unmoved":
        place = places.division or places.end
    elif flaw.kind in ("early", "late", "limit", "short", "count", "flag"):
        place = places.end
    return Line(place or places.driver, somewhere=where == "method" or not place)


def _first_wrong_store(round: Round, places: Places) -> Frame | None:
    """The statement that stored a wrong coordinate, or else one that stored any."""
    assert round.after is not None
    right = round.space.among(round.after, round.means)
    values = [*round.after[~right].ravel().tolist(), *round.after[right].ravel().tolist()]
    # A 0, or a value from the input, may have been stored for another reason.
    old = {0.0, *round.before.ravel().tolist(), *round.space.points.ravel().tolist()}
    stores = map(places.values.get, sorted(values, key=old.__contains__))
    return places.not_finite or next(filter(None, stores), None)
