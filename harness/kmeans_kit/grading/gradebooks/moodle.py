"""Moodle's grading worksheet."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence

from kmeans_kit.grading.gradebooks.download import Download, Filled, column_of, maximum_in
from kmeans_kit.grading.gradebooks.history import followed_by, from_grade_on, same_grade
from kmeans_kit.grading.records import ClassRow, Member, WrittenMark
from kmeans_kit.intake.export import without_accents
from kmeans_kit.report.harmless import visible
from kmeans_kit.report.numbers import amount
from kmeans_kit.report.phrases import earned
from kmeans_kit.wording import KitError, Language, text

IDENTIFIER = ("Identifier", "ID")
NAME = ("Full name", "Vollständiger Name")
GROUP = ("Group", "Gruppe")
GRADE = ("Grade", "Bewertung")
MAXIMUM = ("Maximum Grade", "Bestwertung")
SCALE = ("Scale", "Skala")
COMMENT = ("Feedback comments", "Feedback als Kommentar")
STATUS = ("Status", "Abgabestatus")
MODIFIED = ("Last modified (grade)", "Zuletzt geändert (Bewertung)")
LATE = re.compile(r"\d[^-]{0,60} (?:late|zu spät|später|verspätet)\b")


class MoodleWorksheet:
    @staticmethod
    def is_header(cells: Sequence[str]) -> bool:
        return all(column_of(cells, n) is not None for n in (IDENTIFIER, GRADE, MAXIMUM + SCALE))

    def __init__(self, sheet: Download, students: Sequence[Member]) -> None:
        self.sheet = sheet
        self.columns = {
            names: column
            for names in (IDENTIFIER, NAME, GROUP, GRADE, MAXIMUM, SCALE, COMMENT, STATUS, MODIFIED)
            if (column := sheet.column(names)) is not None
        }
        by_id = {student.id: student for student in students}
        by_name = defaultdict(list)
        for student in students:
            by_name[_as_in_a_folder_name(student.name)].append(student)
        self.owners: dict[int, str] = {}  # a student's id for each line that has one
        for index, line in enumerate(sheet.lines):
            group = _as_in_a_folder_name(self._cell(line, GROUP))
            person = by_id.get(self._number(line))
            if group and len(by_name[group]) == 1:
                self.owners[index] = by_name[group][0].id
            elif person and self._is_the_person(line, person):
                self.owners[index] = person.id
            else:
                continue
            self._grade(line, 1)  # refuses a maximum that cannot be read

    def fill(
        self, rows: Sequence[ClassRow], entered: Mapping[str, list[WrittenMark]], language: Language
    ) -> Filled:
        """Holds only the lines that it marks: importing any other would strip its comment."""
        by_id = {row.id: row for row in rows}
        lines, left, histories, unchanged = [], [], {}, 0
        for index, owner in self.owners.items():
            line, row = list(self.sheet.lines[index]), by_id[owner]
            who = self._cell(line, NAME) or self._cell(line, IDENTIFIER)
            shown, modified = self._cell(line, GRADE), self._cell(line, MODIFIED)
            history = entered.get(self._number(line), [])
            own = from_grade_on(history, shown, modified)
            if row.score is None:
                if own:
                    left.append(text("gradebook.has-old-mark", who=who, theirs=shown))
                continue
            comment = _comment(row, language) if COMMENT in self.columns else ""
            new = WrittenMark(self._grade(line, row.score), _letters(comment))
            is_teachers = shown not in ("", "-") and not own
            shown_comment = _letters(self._cell(line, COMMENT))
            has_comment = bool(self._cell(line, COMMENT)) and not any(
                shown_comment and entry.comment == shown_comment for entry in history
            )
            is_current = own == [new] and shown_comment == new.comment
            if same_grade(shown, new.grade) and (is_teachers or has_comment or is_current):
                histories[self._number(line)] = own
                unchanged += 1
            elif is_teachers:
                left.append(text("gradebook.has-mark", who=who, theirs=shown, ours=new.grade))
            elif has_comment:
                left.append(text("gradebook.has-comment", who=who, ours=new.grade))
            else:
                line[self.columns[GRADE]] = new.grade
                if COMMENT in self.columns:
                    line[self.columns[COMMENT]] = comment
                lines.append(line)
                histories[self._number(line)] = followed_by(own or history, new, shown, modified)
        notices = [text("gradebook.moodle-filled", count=len(lines))]
        if unchanged:
            notices.append(text("gradebook.unchanged", count=unchanged))
        return Filled(self.sheet.as_csv(lines, ","), notices, left, histories)

    def entries_of(self, rows: Sequence[ClassRow]) -> dict[str, list[WrittenMark]]:
        """Of a copy that the kit has filled, which holds no other lines."""
        return {
            self._number(line): [
                WrittenMark(self._cell(line, GRADE), _letters(self._cell(line, COMMENT)))
            ]
            for line in self.sheet.lines
        }

    def lateness(self) -> dict[str, str]:
        """By student id, in Moodle's words."""
        return {
            owner: found[0]
            for index, owner in self.owners.items()
            if (found := LATE.search(self._cell(self.sheet.lines[index], STATUS)))
        }

    def _number(self, line: Sequence[str]) -> str:
        found = re.search(r"(?<!\d)\d+$", self._cell(line, IDENTIFIER))
        return found[0] if found else ""

    def _cell(self, line: Sequence[str], names: tuple[str, str]) -> str:
        return line[self.columns[names]].strip() if names in self.columns else ""

    def _is_the_person(self, line: Sequence[str], student: Member) -> bool:
        """The number is not enough: a group's id can equal an unrelated participant's."""
        if student.name == student.id:  # a folder that the teacher named by the number
            return True
        if NAME in self.columns:
            here, there = _words(self._cell(line, NAME)), _words(student.name)
            return here <= there or there <= here or there <= _words(self._cell(line, IDENTIFIER))
        group = _as_in_a_folder_name(self._cell(line, GROUP))
        return GROUP not in self.columns or _as_in_a_folder_name(student.name).startswith(
            f"{group}-"
        )

    def _grade(self, line: Sequence[str], score: float) -> str:
        if scale := self._cell(line, SCALE):
            labels = re.split(r"\s{3,}", scale)  # from the lowest to the highest
            return labels[int(score * (len(labels) - 1) + 1e-9)]
        if not (maximum := maximum_in(cell := self._cell(line, MAXIMUM))):
            raise KitError(text("gradebook.bad-maximum", file=self.sheet.file, value=cell))
        return amount(earned(score, maximum), "en")


def _as_in_a_folder_name(name: str) -> str:
    safe = re.sub(r"""[&<>"`|':\\/*?]""", "", html.unescape(name).replace("_", " "))
    return " ".join(unicodedata.normalize("NFC", safe).split())


def _words(name: str) -> set[str]:
    """Without accents and order, in which the export and the worksheet may differ."""
    return set(re.findall(r"[^\W\d]+|\d+", without_accents(_as_in_a_folder_name(name))))


def _letters(comment: str) -> str:
    """What is left of a comment's HTML after an upload and a download."""
    return re.sub(r"\W", "", html.unescape(comment.replace("<p>", "").replace("</p>", "")))


def _comment(row: ClassRow, language: Language) -> str:
    paragraphs = [*visible(row.comment).split("\n"), *(title for _, title in row.mistakes)]
    if row.verdict == "passed" and not row.marked_by_teacher:
        paragraphs.append(text("gradebook.all-passed").say(language))
    escaped = (html.escape(each).replace("\\", "&#92;") for each in paragraphs if each)
    return "".join(f"<p>{each}</p>" for each in escaped)
