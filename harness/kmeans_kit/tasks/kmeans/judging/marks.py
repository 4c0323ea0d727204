"""From what was seen in all runs to the status of each check. docs/fairness.md has the rules."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from kmeans_kit.records import Status
from kmeans_kit.tasks.kmeans.checks import (
    ASSIGNMENT,
    BUILDS_ON,
    CORE,
    EDGES,
    FRESH,
    INTACT,
    STOPPING,
    UPDATE,
    WEIGHTS,
)
from kmeans_kit.tasks.kmeans.judging.attempt import Flaw, Proof
from kmeans_kit.tasks.kmeans.judging.causes import Charges, charge

ON_THEIR_OWN = ("limit", "modified", "state")  # flaws that no wrong step can explain


class Marks(NamedTuple):
    statuses: dict[str, Status]
    waits_for: dict[str, str]
    charges: Charges  # of the checks that failed

    @property
    def earned(self) -> float:
        return sum(WEIGHTS[check] for check, status in self.statuses.items() if status == "passed")


def mark(
    flaws: Sequence[Flaw],
    proofs: Sequence[Proof],
    showable: Collection[str],
    vouched: Collection[str] = (),
) -> Marks:
    """`showable`: the checks that code of this design could pass."""
    # Answers to the public fixtures could be known by heart, so they count only against the code.
    credited = [proof for proof in proofs if proof.attempt.run or proof.attempt.case.secret]
    proven = {proof.check for proof in credited} | set(vouched)
    for proof in proofs:
        proven |= {edge for edge in proof.edges if BUILDS_ON[edge] == proof.check}
    charges = charge(flaws, credited, vouched)
    if any(flaw.kind == "move" for flaw in flaws) and ASSIGNMENT in charges:
        proven.add(UPDATE)  # unless that is charged too, the wrong moves have the same cause
    marks = _statuses(charges, proven, showable)
    if marks.earned >= sum(WEIGHTS[step] for step in vouched):
        return marks
    # Attempting the loop never costs what the helpers have earned. It just uses them wrongly.
    misused = [group for step, group in charges.items() if step in vouched]
    charges = {check: group for check, group in charges.items() if check not in vouched}
    return _statuses({STOPPING: misused[0]} | charges, set(vouched), showable)


def _statuses(charges: Charges, proven: set[str], showable: Collection[str]) -> Marks:
    statuses: dict[str, Status] = {}
    waits_for = {}
    failed_step = next((step for step in CORE if step in charges), None)
    for check in (*CORE, *EDGES, *(name for name in WEIGHTS if name not in CORE + EDGES)):
        base = BUILDS_ON.get(check, "")
        base_is_wrong = statuses.get(base) in ("failed", "blocked")
        if check in (INTACT, FRESH) and all(statuses[step] != "passed" for step in CORE):
            base, base_is_wrong = ASSIGNMENT, True  # doing nothing does no harm either
        if check in charges and (charges[check][0].kind in ON_THEIR_OWN or not base_is_wrong):
            statuses[check] = "failed"
        elif check not in showable:
            statuses[check] = "not-judged"
        elif base_is_wrong and failed_step:
            statuses[check], waits_for[check] = "blocked", base
        elif check in proven:
            statuses[check] = "passed"
        elif failed_step:
            statuses[check], waits_for[check] = "blocked", failed_step
        else:
            statuses[check] = "not-judged"
        if statuses[check] == "not-judged" and check in BUILDS_ON:
            waits_for[check] = BUILDS_ON[check]
    lost = {check: group for check, group in charges.items() if statuses[check] == "failed"}
    return Marks({check: statuses[check] for check in WEIGHTS}, waits_for, lost)
