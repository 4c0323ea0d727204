"""grades.csv, and CSV as spreadsheets expect it."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Final

from kmeans_kit.grading.records import ClassRow
from kmeans_kit.report.harmless import inert
from kmeans_kit.report.numbers import amount
from kmeans_kit.wording import Language, text

SEPARATORS: dict[Language, str] = {"en": ",", "de": ";"}
COLUMNS = ("id", "student", "points", "max-points", "verdict", "mistakes", "comment", "status")


def grades_csv(rows: Sequence[ClassRow], possible: float, language: Language) -> str:
    lines = [[heading(column, language) for column in COLUMNS]]
    earlier = text("grade.from-earlier-run").say(language)
    for row in rows:
        points = row.points(possible)
        lines.append(
            [
                inert(row.id),
                inert(row.name),
                "" if points is None else amount(points, language),
                amount(possible, language),
                text(f"grade.verdict-{row.verdict}").say(language),
                " ".join(dict.fromkeys(id for id, _ in row.mistakes)),
                inert(f"{row.comment} {row.review_reason}"),
                inert(", ".join(filter(None, [row.late, earlier if row.from_earlier_run else ""]))),
            ]
        )
    # LibreOffice may split at commas as well as at semicolons.
    return as_csv(lines, SEPARATORS[language], quote_all=True)


def heading(column: str, language: Language) -> str:
    return text(f"grade.column-{column}").say(language)


def as_csv(lines: Iterable[Sequence[str]], separator: str, quote_all: bool = False) -> str:
    written = io.StringIO()
    quoting: Final = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    csv.writer(written, delimiter=separator, quoting=quoting).writerows(lines)
    return "\ufeff" + written.getvalue()  # without this mark, Excel does not take it for UTF-8
