"""Where a file's classes and members stand. It goes by braces alone, so code may be broken."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kmeans_kit.intake.java_text import masked

MARKS = re.compile(r"[{};]")
GOES_ON = re.compile(r"\s*[;,.)]")  # after the braces of `int[] a = {1};`
CLASS = re.compile(r"\b(?:class|interface|enum)\s+[\w$]|\brecord\s+[\w$]+\s*[(<]")
ANNOTATION_ARGUMENTS = re.compile(r"(@[\w.]++\s*+)(\([^()]*\))")
VISIBLE = re.compile(r"\S")


class Piece(NamedTuple):
    """A declaration or a statement. `start` and `end` are as in a slice."""

    start: int
    end: int
    head: str  # all before the first brace
    body: tuple[int, int] | None  # what stands between that brace and its partner

    @property
    def is_class(self) -> bool:
        return self.body is not None and CLASS.search(self.head) is not None

    @property
    def is_code(self) -> bool:
        """A method, a constructor or an initialiser block."""
        return self.body is not None and not self.is_class and "=" not in self.head

    @property
    def name(self) -> str:
        words = re.findall(r"[\w$]+", re.split(r"[(=]", self.head)[0])
        return words[-1] if words else ""

    def body_holds(self, offset: int) -> bool:
        """The two braces count as part of the body."""
        return self.body is not None and self.body[0] - 1 <= offset <= self.body[1]


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


def edited(text: str, edits: Iterable[Edit]) -> str:
    """Every line keeps its number. Insertions at one place keep their order, and go first.

    An edit inside an earlier one is dropped.
    """
    parts, copied = [], 0
    for start, end, new in sorted(
        edits, key=lambda edit: (edit.start, edit.end > edit.start, -edit.end)
    ):
        if start >= copied:
            parts += [text[copied:start], new, "\n" * text.count("\n", start, end)]
            copied = end
    return "".join(parts) + text[copied:]


class Layout:
    def __init__(self, text: str) -> None:
        self.code = ANNOTATION_ARGUMENTS.sub(lambda m: m[1] + " " * len(m[2]), masked(text))
        self.partners: dict[int, int] = {}
        open_braces = []
        for mark in re.finditer("[{}]", self.code):
            if mark[0] == "{":
                open_braces.append(mark.start())
            elif open_braces:
                self.partners[open_braces.pop()] = mark.start()
        self.balanced = 2 * len(self.partners) == self.code.count("{") + self.code.count("}")
        self._inside: dict[Piece | None, list[Piece]] = {}

    def pieces(self, owner: Piece | None = None) -> list[Piece]:
        """The members of a class, or what stands at the top of the file."""
        if owner not in self._inside:
            span = owner.body if owner and owner.body else (0, len(self.code))
            self._inside[owner] = list(self._split(*span))
        return self._inside[owner]

    def around(self, offset: int) -> list[Piece]:
        """The classes that hold this place, outermost first, and then the member."""
        chain: list[Piece] = []
        while not chain or (chain[-1].is_class and chain[-1].body_holds(offset)):
            pieces = self.pieces(chain[-1] if chain else None)
            found = next((each for each in pieces if each.start <= offset < each.end), None)
            if found is None:
                break
            chain.append(found)
        return chain

    def _split(self, position: int, limit: int) -> Iterator[Piece]:
        while visible := VISIBLE.search(self.code, position, limit):
            start = visible.start()
            position, body = self._reach(start, limit)
            yield Piece(start, position, self.code[start : body[0] - 1 if body else position], body)

    def _reach(self, position: int, limit: int) -> tuple[int, tuple[int, int] | None]:
        """Where the piece that starts here ends, and its body."""
        body = None
        while mark := MARKS.search(self.code, position, limit):
            if mark[0] != "{":
                return mark.end(), body
            closing = self.partners.get(mark.start(), limit)
            body = body or (mark.end(), closing)
            position = min(closing + 1, limit)
            if not GOES_ON.match(self.code, position, limit):
                return position, body
        return limit, body
