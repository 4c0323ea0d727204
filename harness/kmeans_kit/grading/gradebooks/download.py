"""A gradebook's cells, exactly as they were, so that they can be written back."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from kmeans_kit.grading.records import WrittenMark
from kmeans_kit.grading.spreadsheet import as_csv
from kmeans_kit.intake.decoding import decode
from kmeans_kit.intake.limits import MEGABYTE
from kmeans_kit.wording import KitError, Text, text

LARGEST = 50 * MEGABYTE
ESCAPED_QUOTE = "\U000f0000"  # stands in for PHP's \" while the csv module has the text


class Download(NamedTuple):
    file: str
    separator: str
    header: list[str]
    lines: list[list[str]]

    def column(self, names: Iterable[str]) -> int | None:
        return column_of(self.header, names)

    def as_csv(self, lines: Sequence[Sequence[str]], separator: str) -> str:
        return as_csv([self.header, *lines], separator).replace(ESCAPED_QUOTE, '\\"')


class Filled(NamedTuple):
    content: str
    notices: list[Text]  # what was filled
    left: list[Text]  # why marks were not entered
    entered: dict[str, list[WrittenMark]]


def column_of(header: Sequence[str], names: Iterable[str]) -> int | None:
    wanted = {name.casefold() for name in names}
    return next((i for i, cell in enumerate(header) if cell.strip().casefold() in wanted), None)


def read_sheet(path: Path, is_header: Callable[[Sequence[str]], bool]) -> Download | None:
    """None unless some line is such a header. Excel may have changed the separator."""
    if not path.is_file():
        raise KitError(text("intake.no-such-path", path=str(path)))
    if path.stat().st_size > LARGEST:
        raise KitError(text("gradebook.too-large", file=str(path), limit=LARGEST // MEGABYTE))
    content = decode(path.read_bytes())
    csv.field_size_limit(LARGEST)  # a cell can hold a whole online text
    top = content[:100_000].splitlines()[:20]
    for separator in ",;\t":
        for line in top:
            if is_header(next(csv.reader([line], delimiter=separator), [])):
                header, *lines = _cells(content[content.index(line) :], separator, path)
                return Download(str(path), separator, header, lines)
    return None


def _cells(content: str, separator: str, path: Path) -> list[list[str]]:
    """Moodle's PHP does not double a quote that follows a backslash; other writers do."""
    for version in (content, content.replace('\\"', ESCAPED_QUOTE)):
        reader = csv.reader(io.StringIO(version, newline=""), delimiter=separator, strict=True)
        lines: list[list[str]] = []
        try:
            for cells in reader:
                if any(cell.strip() for cell in cells):
                    lines.append(cells)
                    if len(cells) != len(lines[0]):
                        break
            else:
                return lines
        except csv.Error:
            continue
    raise KitError(text("gradebook.ragged", file=str(path), line=reader.line_num))


def maximum_in(cell: str) -> float | None:
    """Reads 20, 20.00, 20,00 and 1,000.00. With three decimals it could be thousands: None."""
    found = re.fullmatch(
        r"(\d+|\d{1,3}(?:[.,\s]\d{3})+(?=[.,]))(?:[.,](\d{1,2}|\d{4,}))?", cell.strip()
    )
    if not found:
        return None
    return float(re.sub(r"\D", "", found[1]) + "." + (found[2] or "0")) or None
