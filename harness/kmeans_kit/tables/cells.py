"""A CSV, TSV or spreadsheet file as rows of text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from kmeans_kit.intake.decoding import decode
from kmeans_kit.wording import KitError, catalogue, text

MOST_MEGABYTES = 100
MOST_COLUMNS = 1000
MOST_CELLS = 10_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SEPARATORS = "\t;,"  # of those in one line the first wins, since `1,5;2,5` has decimal commas
SNIFFED_LENGTH = 500  # the sniffer is slow on long lines with many quotation marks

_COMMA_NUMBER = re.compile(r"[+\-−]?(\d+|\d{1,3}(\.\d{3})+(?=,))(,\d+([eE][+-]?\d+)?)?")


class Format(NamedTuple):
    """What the user can state where a file does not show it."""

    separator: str | None = None
    decimal: str | None = None  # "." or ","
    header_row: int | None = None  # 0 for none
    sheet: str | None = None


UNSTATED = Format()


class FileRow(NamedTuple):
    number: int  # from 1, as a spreadsheet shows it
    cells: list[str]  # without surrounding spaces


class Stored(str):
    """A workbook's number: its point is a decimal point, whatever the author's language."""


def fault(name: str, path: Path, /, **values: Any) -> KitError:
    parts = {"file": path, "fault": text(f"tables.{name}", **values)}
    if f"option-{name}" not in catalogue("tables"):
        return KitError(text("tables.in-file", **parts))
    option = text(f"tables.option-{name}", **values)
    return KitError(text("tables.with-option", option=option, **parts))


@contextmanager
def without_options() -> Iterator[None]:
    """For reading a table to which the options of `cluster` do not apply."""
    try:
        yield
    except KitError as error:
        if error.reason.key == "tables.with-option":
            raise KitError(text("tables.in-file", **error.reason.values)) from None
        raise


def read_cells(path: Path, stated: Format = UNSTATED) -> list[FileRow]:
    """All rows that are not empty, title and header among them. They may differ in length."""
    return read_separated(path, stated)[0]


def read_separated(
    path: Path, stated: Format, width: int | None = None
) -> tuple[list[FileRow], str]:
    """The rows and their separator, if any. `width` is the number of columns, where known."""
    if not path.exists() or path.is_dir():
        raise fault("no-file", path)
    with path.open("rb") as file:
        data = file.read(MOST_MEGABYTES * 10**6 + 1)
    _check_size(path, len(data))
    if path.suffix.lower() in WORKBOOKS:
        records, separator = _workbook(path, data, stated.sheet), ""
    else:
        records, separator = _text(path, data, stated, width)
    rows = [FileRow(number, cells) for number, cells in enumerate(records, start=1) if any(cells)]
    _check_shape(path, len(rows), max((len(row.cells) for row in rows), default=0))
    return rows, separator


def _check_size(path: Path, size: int) -> None:
    if size > MOST_MEGABYTES * 10**6:
        raise fault("too-large", path, most=MOST_MEGABYTES)


def _check_shape(path: Path, rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise fault("too-many-cells", path, columns=MOST_COLUMNS, cells=MOST_CELLS // 10**6)


def _text(
    path: Path, data: bytes, stated: Format, width: int | None
) -> tuple[list[list[str]], str]:
    decoded = decode(data)
    if "\0" in decoded:
        raise fault("not-text", path)
    lines = io.StringIO(decoded, newline=None).readlines()
    separator = stated.separator or _separator_of(lines)
    if separator == "," and not stated.separator and _is_one_column(path, lines, stated, width):
        return [[line.strip()] for line in lines], ";"  # so a program with decimal commas saves it

    records: list[list[str]] = []
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            records.append([cell.strip() for cell in cells])
    except csv.Error:
        raise fault("quotes", path, row=len(records) + 1) from None
    return records, separator


def _separator_of(lines: list[str]) -> str:
    """That of the middle row, since a title or a footnote may hold any punctuation."""
    filled = [line for line in lines if line.strip()] or [""]
    row = filled[len(filled) // 2][:SNIFFED_LENGTH]
    row = re.sub(r"(?<=[,;])\t+", "", row)  # such tabs only align
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    try:
        return sniffer.sniff(row, SEPARATORS).delimiter
    except csv.Error:  # the row is one cell
        return ","


def _is_one_column(path: Path, lines: list[str], stated: Format, width: int | None) -> bool:
    """Whether the lines such as `1,5` that end the file are one number each, or two."""
    lines = [line.strip() for line in lines]
    first = len(lines)
    while first > 0 and (not lines[first - 1] or _COMMA_NUMBER.fullmatch(lines[first - 1])):
        first -= 1
    doubtful = next((i for i in range(first, len(lines)) if "," in lines[i]), None)
    if doubtful is None:
        return False
    if stated.decimal and not width:
        return stated.decimal == ","
    above = lines[first - 1] if first > 0 else ""
    if "," in above:  # a header of two cells, or a row that is no single number
        return False
    if above and lines[first]:  # a header of one cell; a title would have a gap below it
        return True
    if width:
        return width == 1
    raise fault("one-or-two", path, row=doubtful + 1, cell=lines[doubtful])


def _workbook(path: Path, data: bytes, wanted: str | None) -> list[list[str]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            _check_size(path, sum(e.file_size for e in zipfile.ZipFile(io.BytesIO(data)).filelist))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if wanted is not None:
            names = [name for name in book.sheet_names if name.casefold() == wanted.casefold()]
            if not names:
                raise fault("no-sheet", path, name=wanted, sheets=", ".join(book.sheet_names))
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise fault("not-workbook", path, error=error) from None
    filled = {}
    for sheet in sheets:
        if sheet.end is None:  # it is empty
            continue
        _check_shape(path, sheet.total_height + 1, sheet.total_width + 1)
        filled[sheet.name] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    names = [name for name, rows in filled.items() if _has_number(rows)] or list(filled)
    if len(names) > 1:
        raise fault("which-sheet", path, sheets=", ".join(names))
    rows = filled[names[0]] if names else []
    return [[_cell(value) for value in row] for row in rows]


def _has_number(rows: list[list[Any]]) -> bool:
    """A sheet without one holds notes. Numbers that were entered as text count."""
    return any(re.fullmatch(r"[-+.,]*\d[\d.,e+-]*", _cell(cell)) for row in rows for cell in row)


def _cell(value: object) -> str:
    if type(value) in (int, float):
        return Stored(repr(value).removesuffix(".0"))
    return str(getattr(value, "value", value)).strip()  # an error cell's value is like #DIV/0!
