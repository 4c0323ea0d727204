"""overrides.csv, in which the teacher settles a review or an objection.

Whatever is typed there is applied or refused. Teachers add rows in an editor to a file that a
spreadsheet has saved, so each row has its own separator: the one that makes its ID known.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kmeans_kit.grading.folder import write_at_once
from kmeans_kit.grading.records import Override
from kmeans_kit.grading.spreadsheet import SEPARATORS, as_csv, heading
from kmeans_kit.intake.decoding import decode
from kmeans_kit.intake.limits import MEGABYTE
from kmeans_kit.report.harmless import clipped, one_line
from kmeans_kit.wording import KitError, Language, Text, text

NAME = "overrides.csv"
LARGEST = 5 * MEGABYTE
COLUMNS = ("id", "points", "comment")
HEADINGS = {
    "id": "id",
    "points": "points?|punkte|punktzahl",
    "comment": "comments?|remarks?|feedback|kommentare?|bemerkung(en)?|anmerkung(en)?",
    "own": "#.*|name|student|out of|von|result|ergebnis|mistakes|fehler|status",  # is not read
}
FORMULA_START = "[-=+@]"


class TypedRow(NamedTuple):
    number: int  # from 1, as a spreadsheet shows it
    cells: list[str]
    separator: str


def write_empty_overrides(out: Path, language: Language) -> None:
    header = [heading(column, language) for column in COLUMNS]
    with suppress(FileExistsError), (out / NAME).open("xb") as file:
        file.write(as_csv([header], SEPARATORS[language]).encode())


def other_copies(out: Path) -> Iterator[Text]:
    """A spreadsheet likes to save under another name. Such a file must not go unnoticed."""
    own = out / NAME
    for file in sorted(out.glob("[Oo]verrides*")):
        is_table = file.suffix.lower() in (".csv", ".numbers", ".ods", ".txt", ".xls", ".xlsx")
        if not is_table or (own.exists() and file.samefile(own)):
            continue
        if not own.exists() or file.stat().st_mtime > own.stat().st_mtime:
            raise KitError(text("grade.overrides-elsewhere", file=str(file)))
        yield text("grade.overrides-not-csv", file=file.name)


class OverridesFile:
    def __init__(self, out: Path, ids: Collection[str], possible: float) -> None:
        self._path, self._ids, self._possible = out / NAME, ids, possible
        self._spellings = defaultdict(set)
        for each in ids:
            self._spellings[_as_typed(each)].add(each)
        self._header: TypedRow | None = None
        self._columns = list(COLUMNS)  # what each cell of a row is, or "" if that is unknown
        self._above: list[TypedRow] = []
        self._rows: list[TypedRow] = []
        self._read(self._lines())

    def overrides(self) -> dict[str, Override]:
        """By student id. Anything doubtful stops the run, since it would become somebody's mark."""
        found: dict[str, Override] = {}
        for row in self._rows:
            who = self._cell(row, "id")
            owner = self._owner(who)
            if not any(row.cells) or (not owner and row.cells[0].startswith("#")):
                continue
            if not owner:
                raise self._fault("unknown-id", row, id=who)
            override = self._override(row)
            if override and found.setdefault(owner, override) != override:
                raise self._fault("twice", row, id=who)
        return found

    def record(self, id: str, points: str, comment: str, language: Language) -> None:
        """Replaces the student's row. All other cells stay as they are."""
        if id not in self._ids:
            raise KitError(text("grade.nobody", id=clipped(one_line(id), 80)))
        points, comment = points.strip(), re.sub(r"\r\n?", "\n", comment).strip()
        if points and self._points(points) is None:
            shown = clipped(one_line(points), 80)
            raise KitError(text("grade.bad-points", value=shown, most=f"{self._possible:g}"))
        header = list(self._header.cells) if self._header else []
        for column in COLUMNS:
            if column not in map(_column, header):
                header.append(heading(column, language))
        columns = _columns(header)
        theirs = [row for row in self._rows if self._owner(self._cell(row, "id")) == id]
        cells = (theirs[0].cells if theirs else []) + [""] * len(header)
        separator = self._header.separator if self._header else SEPARATORS[language]
        points = points.replace(".", ",") if separator == ";" else points.replace(",", ".")
        for column, value in zip(COLUMNS, (id, points, comment), strict=True):
            # An apostrophe keeps a spreadsheet from running the cell, or taking it for decimals.
            guarded = re.match(f"'*{FORMULA_START}", value) or (
                column == "comment" and value.isdecimal()
            )
            cells[columns.index(column)] = f"'{value}" if guarded else value
        rows = [row.cells for row in self._rows if row not in theirs and any(row.cells)]
        if sum(map(bool, cells)) > 1:
            rows.append(cells[: len(header)])
        above = [row.cells for row in self._above]
        write_at_once(self._path, as_csv([*above, header, *rows], separator).encode())

    def _lines(self) -> list[str]:
        if not self._path.exists():
            return []
        if self._path.stat().st_size > LARGEST:
            limit = LARGEST // MEGABYTE
            raise KitError(text("gradebook.too-large", file=str(self._path), limit=limit))
        content = decode(self._path.read_bytes())
        if "\0" in content:
            raise KitError(text("grade.override-no-header", file=str(self._path)))
        return [f"{line}\n" for line in re.split(r"\r\n|\r|\n", content)]

    def _read(self, lines: list[str]) -> None:
        position = number = 0
        while position < len(lines):
            number += 1
            row, length = self._row_at(lines, position, number)
            position += length
            self._take(row)
        if not self._header and any(any(row.cells) for row in self._above):
            raise KitError(text("grade.override-no-header", file=str(self._path)))

    def _row_at(self, lines: list[str], position: int, number: int) -> tuple[TypedRow, int]:
        """The row that starts at this line, and how many lines it takes."""
        usual = self._header.separator if self._header else ";"
        readings = list(_readings(lines, position, number, first=usual))
        for row, length in readings:
            if self._is_header(row) or self._is_known(row):
                if self._header and row.separator != usual:
                    row.cells[-1] = row.cells[-1].rstrip(usual)  # a spreadsheet saves `7,80,Good;;`
                return row, length
        if not readings or (self._header and readings[0][0].separator != usual):
            raise self._fault("quotes", TypedRow(number, [], usual))
        return readings[0]

    def _take(self, row: TypedRow) -> None:
        if self._is_header(row):
            columns = _columns(row.cells)
            if self._header or self._rows or columns.count("id") + columns.count("points") > 2:
                raise KitError(text("grade.override-no-header", file=str(self._path)))
            self._header, self._columns = row, columns
        elif self._header or self._rows or self._is_known(row):
            self._rows.append(self._split_again(row))
        else:
            self._above.append(row)

    def _split_again(self, row: TypedRow) -> TypedRow:
        """A spreadsheet keeps a row with another separator in its first cell, and saves it so."""
        if not self._is_known(row) and row.cells and not any(row.cells[1:]):
            for again, _ in _readings([row.cells[0]], 0, row.number, first=";"):
                if self._is_known(again):
                    return again
        return row

    def _is_header(self, row: TypedRow) -> bool:
        return {"id", "points"} <= set(map(_column, row.cells))

    def _is_known(self, row: TypedRow) -> bool:
        return self._owner(self._cell(row, "id")) is not None

    def _owner(self, typed: str) -> str | None:
        meant = {typed} if typed in self._ids else self._spellings.get(_as_typed(typed), set())
        return next(iter(meant)) if len(meant) == 1 else None

    def _cell(self, row: TypedRow, column: str) -> str:
        return dict(zip(self._columns, row.cells, strict=False)).get(column, "")

    def _override(self, row: TypedRow) -> Override | None:
        titles = self._header.cells if self._header else []
        for index, cell in enumerate(row.cells):
            if cell and (index >= len(self._columns) or not self._columns[index]):
                if index < len(titles) and titles[index]:
                    raise self._fault("unknown-column", row, column=titles[index])
                raise self._fault("extra-cells", row)
        points, comment = self._cell(row, "points"), self._cell(row, "comment")
        value = self._points(points) if points else None
        if points and value is None:
            raise self._fault("bad-points", row, value=points, most=f"{self._possible:g}")
        if row.separator == "," and points.isdecimal() and comment.isdecimal():
            raise self._fault("split-points", row, points=points, comment=comment)
        comment = re.sub(rf"^'(?='*{FORMULA_START}|\d+\Z)", "", comment)
        return Override(value, comment) if points or comment else None

    def _points(self, cell: str) -> float | None:
        """Not 1.000 or 1,000, which could be one or a thousand."""
        if re.fullmatch(r"[1-9]\d{0,2}[.,]000", cell) or not re.fullmatch(r"\d+|\d*[.,]\d+", cell):
            return None
        value = float(cell.replace(",", "."))
        return value if value <= self._possible else None

    def _fault(self, key: str, row: TypedRow, **values: str) -> KitError:
        shown = {name: clipped(one_line(value), 80) for name, value in values.items()}
        return KitError(
            text(f"grade.override-{key}", file=str(self._path), row=row.number, **shown)
        )


def _readings(
    lines: list[str], start: int, number: int, first: str
) -> Iterator[tuple[TypedRow, int]]:
    """The row at this line and how many lines it takes, by each separator that its quotes fit."""
    for separator in dict.fromkeys(first + ";\t,"):
        rest = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            cells = [cell.strip() for cell in next(reader)]
            yield TypedRow(number, cells, separator), reader.line_num


def _columns(header: list[str]) -> list[str]:
    """A second column of remarks may be private, so it is unknown."""
    found = [_column(cell) for cell in header]
    return ["" if each == "comment" and each in found[:i] else each for i, each in enumerate(found)]


def _column(cell: str) -> str:
    found = (name for name, words in HEADINGS.items() if re.fullmatch(words, cell, re.IGNORECASE))
    return next(found, "")


def _as_typed(id: str) -> str:
    """Spreadsheets drop leading zeros, and grades.csv has an apostrophe before some ids."""
    return re.sub(r"^'?0*(?=.)", "", one_line(id)).casefold()
