"""The statements that did each job of a run."""

import math
from collections.abc import Sequence

import numpy as np

from kmeans_kit.records import Frame
from kmeans_kit.tasks.kmeans.steps.centres import Measurements, Stay
from kmeans_kit.tasks.kmeans.steps.loops import CAUGHT, MainLoop, events_of
from kmeans_kit.tasks.kmeans.steps.run import Places, State
from kmeans_kit.traces import Trace


def find_places(
    trace: Trace,
    seen: Measurements,
    stays: Sequence[Stay],
    states: Sequence[State],
    loop: MainLoop | None,
) -> Places:
    distance = trace.sites[np.bincount(seen.site[stays[0].measurements]).argmax()]
    comparing = [site for site in trace.sites if site.then_stores and site.count]
    choice = max(comparing, key=lambda site: site.count, default=None)
    dividing = [site for site in trace.sites if site.divides and site.count]
    division = max(dividing, key=lambda site: site.count, default=None)
    values, not_finite = _first_stores(trace, stays, states)
    return Places(
        distance.frame,
        choice.frame if choice else None,
        Frame(choice.file, choice.then_stores, choice.method) if choice else None,
        loop.end_after(stays[0].first_end) if loop else None,
        division.frame if division else None,
        values,
        not_finite,
        *_around_first_pass(trace, stays[0], len(seen.points)),
    )


def _around_first_pass(
    trace: Trace, first: Stay, count: int
) -> tuple[frozenset[Frame], Frame | None]:
    """Gives `Places.of_pass` and `Places.driver`."""
    events = events_of(trace)
    events = events[events[:, 0] != CAUGHT]
    begun = events[:, 1] <= first.first_end
    until = [trace.sites[number] for number in dict.fromkeys(events[begun, 0].tolist())]
    after = [trace.sites[number] for number in dict.fromkeys(events[~begun, 0].tolist())]
    running = {site.method_number for site in until if site.count == 1}
    drivers = [site.frame for site in after if site.count == 1 and site.method_number in running]
    for_each_point = frozenset(site.frame for site in until if site.count >= count)
    return for_each_point, drivers[-1] if drivers else None


def _first_stores(
    trace: Trace, stays: Sequence[Stay], states: Sequence[State]
) -> tuple[dict[float, Frame], Frame | None]:
    """For each new coordinate of a centre, what stored it first since the pass before."""
    stores = np.frombuffer(trace.stores).reshape(-1, 3)
    bits = stores[:, 0].view(np.int64)
    bounds = stores[:, 2].searchsorted([stay.first_look for stay in stays]).tolist()
    ends = stores[:, 2].searchsorted([stay.first_end for stay in stays[1:]], "right").tolist()
    values: dict[float, Frame] = {}
    not_finite = None
    for state, first, last in zip(states[1:], bounds, [*ends, len(stores)], strict=False):
        stored = bits[first:last].tolist()
        sites = dict(zip(reversed(stored), stores[first:last, 1].tolist()[::-1], strict=True))
        coordinates = state.centres.ravel()
        for value, key in zip(
            coordinates.tolist(), coordinates.view(np.int64).tolist(), strict=True
        ):
            if key not in sites:
                continue
            frame = trace.sites[int(sites[key])].frame
            if math.isfinite(value):
                values.setdefault(value, frame)
            else:
                not_finite = not_finite or frame
    return values, not_finite
