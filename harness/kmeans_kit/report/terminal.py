"""One screen of text: what is right, the first mistake in full, the others briefly, the score."""

import os
import sys
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

import click

from kmeans_kit.records import Counterexample, Mistake, Result, Source
from kmeans_kit.report import phrases
from kmeans_kit.report.example_cells import ComparisonCells, input_rows, table_row
from kmeans_kit.report.harmless import clipped, said, visible, without_log_commands
from kmeans_kit.wording import Language, Text, text

WIDTH = 79  # a Windows console breaks the line when the 80th column is written
MOST_JAVA_LINES = 10
MOST_OUTPUT_LINES = 5
_ASCII = str.maketrans(
    {"…": "...", "←": "<-", "→": "->", "≤": "<=", "≥": ">=", "≠": "!=", "√": "sqrt", "×": "x"}
    | dict.fromkeys("–—−", "-")
    | dict.fromkeys("„“”", '"')
    | dict.fromkeys("‚‘’", "'")
)

Block = list[str]  # of lines


class Bullet(NamedTuple):
    symbol: str
    ascii: str
    colour: str


TICK = Bullet("✓", "+", "green")
CROSS = Bullet("✗", "x", "red")
QUERY = Bullet("?", "?", "yellow")


class Terminal(NamedTuple):
    language: Language
    colour: bool = False
    symbols: bool = False  # whether signs beyond ASCII can be shown

    @classmethod
    def of_stdout(cls, language: Language) -> "Terminal":
        plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        # The classic Windows console takes UTF-8, but its fonts have no ticks.
        fonts = sys.platform != "win32" or ("WT_SESSION" in os.environ and sys.stdout.isatty())
        utf = (sys.stdout.encoding or "").lower().startswith("utf")
        return cls(language, sys.stdout.isatty() and not plain, fonts and utf)

    def report(self, result: Result, points: float) -> str:
        notes = [self._say(note) for note in phrases.remarks(result)]
        return _joined(
            [
                self._already_right(result),
                *self._mistakes(result.mistakes, result),
                [line for note in notes for line in self._wrap(note)],
                *self._review(result),
                self._open_checks(result) + self._score(result, points),
            ]
        )

    def findings(self, mistakes: Sequence[Mistake], result: Result) -> str:
        """These mistakes of the result, and nothing else."""
        return _joined(self._mistakes(mistakes, result))

    def review(self, result: Result) -> str:
        return _joined(self._review(result))

    def _already_right(self, result: Result) -> Block:
        sentences = phrases.praise(result)
        passed = [check.name for check in result.checks if check.status == "passed"]
        if passed and result.verdict != "passed":
            sentences.append(text("report.passed-checks", names=", ".join(passed)))
        return [line for each in sentences for line in self._headline(TICK, self._say(each))]

    def _mistakes(self, mistakes: Sequence[Mistake], result: Result) -> list[Block]:
        if not mistakes:
            return []
        first, *others = mistakes
        example = first.counterexample
        title = self._headline(CROSS, phrases.heading_of(first, result, self.language))
        message = phrases.quote_of(first).expandtabs(4).splitlines()
        quoted = [part for line in message for part in _wrapped(line, "> ", "> ", WIDTH - 4)]
        output = [f"| {line}" for line in phrases.output_lines(first.output, MOST_OUTPUT_LINES)]
        return [
            title + self._place(first, result.sources),
            self._inputs(example) if example else [],
            self._table(example) if example and example.table else [],
            self._wrap(phrases.explanation_of(first, self.language)),
            self._quote(text("report.quote"), quoted),
            self._quote(text("report.paste"), _java_lines(example.java)) if example else [],
            self._quote(text("report.output"), [clipped(line, WIDTH - 4) for line in output]),
            [line for mistake in others for line in self._brief(mistake, result)],
        ]

    def _place(self, mistake: Mistake, sources: Sequence[Source]) -> Block:
        lines = self._wrap(phrases.whereabouts(mistake, self.language))
        if code := phrases.statement_of(mistake, sources):
            lines.append(self._style(clipped(f"  | {code}", WIDTH), "cyan"))
        for frame in [frame for frame in mistake.trace if frame != mistake.place][:3]:
            caller = text("report.called-from", place=phrases.place_of(frame, self.language))
            lines += self._wrap(self._say(caller))
        return lines

    def _inputs(self, example: Counterexample) -> Block:
        rows = [(self._fit(label), items) for label, items in input_rows(example, self.language)]
        together = "  " + "      ".join(f"{label}  {'  '.join(items)}" for label, items in rows)
        if rows and len(together) <= WIDTH:
            return [together]
        width = max((len(label) for label, _ in rows), default=0)
        return [line for label, items in rows for line in _flow(f"  {label:{width}}  ", items)]

    def _table(self, example: Counterexample) -> Block:
        heading = self._say(example.heading) if example.heading else ""
        expected, yours = self._say(text("report.expected")), self._say(text("report.yours"))
        rows = [table_row(row, self.language) for row in example.table]
        cells = [(heading, expected, yours)] + [
            (self._fit(row.label), *(self._fit("  ".join(c)) for c in (row.expected, row.actual)))
            for row in rows
        ]
        widths = [max(map(len, column)) + 3 for column in zip(*cells, strict=True)]
        if 2 + sum(widths) + len("<-") > WIDTH:
            width = max(len(expected), len(yours))
            sides = f"    {expected:{width}}  ", f"    {yours:{width}}  "
            return self._wrap(heading) + [line for row in rows for line in self._stack(row, *sides)]
        head, *body = ["  " + "".join(map(str.ljust, line, widths)) for line in cells]
        return [self._style(head.rstrip()), *map(self._point_at, body, rows)]

    def _stack(self, row: ComparisonCells, expected: str, yours: str) -> Block:
        return [
            self._point_at(f"  {self._fit(row.label)}  ", row),
            *_flow(expected, [self._fit(item) for item in row.expected]),
            *_flow(yours, [self._fit(item) for item in row.actual]),
        ]

    def _point_at(self, line: str, row: ComparisonCells) -> str:
        return self._style(line + self._fit("←"), "red") if row.differs else line.rstrip()

    def _brief(self, mistake: Mistake, result: Result) -> Block:
        title = phrases.heading_of(mistake, result, self.language)
        if where := phrases.whereabouts(mistake, self.language):
            title = f"{title} ({where})"
        first, *rest = self._wrap(title) or [""]
        return [self._style(self._symbol(CROSS), CROSS.colour) + first[1:], *rest]

    def _review(self, result: Result) -> list[Block]:
        if not result.review_reason:
            return []
        draft = visible(result.adapter_draft or "").splitlines()
        return [
            self._headline(QUERY, self._say(text("report.needs-review")))
            + self._wrap(phrases.review_of(result, self.language)),
            self._quote(text("report.adapter-draft"), draft),
        ]

    def _open_checks(self, result: Result) -> Block:
        sentences = []
        failed = [check.name for check in result.checks if check.status == "failed"]
        if 0 < len(failed) < len(result.checks):  # where all failed, the tally says it
            sentences.append(text("report.failed-checks", names=", ".join(failed)))
        blocked = [check for check in result.checks if check.status == "blocked"]
        for cause in dict.fromkeys(check.waits_for for check in blocked):
            names = ", ".join(check.name for check in blocked if check.waits_for == cause)
            key = "report.blocked-by" if cause else "report.blocked-until-run"
            sentences.append(text(key, check=cause, names=names))
        unjudged = [check.name for check in result.checks if check.status == "not-judged"]
        if 0 < len(unjudged) < len(result.checks):
            sentences.append(text("report.unjudged", names=", ".join(unjudged)))
        return [line for sentence in sentences for line in self._wrap(self._say(sentence))]

    def _score(self, result: Result, points: float) -> Block:
        if result.score is None:
            return []
        mark = phrases.mark("report.points", result.score, points, self.language)
        sentence = f"{self._say(phrases.tally(result))} {self._say(mark)}"
        if result.verdict == "passed":
            return self._headline(TICK, sentence)
        return [self._style(line) for line in self._wrap(sentence)]

    def _headline(self, sign: Bullet, words: str) -> Block:
        lines = self._wrap(words, f"{self._symbol(sign)} ")
        return [self._style(line, sign.colour) for line in lines]

    def _quote(self, heading: Text, lines: Block) -> Block:
        body = [f"    {line}".rstrip() for line in lines]
        return self._wrap(self._say(heading)) + body if body else []

    def _wrap(self, words: str, first: str = "  ") -> Block:
        paragraphs = self._fit(words).split("\n")
        return [line for paragraph in paragraphs for line in _wrapped(paragraph, first, "  ")]

    def _say(self, words: Text) -> str:
        return self._fit(said(words, self.language))

    def _fit(self, words: str) -> str:
        return words if self.symbols else words.translate(_ASCII)

    def _symbol(self, sign: Bullet) -> str:
        return sign.symbol if self.symbols else sign.ascii

    def _style(self, line: str, colour: str | None = None) -> str:
        return click.style(line, fg=colour, bold=colour != "cyan") if self.colour else line


def _joined(blocks: Sequence[Block]) -> str:
    # Wrapping can move a `::` to the start of a line, so this comes last.
    return without_log_commands("\n\n".join("\n".join(block) for block in blocks if block))


def _wrapped(words: str, first: str, rest: str, width: int = WIDTH) -> Block:
    return textwrap.wrap(
        words, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def _flow(label: str, items: Sequence[str]) -> Block:
    """Breaks lines between items, and inside one only if it is too long for a line."""
    room = WIDTH - len(label)
    unbroken = [item.replace(" ", "\xa0") if len(item) <= room else item for item in items]
    lines = _wrapped("  ".join(unbroken), label, " " * len(label))
    return [line.replace("\xa0", " ") for line in lines]


def _java_lines(java: str) -> Block:
    """Java that is cut short cannot be pasted, so too much of it is left to the page."""
    lines = []
    for line in visible(java).splitlines():
        if '"' in line or "//" in line:  # a break would end the string or the comment
            lines.append(line)
            continue
        indent = line.removesuffix(line.lstrip())
        lines += textwrap.wrap(
            line.lstrip(),
            WIDTH - 4,
            initial_indent=indent,
            subsequent_indent=indent + "    ",
            break_long_words=False,
            break_on_hyphens=False,
        )
    return lines if len(lines) <= MOST_JAVA_LINES else []
