"""Canvas's gradebook, which has a column for every assignment of the course."""

import re
from collections.abc import Mapping, Sequence

from kmeans_kit.grading.gradebooks.download import Download, Filled, column_of, maximum_in
from kmeans_kit.grading.gradebooks.history import followed_by, from_grade_on, same_grade
from kmeans_kit.grading.records import ClassRow, Member, WrittenMark
from kmeans_kit.intake.platforms import chosen_title
from kmeans_kit.report.numbers import amount
from kmeans_kit.report.phrases import earned
from kmeans_kit.wording import KitError, Language, text

ID = ("ID",)
NAME = ("Student", "LastName")


class CanvasGradebook:
    @staticmethod
    def is_header(cells: Sequence[str]) -> bool:
        return column_of(cells, ID) is not None and column_of(cells, NAME) is not None

    def __init__(self, sheet: Download, students: Sequence[Member], column: str | None) -> None:
        self.sheet = sheet
        self.column = _assignment(sheet, column)
        numbers = [line[sheet.column(ID) or 0].strip() for line in sheet.lines]
        known = {student.id for student in students}
        self.owners = {index: number for index, number in enumerate(numbers) if number in known}
        # The lines without an ID are "Points Possible" and, perhaps, "Manual Posting".
        cells = [line[self.column] for line, id in zip(sheet.lines, numbers, strict=True) if not id]
        possible = next(filter(maximum_in, cells), "")
        if not (maximum := maximum_in(possible)):
            title = sheet.header[self.column]
            raise KitError(text("gradebook.no-points-possible", file=sheet.file, column=title))
        self.maximum = maximum
        decimals = re.search(r"([.,])\d\d?$", possible.strip())  # a spreadsheet drops ,00
        has_commas = decimals[1] == "," if decimals else sheet.separator == ";"
        self.numbers: Language = "de" if has_commas else "en"

    def fill(
        self, rows: Sequence[ClassRow], entered: Mapping[str, list[WrittenMark]], language: Language
    ) -> Filled:
        by_id = {row.id: row for row in rows}
        lines = [list(line) for line in self.sheet.lines]
        left, histories, count = [], {}, 0
        for index, owner in self.owners.items():
            row, key, shown = by_id[owner], self._key(owner), lines[index][self.column].strip()
            history = entered.get(key, [])
            own = from_grade_on(history, shown, "")
            if row.score is None:
                if own:
                    left.append(text("gradebook.has-old-mark", who=row.name, theirs=shown))
                continue
            grade = self._grade(row.score)
            if own or not shown:
                histories[key] = followed_by(own or history, WrittenMark(grade), shown, "")
                if not same_grade(shown, grade):
                    lines[index][self.column] = grade
                    count += 1
            elif not same_grade(shown, grade):
                left.append(text("gradebook.has-mark", who=row.name, theirs=shown, ours=grade))
        title = self.sheet.header[self.column]
        notice = text("gradebook.canvas-filled", count=count, column=title)
        return Filled(self.sheet.as_csv(lines, self.sheet.separator), [notice], left, histories)

    def entries_of(self, rows: Sequence[ClassRow]) -> dict[str, list[WrittenMark]]:
        """Of a copy that the kit has filled with these marks."""
        grades = {row.id: self._grade(row.score) for row in rows if row.score is not None}
        return {
            self._key(owner): [WrittenMark(grades[owner])]
            for index, owner in self.owners.items()
            if self.sheet.lines[index][self.column] == grades.get(owner)
        }

    def lateness(self) -> dict[str, str]:
        return {}  # Canvas states it in the export

    def _grade(self, score: float) -> str:
        return amount(earned(score, self.maximum), self.numbers)

    def _key(self, owner: str) -> str:
        assignment = self.sheet.header[self.column].rpartition("(")[2].strip(") ")
        return f"{assignment}/{owner}"


def _assignment(sheet: Download, wanted: str | None) -> int:
    titles = [cell for cell in sheet.header if re.search(r"\(\d+\)\s*$", cell)]
    if not (title := chosen_title(titles, wanted)):
        listed = "; ".join(titles) or "-"
        raise KitError(text("gradebook.which-column", file=sheet.file, columns=listed))
    return sheet.header.index(title)
