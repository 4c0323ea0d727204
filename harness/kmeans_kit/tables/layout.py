"""Which rows are the title, the header and the data."""

import re
from collections.abc import Callable
from pathlib import Path
from statistics import multimode
from typing import NamedTuple

from kmeans_kit.tables.cells import FileRow, fault
from kmeans_kit.tables.numbers import is_missing, is_number

TOP = 200  # rows in which the header is looked for
_YEAR = r"(19|20)\d\d"
_TOTAL = re.compile(
    r"(grand )?total|sum|mean|average|summe|gesamt(summe|ergebnis)?|insgesamt|mittelwert"
    r"|durchschnitt",
    re.I,
)


class RowRoles(NamedTuple):
    title: list[FileRow]
    header: FileRow | None
    data: list[FileRow]


def lay_out(
    path: Path, rows: list[FileRow], header_row: int | None, is_value: Callable[[str], bool]
) -> RowRoles:
    if header_row is None:
        layout = _find_header(path, rows, is_value)
    else:
        header = next((row for row in rows if row.number == header_row), None)
        if header_row and header is None:
            raise fault("empty-header", path, row=header_row)
        title = [row for row in rows if row.number < header_row]
        layout = RowRoles(title, header, [row for row in rows if row.number > header_row])

    if not layout.data:
        raise fault("no-numbers", path)
    if layout.header:
        width = len(layout.header.cells)
        for row in layout.data:
            if any(row.cells[width:]):
                raise fault("long-row", path, row=row.number, header=layout.header.number)
    for row in layout.data[-3:]:
        total = next((cell for cell in row.cells if _TOTAL.fullmatch(cell.rstrip(":"))), None)
        if total and sum(total in other.cells for other in layout.data) == 1:  # else a category
            raise fault("total", path, row=row.number, cell=total)
    return layout


def _filled(row: FileRow) -> int:
    return sum(map(bool, row.cells))


def _find_header(path: Path, rows: list[FileRow], is_value: Callable[[str], bool]) -> RowRoles:
    """The header is the last row of words above the first full row with a number."""
    with_values = [i for i, row in enumerate(rows[:TOP]) if any(map(is_value, row.cells))]
    if not with_values:
        raise fault("no-numbers", path)
    width = max(multimode(_filled(rows[i]) for i in with_values))
    first_full = next(i for i in with_values if _filled(rows[i]) >= width)

    def is_title(index: int) -> bool:
        return index not in with_values and _filled(rows[index]) < min(2, width)

    headers = [
        i
        for i in range(first_full)
        if i not in with_values and not is_title(i) and not all(map(is_missing, rows[i].cells))
    ]
    if not headers:
        first = next(i for i in range(len(rows)) if not is_title(i))
        if _numbers_like_names(rows[first:TOP]):
            raise fault("header-or-data", path, row=rows[first].number)
        return RowRoles(rows[:first], None, rows[first:])

    # `Anna,NA,NA` is rather a faulty point, but a column may be called Na.
    complete = [i for i in headers if not any(map(_says_missing, rows[i].cells))]
    at = (complete or headers)[-1]
    if at > 0 and _is_second_header(rows[at - 1], rows[at], width):
        raise fault("two-headers", path, first=rows[at - 1].number, row=rows[at].number)
    return RowRoles(rows[:at], rows[at], rows[at + 1 :])


def _is_second_header(above: FileRow, header: FileRow, width: int) -> bool:
    """Above a single column, one word could be its name, and anything longer is a title."""
    if above.number != header.number - 1 or _filled(above) < width:
        return False
    return width > 1 or "".join(above.cells).isidentifier()


def _says_missing(cell: str) -> bool:
    return bool(cell) and is_missing(cell) and not cell.startswith("#")


def _numbers_like_names(rows: list[FileRow]) -> bool:
    """Whether the first row counts columns or years: `0,1,2` or `Town,2023,2024`."""
    first, *rest = ([cell for cell in row.cells if is_number(cell)] for row in rows)
    if len(first) < 2 or not rest:
        return False
    if all(re.fullmatch(_YEAR, cell) for cell in first):
        pattern = _YEAR
    elif first == [str(number) for number in range(len(first))]:
        pattern = r"-?\d+"
    else:
        return False
    # If another row is of the same kind, both are points.
    return not any(all(re.fullmatch(pattern, cell) for cell in row) for row in rest)
