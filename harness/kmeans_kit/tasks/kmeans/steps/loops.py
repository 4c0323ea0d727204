"""The loop that turns once a pass: where it was entered, and where it was left."""

from collections.abc import Sequence

import numpy as np

from kmeans_kit.program import Site, Trace
from kmeans_kit.records import Frame
from kmeans_kit.tasks.kmeans.steps.centres import Stay


class MainLoop:
    def __init__(self, trace: Trace, number: int, events: Sequence[Sequence[int]]) -> None:
        self.head = head = trace.sites[number]
        self.entries: list[int] = []  # the looks that follow them
        self.exits: list[tuple[int, Site]] = []  # and the last line inside
        self.turns: list[int] = []
        inside: Site | None = None
        for site_number, look in events:
            site = trace.sites[site_number]
            if site.method_number != head.method_number:
                continue
            if site_number == number:
                self.turns.append(look)
                if inside is None:
                    self.entries.append(look)
                inside = site
            elif inside and head.line <= site.line <= head.loop_end:
                inside = site
            elif inside:
                self.exits.append((look, inside))
                inside = None
        if inside and trace.complete and not trace.failed:  # it was left by `return`
            self.exits.append((trace.looks, inside))

    def end_after(self, look: int) -> Frame:
        return next((site for left, site in self.exits if left > look), self.head).frame


def main_loop(trace: Trace, stays: Sequence[Stay]) -> MainLoop | None:
    """Of the loops in which the passes took place, the one that turned as often as they did."""
    events = np.frombuffer(trace.events).reshape(-1, 2).astype(np.intp)
    passes = sum(stay.passes for stay in stays)
    rare = np.bincount(events[:, 0], minlength=len(trace.sites)).tolist()
    # Its body is long, so each of its turns is an event.
    heads = [n for n, site in enumerate(trace.sites) if site.loop_end and 0 < site.count == rare[n]]
    heads.sort(key=lambda number: abs(trace.sites[number].count - passes))
    methods = np.array([site.method_number for site in trace.sites])[events[:, 0]]
    for number in heads:
        if trace.sites[number].count > passes + 2 + passes // 2:
            continue
        loop = MainLoop(
            trace, number, events[methods == trace.sites[number].method_number].tolist()
        )
        left = [look for look, _ in loop.exits] + [trace.looks]
        spans = list(zip(loop.entries, left, strict=False))
        inside = sum(any(a <= s.last_end <= b for a, b in spans) for s in stays)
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
