"""Turns the checks that were lost into mistakes, each with its line and its smallest input."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from kmeans_kit.judge.failures import common_mistake, failure_mistake, is_gap
from kmeans_kit.judge.questions import Examiner
from kmeans_kit.judge.task import Subject
from kmeans_kit.records import Frame, Mistake
from kmeans_kit.tasks.kmeans import checks
from kmeans_kit.tasks.kmeans.feedback.counterexample import counterexample
from kmeans_kit.tasks.kmeans.feedback.lines import Line, line_of
from kmeans_kit.tasks.kmeans.feedback.smallest import plainest, smallest
from kmeans_kit.tasks.kmeans.judging.attempt import Flaw
from kmeans_kit.tasks.kmeans.judging.bench import Bench
from kmeans_kit.tasks.kmeans.judging.helpers import helper
from kmeans_kit.tasks.kmeans.judging.judge import Judgement
from kmeans_kit.tasks.kmeans.judging.marks import Marks
from kmeans_kit.tasks.kmeans.mistakes import NamedMistake, name
from kmeans_kit.wording import Text, text

MOST_BASIC_FIRST = (
    *(checks.ASSIGNMENT, checks.DIMENSIONS, checks.LARGE, checks.UPDATE, checks.STOPPING),
    *(checks.LIMIT, checks.TIES, checks.EMPTY, checks.INTACT, checks.FRESH, checks.REPORTING),
)
HELPERS_OF = {checks.ASSIGNMENT: ("distance", "assign"), checks.UPDATE: ("update",)}


@dataclass(frozen=True)
class Explainer:
    """A program that was started, not called, has no subject and no bench."""

    subject: Subject | None = None
    bench: Bench | None = None
    helpers: dict[str, Examiner] = field(default_factory=dict)

    def findings(
        self, marks: Marks, judgements: Sequence[Judgement]
    ) -> tuple[tuple[Mistake, ...], tuple[Text, ...]]:
        """The mistakes, and notes on what is right so far."""
        mistakes: list[Mistake] = []
        notes: tuple[Text, ...] = ()
        for check in (check for check in MOST_BASIC_FIRST if check in marks.charges):
            flaws = marks.charges[check]
            if flaws[0].kind == "crash" and is_gap(flaws[0].attempt.failure):
                mistakes += self._what_comes_next(check, flaws[0], started=marks.earned > 0)
                right = [name for name, each in self.helpers.items() if not each.first_wrong]
                notes = tuple(text("kmeans.helper-right", method=name) for name in right)
                continue
            mistake = self.mistake(check, flaws, judgements)
            if mistake.id == "unexplained" or all(mistake.id != each.id for each in mistakes):
                mistakes.append(mistake)
        return tuple(mistakes), notes

    def mistake(
        self, check: str, flaws: Sequence[Flaw], judgements: Sequence[Judgement]
    ) -> Mistake:
        # A crash is about an empty cluster only if the code does not crash without one.
        ordinary_crash = flaws[0].kind == "crash" and check in checks.CORE
        entry = None if ordinary_crash else name(flaws, judgements)
        flaw = plainest(flaws)
        if self.bench:
            flaw = smallest(
                flaws, self.bench, lambda each: not entry or entry.fits([each], judgements)
            )
        attempt, hidden = flaw.attempt, flaw.attempt.case.hidden
        binding = self.subject.binding if self.subject else None
        example = None if hidden else counterexample(flaw, binding)
        output = "" if hidden else attempt.output
        if flaw.kind == "crash" and attempt.failure and not entry:
            # The code could put a hidden input into its exception's message.
            failure = replace(attempt.failure, message="") if hidden else attempt.failure
            return replace(failure_mistake("kmeans", failure, example, output), check=check)
        id, title, explanation = _words(flaw, entry)
        place, somewhere = self._line([flaw, *flaws], entry)
        explanation = text("kmeans.hidden-fixture") if hidden else explanation
        mistake = Mistake(id, "kmeans", title, explanation, place, example, output=output)
        return replace(mistake, check=check, somewhere=somewhere and place is not None)

    def _line(self, flaws: Sequence[Flaw], entry: NamedMistake | None) -> Line:
        flaw = flaws[0]
        step = flaw.suspects[0]
        wrong = [name for name in HELPERS_OF.get(step, ()) if self._is_wrong(name)]
        where = entry.where if entry else "distance" if "distance" in wrong else "statement"
        lines = (line_of(each, where) for each in flaws)
        line = next((each for each in lines if each.place), Line(None, somewhere=True))
        if not self.subject or flaw.kind in ("modified", "state"):
            return line
        if line.place and not (flaw.kind == "unmoved" and wrong):
            return line
        method = helper(self.subject, [*wrong, "fit"][0])
        place = Frame(self.subject.binding.file, method.line, method.name) if method else None
        return Line(place, somewhere=True)

    def _is_wrong(self, name: str) -> bool:
        return name in self.helpers and self.helpers[name].first_wrong is not None

    def _what_comes_next(self, check: str, flaw: Flaw, started: bool) -> list[Mistake]:
        """The first helper that is written but wrong, and the first gap."""
        wrong = [(each, each.first_wrong) for each in self.helpers.values() if each.first_wrong]
        failures = [asked.outcome.failure for _, asked in wrong] + [flaw.attempt.failure]
        gap = next(failure for failure in failures if failure and is_gap(failure))
        written = [(each, asked) for each, asked in wrong if not is_gap(asked.outcome.failure)]
        mistakes = [each.explain(each.diagnose(asked), asked) for each, asked in written[:1]]
        untouched = wrong and not started and not written and len(wrong) == len(self.helpers)
        place = gap.frames[0] if gap.frames else Frame("", 1)
        todo = common_mistake(
            "not-attempted" if untouched else "unfinished",
            "kmeans",
            place,
            method=place.method,
            file=place.file,
        )
        return [*mistakes, replace(todo, check=check)]


def _words(flaw: Flaw, entry: NamedMistake | None) -> tuple[str, Text, Text]:
    """The id, the title and the explanation."""
    if entry:
        return entry.id, text(f"kmeans.{entry.id}-title"), text(f"kmeans.{entry.id}")
    if malformed := flaw.attempt.returned.malformed if flaw.kind == "malformed" else None:
        return "malformed-result", text("kmeans.malformed-result-title"), malformed.problem
    if flaw.round and flaw.kind in ("assign", "move", "early"):
        key = f"kmeans.unexplained-{flaw.kind}"
        return "unexplained", text(f"{key}-title", number=flaw.round.number), text(key)
    return "unexplained", text("kmeans.unexplained-title"), text("kmeans.unexplained")
