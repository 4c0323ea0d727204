"""What the class as a whole got right and wrong: index.html, and the table that ends a run."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from kmeans_kit.grading.changes import Change
from kmeans_kit.grading.mistakes import Group, WordedExample, example_of, group_of
from kmeans_kit.grading.records import ClassRow, Settings
from kmeans_kit.judge.task import COMPILES
from kmeans_kit.records import Check, Result
from kmeans_kit.report.harmless import clipped, one_line, said
from kmeans_kit.report.numbers import amount
from kmeans_kit.report.phrases import description_of, earned
from kmeans_kit.wording import text

BINS = 10
MISTAKES_IN_SUMMARY = 3
CHANGES_IN_SUMMARY = 10
COURSE_NOTES = ("course.excused", "course.given")  # a course's results all carry them


class SharedMistake(NamedTuple):
    """A mistake, and who made it."""

    group: Group
    rows: list[ClassRow]
    example: WordedExample | None


class Difference(NamedTuple):
    """How the checks that count for a student differ from those that count for most."""

    lacking: tuple[str, ...]
    extra: tuple[str, ...]


class Overview:
    """Takes the students in any order, and comes out the same."""

    def __init__(self, ids: Sequence[str], settings: Settings) -> None:
        self.changes: list[Change] | None = None  # None in a folder's first run
        self._position = {id: index for index, id in enumerate(ids)}
        self._settings = settings
        self._rows: list[ClassRow] = []
        self._makers: dict[Group, dict[str, ClassRow]] = defaultdict(dict)
        self._examples: dict[Group, WordedExample] = {}
        self._course_notes: set[str] = set()

    def add(self, row: ClassRow, result: Result) -> None:
        self._rows.append(row)
        of_course = (note for note in result.notes if note.key in COURSE_NOTES)
        self._course_notes.update(said(note, self._settings.language) for note in of_course)
        for mistake in result.mistakes:
            group = group_of(mistake, self._settings.language, row.name)
            self._makers[group][row.id] = row
            if example := example_of(mistake, self._settings.language, row.name):
                self._examples[group] = min(example, self._examples.get(group, example))

    def rows(self) -> list[ClassRow]:
        return sorted(self._rows, key=self._place_of)

    def mistakes(self) -> list[SharedMistake]:
        """The commonest first."""
        found = [
            SharedMistake(
                group, sorted(rows.values(), key=self._place_of), self._examples.get(group)
            )
            for group, rows in self._makers.items()
        ]
        return sorted(found, key=lambda each: (-len(each.rows), each.group))

    def zeros(self) -> list[ClassRow]:
        return [row for row in self._marked_by_kit() if row.score == 0]

    def judged_differently(self) -> dict[Difference, list[ClassRow]]:
        rows = [row for row in self._marked_by_kit() if row.score]
        judged = {row.id: _judged(row) for row in rows}
        shared = Counter(frozenset(names) for names in judged.values())
        usual = max(shared, key=lambda names: (shared[names], len(names)), default=frozenset())
        groups = defaultdict(list)
        for row in rows:
            own = judged[row.id]
            difference = Difference(tuple(sorted(usual - own)), tuple(sorted(own - usual)))
            if difference.lacking or difference.extra:
                groups[difference].append(row)
        return groups

    def checks(self) -> list[tuple[Check, Counter[str]]]:
        """Each check, and how many students have which status."""
        first: dict[str, Check] = {}
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for row in self._marked_by_kit():
            for check in _listed(row):
                first.setdefault(check.name, check)
                counts[check.name][check.status] += 1
        return [(check, counts[name]) for name, check in first.items()]

    def not_counting(self) -> list[str]:
        """Lines on the checks that were judged for nobody."""
        lines = sorted(self._course_notes)
        unjudged = [
            f"`{check.name}`" for check, tally in self.checks() if set(tally) == {"not-judged"}
        ]
        if others := [name for name in unjudged if not any(name in line for line in lines)]:
            lines.append(
                said(text("overview.for-nobody", checks=", ".join(others)), self._settings.language)
            )
        return lines

    def page(self, title: str, notices: Sequence[str]) -> str:
        from kmeans_kit.report.html import render_page

        rows, possible = self.rows(), self._settings.exercise.points
        language = self._settings.language
        scores = [row.score for row in rows if row.score is not None]
        bins = Counter(int(score * BINS + 1e-9) for score in scores)  # full marks get their own
        different = self.judged_differently()
        return render_page(
            "class.html",
            language,
            folder=Path(__file__).parent / "templates",
            title=title,
            rows=rows,
            shared_names={name for name, n in Counter(row.name for row in rows).items() if n > 1},
            counts=Counter(row.verdict for row in rows),
            possible=possible,
            amount=self._amount,
            mark=self._mark,
            earned=earned,
            describe=lambda check: description_of(check, language),
            mean=fmean(scores) * possible if scores else None,
            median=median(scores) * possible if scores else None,
            bins=[bins[index] for index in range(BINS + 1)],
            mistakes=self.mistakes(),
            zeros=self.zeros(),
            changes=self.changes,
            different=different,
            judged_differently={row.id for group in different.values() for row in group},
            checks=self.checks(),
            not_counting=self.not_counting(),
            notices=notices,
            seed=self._settings.seed,
        )

    def summary(self) -> list[str]:
        language = self._settings.language
        verdicts = Counter(row.verdict for row in self._rows)
        counts = [
            (verdicts[verdict], text(f"grade.verdict-{verdict}"))
            for verdict in ("passed", "failed", "needs-review")
        ]
        if zeros := len(self.zeros()):
            counts.append((zeros, text("grade.zeros")))
        if different := sum(map(len, self.judged_differently().values())):
            counts.append((different, text("grade.judged-differently")))
        lines = [f"{count:>5}  {said(words, language)}" for count, words in counts]
        if not_counting := self.not_counting():
            lines += ["", *not_counting]
        if mistakes := self.mistakes()[:MISTAKES_IN_SUMMARY]:
            lines += ["", said(text("grade.commonest"), language)]
            for group, rows, _ in mistakes:
                step = f" ({group.check})" if group.check else ""
                lines.append(f"{len(rows):>5}  {clipped(group.title, 72)}{step}")
        if self.changes is not None:
            lines += ["", said(text("grade.changes", count=len(self.changes)), language)]
            for row, before, after, cause in self.changes[:CHANGES_IN_SUMMARY]:
                marks = f"{self._mark(before)} -> {self._mark(after)}"
                who = row.name if row.name == row.id else f"{row.name} ({one_line(row.id)})"
                lines.append(f"  {clipped(who, 50)}: {marks} ({said(cause, language)})")
            if len(self.changes) > CHANGES_IN_SUMMARY:
                lines.append(f"  {said(text('grade.more-changes'), language)}")
        return lines

    def _amount(self, points: float | None) -> str:
        return "–" if points is None else amount(points, self._settings.language)

    def _mark(self, points: float | None) -> str:
        no_mark = text("grade.no-mark").say(self._settings.language)
        return no_mark if points is None else self._amount(points)

    def _place_of(self, row: ClassRow) -> int:
        return self._position[row.id]

    def _marked_by_kit(self) -> list[ClassRow]:
        return [row for row in self.rows() if row.score is not None and not row.marked_by_teacher]


def _judged(row: ClassRow) -> set[str]:
    """A blocked check counts: it earns nothing."""
    return {check.name for check in _listed(row) if check.status != "not-judged"}


def _listed(row: ClassRow) -> list[Check]:
    """Without the check that only code which does not compile has."""
    return [check for check in row.checks if check.name != COMPILES]
