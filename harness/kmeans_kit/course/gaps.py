"""Compares the teacher's solution with the skeleton, to tell which work is the students'.

A gap is a method that differs between the two. A step belongs to the gaps in which the solution
was seen to do it. Say that the skeleton has `main` with the loop, a whole `assign`, and an empty
`move`. The solution's centres are stored in `move`, so `update` is the students' work, while
`assignment` and `stopping` are given.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from kmeans_kit.course.methods import MemberName, methods, unchanged
from kmeans_kit.judge.task import Findings, Task
from kmeans_kit.records import Source
from kmeans_kit.tasks.kmeans.checks import (
    EMPTY,
    LARGE,
    LIMIT,
    REPORTING,
    STOPPING,
    TIES,
    UPDATE,
)

# Such as `count > 0`, `0 == size`, `n < 1` or `isEmpty()`, with a space between all signs.
TEST_FOR_NOTHING = re.compile(
    r"([=!<>] =|[<>]) [01]\b|\b[01] ([=!] =|<)|isEmpty|isNaN|isFinite|isPresent|orElse|catch"
)


class Versions:
    def __init__(
        self, solved: Sequence[Source], skeleton: Sequence[Source], seen: Findings
    ) -> None:
        self.places = seen.places
        self.solved, self.handed_out = methods(solved), methods(skeleton)
        in_both = self.solved.keys() & self.handed_out.keys()
        self.gaps = in_both - unchanged(self.solved, self.handed_out)

    def gaps_by_step(
        self, task: Task, with_open_gap: Callable[[MemberName], Findings]
    ) -> dict[str, frozenset[MemberName]]:
        found = {step: self._gaps_that_decide(step) for step in task.steps}
        # A gap that only computes, such as `boolean same(a, b)`, shows its step when left open.
        for gap in sorted(self.gaps.difference(*found.values())):
            statuses = with_open_gap(gap).statuses
            for step in [each for each in task.steps if statuses.get(each) != "passed"][:1]:
                found[step].add(gap)
        return {step: frozenset(names) for step, names in found.items() if names}

    def given_refinements(self, gaps: dict[str, frozenset[MemberName]]) -> set[str]:
        """Students may write a part of a step, while given code takes care of its edges."""
        given = set()
        if not self._gaps_that_decide(TIES):  # they write only the distance
            given |= {TIES, LARGE}
        if not self._gaps_that_decide(STOPPING):  # they write only the loop's condition
            given |= {LIMIT, REPORTING}
        helpers = self.solved.keys() - self.handed_out.keys()
        if not any(self._adds_guard(name) for name in (*gaps.get(UPDATE, ()), *helpers)):
            given.add(EMPTY)
        return given

    def _adds_guard(self, name: MemberName) -> bool:
        solved, handed_out = (
            len(TEST_FOR_NOTHING.findall(" ".join(version[name].words))) if name in version else 0
            for version in (self.solved, self.handed_out)
        )
        return solved > handed_out

    def _gaps_that_decide(self, check: str) -> set[MemberName]:
        seen = self.places.get(check, ())
        doers = [name for name, method in self.solved.items() if any(map(method.holds, seen))]
        if check == STOPPING:  # the loops that the main loop contains end too
            doers = [name for name in doers if self._callers(name).isdisjoint(doers)]
        return self._with_callers(doers) & self.gaps

    def _with_callers(self, doers: Iterable[MemberName]) -> set[MemberName]:
        """A setter, or a helper that only the solution has, does its callers' work."""
        found = list(doers)
        for name in found:  # grows as it goes
            if name not in self.handed_out or {"for", "while"}.isdisjoint(self.solved[name].words):
                found += self._callers(name).difference(found)
        return set(found)

    def _callers(self, callee: MemberName) -> set[MemberName]:
        return {
            name
            for name, method in self.solved.items()
            if name != callee and f" {callee.method} ( " in " ".join(method.words).partition("{")[2]
        }
