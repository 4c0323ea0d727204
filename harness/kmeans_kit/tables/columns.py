"""A table's numbers: which columns count, and what is wrong with a cell."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kmeans_kit.tables import numbers
from kmeans_kit.tables.cells import UNSTATED, FileRow, Format, fault, read_separated
from kmeans_kit.tables.layout import lay_out
from kmeans_kit.wording import Text, text
from kmeans_ref.arguments import LARGEST, Floats
from kmeans_ref.ordinal import ordinal_codes

_LABEL = re.compile(
    r"(.*[ _.-])?(id|nr\.?)|no\.?|#|index|nummer|name|label|class|klasse|cluster|target|species"
    r"|group|gruppe|unnamed: 0",
    re.I,
)
_USUAL_MARK = {",": ".", ";": ","}  # by separator


class PointTable(NamedTuple):
    points: Floats
    columns: tuple[str, ...]  # the used ones; a column without a name has its number, from 1
    set_aside: tuple[str, ...] = ()
    labels: tuple[Sequence[str], ...] = ()  # the cells of each column that was set aside
    orders: tuple[Sequence[str], ...] = ()  # for each used column, its ordinal words, if any
    header_row: int | None = None
    title_rows: tuple[int, ...] = ()


class NumberColumn(NamedTuple):
    number: int
    name: str
    cells: Sequence[str]

    @property
    def title(self) -> str:
        return self.name or str(self.number)


def read_table(
    path: Path,
    columns: Sequence[str] | None = None,
    *,
    ordinal: Mapping[str, Sequence[str]] | None = None,
    stated: Format = UNSTATED,
    width: int | None = None,
) -> PointTable:
    """Columns go by name or by number. `ordinal` gives a column's words in their order.

    `width`, the expected number of columns, only settles whether `1,5` is one number or two.
    """
    rows, separator = read_separated(path, stated, width)
    words = {word.casefold() for order in (ordinal or {}).values() for word in order}
    title, header, data = lay_out(
        path, rows, stated.header_row, lambda c: numbers.is_number(c) or c.casefold() in words
    )
    every = _columns(header, data)

    orders = {_find(path, every, name).number: order for name, order in (ordinal or {}).items()}
    if columns:
        named = [_find(path, every, name) for name in columns]
        used = list({column.number: column for column in named}.values())  # each once
    else:
        used = [c for c in every if c.number in orders or _holds_numbers(c, header is not None)]
    aside = [column for column in every if column not in used]
    if not used:
        raise fault("only-labels", path, columns=", ".join(column.title for column in every))

    reader = _Reader(path, [row.number for row in data], separator, stated.decimal)
    read = reader.numbers([column for column in used if column.number not in orders])
    read |= {c.number: reader.codes(c, orders[c.number]) for c in used if c.number in orders}
    return PointTable(
        np.column_stack([read[column.number] for column in used]),
        tuple(column.title for column in used),
        tuple(column.title for column in aside),
        tuple(column.cells for column in aside),
        tuple(orders.get(column.number, ()) for column in used),
        header.number if header else None,
        tuple(row.number for row in title),
    )


def _columns(header: FileRow | None, data: list[FileRow]) -> list[NumberColumn]:
    """Without those that have neither a name nor a filled cell."""
    rows = [header.cells if header else [], *(row.cells for row in data)]
    return [
        NumberColumn(number, " ".join(cells[0].split()), cells[1:])
        for number, cells in enumerate(zip_longest(*rows, fillvalue=""), start=1)
        if any(cells)
    ]


def _find(path: Path, every: list[NumberColumn], wanted: str) -> NumberColumn:
    wanted = " ".join(wanted.split())
    found = (
        [column for column in every if column.name == wanted]
        or [column for column in every if column.name.casefold() == wanted.casefold()]
        or [column for column in every if str(column.number) == wanted]
    )
    if len(found) != 1:
        titles = ", ".join(column.title for column in every)
        raise fault("same-name" if found else "no-column", path, name=wanted, columns=titles)
    return found[0]


def _holds_numbers(column: NumberColumn, has_header: bool) -> bool:
    """A third is enough: a word among numbers is then reported, not the column set aside."""
    if _LABEL.fullmatch(column.name):
        return False
    if has_header and not column.name and counts_rows(numbers.values(column.cells, ".")):
        return False
    given = [cell for cell in column.cells if cell]
    sample = [cell for cell in given[:: len(given) // 300 + 1] if not numbers.is_missing(cell)]
    return bool(sample) and sum(map(numbers.is_number, sample)) >= len(sample) / 3


def counts_rows(values: Floats) -> bool:
    return bool(values[0] in (0, 1) and (np.diff(values) == 1).all())


class _Reader(NamedTuple):
    path: Path
    rows: list[int]
    separator: str
    decimal: str | None

    def numbers(self, columns: list[NumberColumn]) -> dict[int, Floats]:
        columns = [c._replace(cells=numbers.without_unit(c.cells)) for c in columns]
        proven = [numbers.proven_marks(column.cells) for column in columns]
        anywhere = {mark for marks in proven for mark in marks}
        read = {}
        for column, own in zip(columns, proven, strict=True):
            values = numbers.values(column.cells, self._mark(column, own or anywhere))
            bad = np.flatnonzero(np.isnan(values) | (np.abs(values) > LARGEST))
            if bad.size:
                kind = "word" if np.isnan(values[bad[0]]) else "huge"
                raise self._fault(kind, column, int(bad[0]))
            read[column.number] = values
        return read

    def _mark(self, column: NumberColumn, proven: set[str]) -> str:
        """The decimal mark: as stated, as other cells prove, or as usual with the separator."""
        if self.decimal:
            return self.decimal
        if len(proven) == 1:
            return next(iter(proven))
        usual = "" if proven else _USUAL_MARK.get(self.separator, "")
        if cell := numbers.first_doubtful(column.cells, numbers.MARKS.replace(usual, "")):
            raise self._fault("thousands", column, column.cells.index(cell))
        return usual or "."

    def codes(self, column: NumberColumn, order: Sequence[str]) -> Floats:
        known = [word.casefold() for word in order]
        words = [cell.casefold() for cell in column.cells]
        for index, word in enumerate(words):
            if word not in known:
                raise self._fault("not-in-order", column, index, order=", ".join(order))
        return np.array(ordinal_codes(words, known), dtype=np.float64)

    def _fault(self, kind: str, column: NumberColumn, index: int, **values: str) -> Exception:
        cell = column.cells[index]
        name: Text | int = column.number
        if column.name:
            name = text("tables.column", number=column.number, name=column.name[:60])
        place = text("tables.place", row=self.rows[index], column=name)
        return fault(
            kind if cell else "empty-cell", self.path, place=place, cell=cell[:60], **values
        )
