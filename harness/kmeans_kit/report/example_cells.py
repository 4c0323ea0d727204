"""The inputs and the table of a counterexample as short strings, for the terminal and the page."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from kmeans_kit.records import Comparison, Counterexample
from kmeans_kit.report.harmless import clipped, one_line, said
from kmeans_kit.report.numbers import DIGITS, number
from kmeans_kit.wording import Language, Text, text

MOST_COORDINATES = 6
FLOAT_NOISE = 1e-6  # relative; what `float` arithmetic alone changes

Position = tuple[int, ...]  # indices into nested lists


class ComparisonCells(NamedTuple):
    """A cell is a list of items, such as points, between which a line may break."""

    label: str
    expected: list[str]
    actual: list[str]
    differs: bool


def input_rows(example: Counterexample, language: Language) -> list[tuple[str, list[str]]]:
    rows = []
    for name, value in example.inputs.items():
        most = _most([value])
        shown = value[:most] if _is_list(value) else value
        neighbours = pairwise(sorted({each for _, each in _numbers(shown)}))
        label = _label(text(f"{example.task}.input-{name}"), [value], (), language)
        rows.append((label, _items(value, (), _digits(list(neighbours)), language, most)))
    return rows


def table_row(row: Comparison, language: Language) -> ComparisonCells:
    """Long lists are cut around the first difference, with enough digits to show it."""
    expected, actual = dict(_numbers(row.expected)), dict(_numbers(row.actual))
    shared = [at for at in expected if at in actual] if row.differs else []
    unequal = [at for at in shared if expected[at] != actual[at]]
    clear = [
        at for at in unequal if not math.isclose(expected[at], actual[at], rel_tol=FLOAT_NOISE)
    ]
    telling = clear or unequal
    focus = telling[0] if telling else ()
    digits = _digits([(expected[at], actual[at]) for at in telling])
    sides = [row.expected, row.actual]
    left, right = (_items(side, focus, digits, language, _most(sides)) for side in sides)
    return ComparisonCells(_label(row.label, sides, focus, language), left, right, row.differs)


def brief(value: Any, language: Language) -> list[str]:
    return _items(value, (), DIGITS, language, _most([value]))


def _most(values: Sequence[Any]) -> int:
    """How many items to show: fewer of those that have many coordinates."""
    firsts = [value[0] for value in values if _is_list(value) and value]
    coordinates = max((len(first) for first in firsts if _is_list(first)), default=1)
    if coordinates <= 2:
        return 12
    return 6 if coordinates <= MOST_COORDINATES else 3


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple) and not isinstance(value, Text)


def _numbers(value: Any, at: Position = ()) -> Iterator[tuple[Position, float]]:
    if _is_list(value):
        for index, each in enumerate(value):
            yield from _numbers(each, (*at, index))
    elif isinstance(value, int | float):
        yield at, value


def _digits(pairs: Sequence[tuple[float, float]]) -> int:
    """The fewest digits at which no two unequal numbers of a pair look alike."""
    pairs = [(a, b) for a, b in pairs if a != b and not (math.isnan(a) or math.isnan(b))]
    enough = (n for n in range(DIGITS, 17) if all(number(a, n) != number(b, n) for a, b in pairs))
    return next(enough, 17)


def _window(focus: Position, size: int) -> slice:
    """The page of `size` items that holds the focus: item 14 in pages of 12 gives 12 to 23."""
    first = focus[0] // size * size if focus else 0
    return slice(first, first + size)


def _label(label: Text, values: Sequence[Any], focus: Position, language: Language) -> str:
    length = max((len(value) for value in values if _is_list(value)), default=0)
    if length > _most(values):
        part = range(1, length + 1)[_window(focus, _most(values))]
        label = text("report.part", label=label, first=part[0], last=part[-1], all=length)
    return said(label, language)


def _items(value: Any, focus: Position, digits: int, language: Language, most: int) -> list[str]:
    if not _is_list(value) or not value:
        return [_item(value, focus, digits, language)]
    window = _window(focus, most)
    items = [_item(each, focus[1:], digits, language) for each in value[window]]
    if window.start > 0:
        items.insert(0, "...")
    if window.stop < len(value):
        items.append("...")
    return items


def _item(value: Any, focus: Position, digits: int, language: Language) -> str:
    if isinstance(value, Text):
        return one_line(value.say(language))
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int | float):
        return number(value, digits)
    if not _is_list(value):
        return clipped(one_line(str(value)), 60)
    if not value:
        return "()"
    inner = ", ".join(_items(value, focus, digits, language, MOST_COORDINATES))
    return inner if len(value) == 1 else f"({inner})"
