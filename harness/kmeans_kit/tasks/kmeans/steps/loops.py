"""The loop that turns once a pass: where it was entered, and where it was left."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from kmeans_kit.records import Frame
from kmeans_kit.tasks.kmeans.steps.centres import Stay
from kmeans_kit.traces import Site, Trace
from kmeans_ref.arguments import Indices

CAUGHT = -1


def events_of(trace: Trace) -> Indices:
    """A row each: the site or CAUGHT, and the look that followed."""
    return np.frombuffer(trace.events).reshape(-1, 2).astype(np.intp)


class MainLoop:
    def __init__(self, trace: Trace, number: int, events: Sequence[Sequence[int]]) -> None:
        """`events` are those of its method, and the exceptions that were caught."""
        self.head = head = trace.sites[number]
        self.entries: list[int] = []  # the looks that follow them
        self.exits: list[tuple[int, Site]] = []  # each with the last line inside
        self.turns: list[int] = []
        self.was_thrown_out = False  # of its last turn
        inside: Site | None = None
        lines_outside = 0
        for site_number, look in events:
            if site_number == CAUGHT:
                self.was_thrown_out |= lines_outside <= 1  # that one is the line of the `catch`
                continue
            site = trace.sites[site_number]
            if site_number == number:
                self.turns.append(look)
                if inside is None:
                    self.entries.append(look)
            if site_number == number or (inside and head.line <= site.line <= head.loop_end):
                inside, lines_outside, self.was_thrown_out = site, 0, False
                continue
            if inside:
                self.exits.append((look, inside))
            inside, lines_outside = None, lines_outside + 1
        if inside and trace.complete and not trace.failed:  # it was left by `return`
            self.exits.append((trace.looks - 1, inside))

    @property
    def was_left(self) -> bool:
        return len(self.exits) == len(self.entries) and not self.was_thrown_out

    def turns_between(self, after: int, until: int) -> bool:
        return bisect_right(self.turns, after) < bisect_right(self.turns, until)

    def end_after(self, look: int) -> Frame:
        return next((site for left, site in self.exits if left >= look), self.head).frame


def main_loop(trace: Trace, stays: Sequence[Stay], count: int) -> MainLoop | None:
    """Of the loops in which the passes took place, the one that turned as often as they did."""
    events = events_of(trace)
    passes = sum(stay.passes for stay in stays)
    rare = np.bincount(events[:, 0] + 1, minlength=len(trace.sites) + 1)[1:].tolist()
    # Its body is long, so each of its turns is an event.
    heads = [n for n, site in enumerate(trace.sites) if site.loop_end and 0 < site.count == rare[n]]
    counts = len(stays), passes  # code that measures twice has fewer rounds than passes
    heads.sort(key=lambda number: min(abs(trace.sites[number].count - each) for each in counts))
    methods = np.array([site.method_number for site in trace.sites])[events[:, 0]]
    for number in heads:
        head = trace.sites[number]
        if head.count > passes + 2 + passes // 2:
            continue
        its_own = (methods == head.method_number) | (events[:, 0] == CAUGHT)
        loop = MainLoop(trace, number, events[its_own].tolist())
        entries = len(loop.entries)
        again = any(s.first_end < entry <= s.last_end for s in stays for entry in loop.entries[1:])
        # With fewer entries, each start is measured before the loop too.
        again = again and 2 * entries > len(stays)
        if again or entries > len(stays) or (entries > 1 and len(loop.turns) == entries * count):
            continue  # it goes through the centres or the points
        left = [look for look, _ in loop.exits] + [trace.looks]
        spans = list(zip(loop.entries, left, strict=False))
        inside = sum(any(a <= stay.last_end <= b for a, b in spans) for stay in stays)
        if 2 * inside >= len(stays) and (len(loop.turns) > len(loop.entries) or len(stays) < 3):
            return loop
    return None


def split_restarts(stays: Sequence[Stay], loop: MainLoop | None) -> list[Sequence[Stay]]:
    """Each entry into the main loop is a run, with as many passes before it as the first had."""
    if loop is None or len(loop.entries) < 2:
        return [stays]
    before = [sum(stay.first_end < entry for stay in stays) for entry in loop.entries]
    starts = [count - before[0] for count in before]
    runs = [stays[a:b] for a, b in zip(starts, [*starts[1:], len(stays)], strict=True)]
    return [run for run in runs if run]
