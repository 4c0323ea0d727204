"""From judged runs to findings, for code that is called and for programs that are started."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from kmeans_kit.judge.task import OWN_FIXTURES, Findings
from kmeans_kit.records import Frame
from kmeans_kit.tasks.kmeans.checks import ASSIGNMENT, REPORTING, STOPPING, TIES, UPDATE
from kmeans_kit.tasks.kmeans.feedback.findings import Explainer
from kmeans_kit.tasks.kmeans.feedback.replay import replay_of
from kmeans_kit.tasks.kmeans.judging.attempt import Attempt, Flaw, Proof
from kmeans_kit.tasks.kmeans.judging.judge import Judgement
from kmeans_kit.tasks.kmeans.judging.marks import Marks, mark
from kmeans_kit.tasks.kmeans.judging.roughly import roughly_right
from kmeans_kit.wording import text

ENOUGH_ROUNDS = 20  # as a limit of the code's own, where the caller cannot set one


class Evidence:
    """All that has been seen of one submission."""

    def __init__(self, showable: set[str]) -> None:
        self.showable = showable  # the checks that code of this design could pass
        self.vouched: set[str] = set()  # the steps whose helper is right
        self.judgements: list[Judgement] = []
        self.flaws: list[Flaw] = []
        self.proofs: list[Proof] = []

    def add(self, judgements: Iterable[Judgement]) -> None:
        for judgement in judgements:
            self.judgements.append(judgement)
            self.flaws += judgement.flaws
            self.proofs += judgement.proofs

    @property
    def attempts(self) -> list[Attempt]:
        return [judgement.attempt for judgement in self.judgements]

    @property
    def own_limit(self) -> int | None:
        """After how many rounds code that takes no limit gives up, if it always does so there."""
        early = [flaw.attempt for flaw in self.flaws if flaw.kind == "early"]
        if not early or early[0].case.shape.limit:
            return None
        most = max(attempt.moves for attempt in self.attempts)
        return most if most > 2 and all(attempt.moves == most for attempt in early) else None

    @property
    def has_fixed_rounds(self) -> bool:
        """Whether it runs a set number of rounds, and makes no claim about converging."""
        finished = [attempt for attempt in self.attempts if not attempt.failure]
        return any(attempt.idles and not attempt.returned.has_counts for attempt in finished)

    def marks(self) -> Marks:
        flaws, showable, own_limit = self.flaws, set(self.showable), self.own_limit
        if own_limit:
            flaws = [flaw for flaw in flaws if flaw.kind != "early"]
        if self.has_fixed_rounds or (own_limit and own_limit < ENOUGH_ROUNDS):
            showable.discard(STOPPING)
        finished = [attempt.returned for attempt in self.attempts if not attempt.failure]
        if finished and not any(returned.has_counts for returned in finished):
            showable.discard(REPORTING)
        return mark(flaws, self.proofs, showable, self.vouched)


def conclude(evidence: Evidence, explainer: Explainer) -> Findings:
    marks, own_limit = evidence.marks(), evidence.own_limit
    if not marks.charges:
        if own_limit and own_limit < ENOUGH_ROUNDS:
            return Findings({}, review_reason=text("kmeans.fixed-rounds", rounds=own_limit))
        if not marks.statuses[ASSIGNMENT] == marks.statuses[UPDATE] == "passed":
            return Findings({}, review_reason=text("kmeans.steps-not-seen"))
    elif all(_may_be_slow(flaws[0]) for flaws in marks.charges.values()):
        return Findings({}, review_reason=text("kmeans.too-slow"))

    mistakes, notes = explainer.findings(marks, evidence.judgements)
    if evidence.has_fixed_rounds:
        notes += (text("kmeans.no-test-for-end"),)
    watched = [attempt for attempt in evidence.attempts if attempt.run]
    return Findings(
        {check: status for check, status in marks.statuses.items() if check != OWN_FIXTURES},
        mistakes,
        notes,
        replay=replay_of(watched[0]) if watched and not marks.charges else None,
        waits_for=marks.waits_for,
        places=_places(watched),
        roughly=roughly_right(watched) if marks.charges else frozenset(),
    )


def with_shown_run(findings: Findings, judgements: Sequence[Judgement]) -> Findings:
    """Adds a run that was watched only to be shown. It cannot change a check."""
    watched = [each.attempt for each in judgements if each.attempt.run and not each.flaws]
    if not watched:
        return findings
    replay = None if findings.mistakes else replay_of(watched[0])
    return replace(findings, replay=replay, places=_places(watched))


def _may_be_slow(flaw: Flaw) -> bool:
    """Whether the work ran out on a large input, in a run that was right as far as it got."""
    attempt = flaw.attempt
    ran_out = attempt.failure is not None and attempt.failure.id == "endless-loop"
    stuck = attempt.idles or any(round.has_empty for round in attempt.rounds)
    return ran_out and flaw.kind == "crash" and len(attempt.space.points) > 100 and not stuck


def _places(watched: Iterable[Attempt]) -> dict[str, tuple[Frame, ...]]:
    found: dict[str, list[Frame | None]] = {ASSIGNMENT: [], UPDATE: [], STOPPING: [], TIES: []}
    for attempt in watched:
        assert attempt.run
        places, moved = attempt.run.places, attempt.rounds[0].after
        found[ASSIGNMENT] += [places.distance, places.choice, places.label]
        found[UPDATE] += map(places.values.get, () if moved is None else moved.ravel().tolist())
        found[STOPPING].append(places.end)
        found[TIES].append(places.choice)
    return {step: tuple(dict.fromkeys(filter(None, frames))) for step, frames in found.items()}
