"""The form of table that a program expects, learnt from its code and from how it fails."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kmeans_kit.calls import Failure, Outcome

MOST_COLUMNS, MOST_ROWS = 64, 1000
SEPARATORS = (",", " ", "\t", ";", ", ", "|", ":", "#")
CELL = re.compile(r"(?<!new )\b\w++\[(\d{1,2})\]")
UNREADABLE = re.compile("NumberFormat|InputMismatch")
SPLITS = re.compile(
    r'(?:split|useDelimiter|StringTokenizer)\s*\((?:[^"()\n]|\(\))*"((?:\\.|[^"\n])+)"'
)


class TableFormat(NamedTuple):
    separator: str
    columns: int  # of numbers
    header: str = ""  # "names", "rows" for their number, or "counts" for that and the columns'
    named: bool = False  # each row ends with the name of a class
    whole: bool = False
    rows: int = 60
    first: str = ""  # "name" or "number", if each row begins with one of its own


# Most readers take several of these. The likeliest come first.
USUAL = (
    TableFormat(",", 2),
    TableFormat(",", 4, named=True, rows=150),  # programs for the iris data often count on its size
    TableFormat(",", 4, "names"),
    TableFormat(",", 2, "counts"),
    TableFormat(",", 2, "rows"),
    TableFormat(",", 4, "names", named=True, rows=150),
    TableFormat(",", 2, first="name"),
    TableFormat(",", 2, whole=True),
    TableFormat(",", 16, "names"),
)


def likely(code: str) -> Iterator[TableFormat]:
    """The usual ones, with the separators at which the code splits. A Scanner takes spaces."""
    found = [each for pattern in SPLITS.findall(code) for each in _matching(pattern)[:1]]
    separators = list(dict.fromkeys(found or [" ", ","]))[:3]
    yield from (each._replace(separator=separator) for each in USUAL for separator in separators)
    yield from (each._replace(separator=" ") for each in USUAL)


def _matching(literal: str) -> list[str]:
    """The student's pattern is searched as text, and never run: it may take any time."""
    text = (
        literal.replace("\\\\", "\\").replace("\\t", "\t").replace("\\s", " ").replace("\\|", "|")
    )
    return [text] if text in SEPARATORS else [each for each in SEPARATORS if each in text]


def mended(last: TableFormat, failure: Failure, code: str) -> Iterator[TableFormat]:
    """What may get past this failure."""
    if UNREADABLE.search(failure.what):
        yield from _readable(last, failure.message)
        return
    if failure.id != "exception":
        return
    sizes = _sizes(code)
    width = last.columns + last.named + bool(last.first)
    if bounds := re.search(r"Index:? (\d+)\D+(\d+)", failure.message):
        index, length = map(int, bounds.groups())
        if length == width:  # a row is too short
            cells = [int(each) for each in CELL.findall(code) if int(each) < MOST_COLUMNS]
            wider = [max(index, *cells, 0) + 1, *(size for size in sizes if size > index + 1)][:4]
            yield from (last._replace(columns=each) for each in wider if each <= MOST_COLUMNS)
        elif 0 < length < width:  # it does not fit into the program's array
            yield last._replace(columns=length)
        if width <= length < last.rows - 1:
            yield last._replace(rows=length)
        if abs(length - last.rows) > 1:
            return
    # The file may have ended too soon, or the program insists on its sizes.
    yield from (last._replace(rows=size) for size in [s for s in sizes if s > last.rows][:3])
    if not bounds:
        yield from (
            last._replace(columns=size) for size in [s for s in sizes if 1 < s <= MOST_COLUMNS][:3]
        )


def _readable(last: TableFormat, message: str) -> Iterator[TableFormat]:
    """The message quotes what was no number, or no whole one. A Scanner's does not."""
    if "column" in message:
        yield last._replace(header="")
    elif "class" in message:
        yield last._replace(named=False)
    elif last.first == "name":
        yield last._replace(first="number")
    else:
        yield last._replace(whole=True)
        yield last._replace(first="number")


def first_failure(outcome: Outcome) -> Failure | None:
    """Many readers catch an exception and print it. The program then fails later, or not at all."""
    printed = re.search(r"java\.\w+\.(?!File|IO)(\w+Exception):?(.*)", outcome.output)
    return Failure("exception", printed[1], printed[2]) if printed else outcome.failure


def _sizes(code: str) -> list[int]:
    """Numbers as in `new double[150][4]`, `i < 150`, `rows = 150;` or `read(150, 4)`."""
    numbers = re.findall(r"[\[<=,(]\s*(\d{1,4})\s*[\];,)]", code)
    return [size for size in dict.fromkeys(map(int, numbers)) if size <= MOST_ROWS]
