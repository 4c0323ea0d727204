"""Numbers as people write them: 1234.5, 1234,5, 1.234,5, 1 234,5, 35 %."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import nan

import numpy as np
from numpy.typing import NDArray

from kmeans_kit.tables.cells import Stored

MARKS = ".,"
UNITS = "%€$£"
GAPS = " \u00a0\u202f"
_OTHER = {".": ",", ",": "."}
_NUMBER = {
    mark: re.compile(
        rf"([+\-−]?)([0-9]*|[1-9][0-9]{{0,2}}(?:[{other}{GAPS}'’][0-9]{{3}})+)"
        rf"(?:[{mark}]([0-9]*))?([eE][+-]?[0-9]+)?"
    )
    for mark, other in _OTHER.items()
}
_PLAIN = {mark: re.compile(rf"[0-9eE+\-{mark}]*") for mark in MARKS}
_UNIT = re.compile(rf"^([+\-−]?)[{UNITS}]\s*|\s*[{UNITS}]$")
_MISSING = re.compile(r"|[-–?.]+|n/?a|n\.a\.|nan|[+-]?inf(inity)?|null|none|k\. ?a\.|#\S.*", re.I)


def value(cell: str, mark: str) -> float | None:
    """The number, if the cell is one with this decimal mark."""
    if isinstance(cell, Stored):
        return float(cell)
    found = _NUMBER[mark].fullmatch(cell)
    if not found or not (found[2] or found[3]):
        return None
    sign, whole, fraction, exponent = found.groups("")
    return float(f"{sign.replace('−', '-')}{re.sub(r'[^0-9]', '', whole)}.{fraction}{exponent}")


def is_number(cell: str) -> bool:
    return any(value(_UNIT.sub(r"\1", cell), mark) is not None for mark in MARKS)


def is_missing(cell: str) -> bool:
    """Empty, one of the ways to say so, or a spreadsheet's error such as #DIV/0!"""
    return bool(_MISSING.fullmatch(cell))


def without_unit(cells: Sequence[str]) -> Sequence[str]:
    """Drops a percent or currency sign, if all numbers of the column have the same."""
    joined = "".join(cells)
    units = [unit for unit in UNITS if unit in joined]
    if len(units) == 1 and all(units[0] in cell for cell in cells if is_number(cell)):
        return [_UNIT.sub(r"\1", cell) for cell in cells]
    return cells


def proven_marks(cells: Sequence[str]) -> set[str]:
    """The decimal marks without which some cell is no number."""
    proven = set()
    for sign in MARKS:
        for cell in _typed_with(sign, cells):
            if len(marks := [mark for mark in MARKS if value(cell, mark) is not None]) == 1:
                proven.add(marks[0])
                if marks[0] == sign:
                    break
    return proven


def first_doubtful(cells: Sequence[str], signs: str) -> str | None:
    """A cell such as 1.234, in which one of these signs may group thousands, or not."""
    for sign in signs:
        for cell in _typed_with(sign, cells):
            if None not in (value(cell, "."), value(cell, ",")):
                return cell
    return None


def _typed_with(sign: str, cells: Sequence[str]) -> Iterator[str]:
    return (cell for cell in cells if sign in cell and not isinstance(cell, Stored))


def values(cells: Sequence[str], mark: str) -> NDArray[np.float64]:
    """NaN where a cell is no number. `mark` decides only where both marks would do."""
    if _PLAIN[mark].fullmatch("".join(cells)):
        with suppress(ValueError):  # a whole column at once is ten times as fast
            plain = cells if mark == "." else [cell.replace(",", ".") for cell in cells]
            return np.array(plain, dtype=np.float64)
    readings = ((value(cell, mark), cell) for cell in cells)
    numbers = (value(cell, _OTHER[mark]) if n is None else n for n, cell in readings)
    return np.array([nan if number is None else number for number in numbers])
