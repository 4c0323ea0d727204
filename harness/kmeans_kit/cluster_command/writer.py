"""Sentences and aligned tables as plain text, which can be pasted into a worksheet."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from kmeans_kit.report.harmless import one_line, printable
from kmeans_kit.report.numbers import number
from kmeans_kit.wording import Language, text
from kmeans_ref.arguments import Floats

WIDTH = 80


class Writer:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.lines: list[str] = []
        self.sentences: list[str] = []  # unbroken, for a page

    def word(self, name: str, /, **values: Any) -> str:
        return text(f"cluster.{name}", **values).say(self.language)

    def say(self, name: str, /, **values: Any) -> None:
        sentence = one_line(self.word(name, **values))
        self.sentences.append(sentence)
        self.lines += textwrap.wrap(sentence, WIDTH, break_long_words=False, break_on_hyphens=False)

    def gap(self) -> None:
        if self.lines and self.lines[-1]:
            self.lines.append("")

    def table(self, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        head, *body = as_cells(heads, rows)
        widths = [max(map(len, column)) for column in zip(head, *body, strict=True)]
        self.gap()
        for row in (head, ["-" * width for width in widths], *body):
            self.lines.append("  ".join(map(str.ljust, row, widths)).rstrip())
        self.gap()

    def __str__(self) -> str:
        return printable("\n".join(self.lines).rstrip())


def as_cells(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> list[Sequence[str]]:
    """The heads and then the rows, as text. A column that is empty throughout is left out."""
    cells = [[_cell(value) for value in row] for row in rows]
    columns = [column for column in zip(heads, *cells, strict=True) if any(column[1:])]
    return list(zip(*columns, strict=True))


def _cell(value: object) -> str:
    if value is None:
        return ""
    return number(value) if isinstance(value, float) else str(value)


def point(coordinates: Floats) -> str:
    spelled = ", ".join(map(number, coordinates.tolist()))
    return spelled if len(coordinates) == 1 else f"({spelled})"
