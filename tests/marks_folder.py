"""A teacher's desk for the tests: a marks folder, and an invented Moodle beside it."""

import csv
import html
import io
import json
import re
import zipfile

from kmeans_kit.grading import run
from kmeans_kit.report.numbers import amount
from packing import saved, zipped


def table(file, separator=","):
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.reader(lines, delimiter=separator))


class Moodle:
    """Keeps grades out of 10, and gives comments back without their formatting."""

    HEADER = (
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments"
    )

    def __init__(self, folder, names):
        self.folder, self.names = folder, names
        self.grades, self.comments, self.dates, self.late = {}, {}, {}, {}
        self.day = 0

    def export(self, name, uploads):
        files = {
            f"{self.names[id]}_{id}_assignsubmission_file/{file}": content
            for id, theirs in uploads.items()
            for file, content in theirs.items()
        }
        return saved(self.folder / name, zipped(files))

    def download(self):
        sheet = io.StringIO()
        lines = [
            [
                f"Participant {id}",
                name,
                "Submitted for grading" + self.late.get(id, ""),
                f"{self.grades[id]:.2f}" if id in self.grades else "",
                "10.00",
                self.dates.get(id, "-"),
                html.unescape(re.sub("<.*?>", "", self.comments.get(id, ""))),
            ]
            for id, name in self.names.items()
        ]
        csv.writer(sheet).writerows([self.HEADER.split(","), *lines])
        return saved(self.folder / "Grades.csv", sheet.getvalue())

    def upload(self, file):
        """Returns the ids of the lines in the file."""
        lines = {line[0].split()[1]: line for line in table(file)[1:]}
        for id, line in lines.items():
            self.enter(id, float(line[3]), line[6])
        return set(lines)

    def enter(self, id, grade, comment):
        self.day += 1
        self.grades[id], self.comments[id], self.dates[id] = grade, comment, f"day {self.day}"


def agreed_points(out):
    """Each student's points, having made sure that every file of the folder shows the same."""
    marks = run.read_marks(out)
    language, total = marks.language, marks.exercise.points
    entries = json.loads((out / "results.json").read_bytes())["submissions"]
    points = {entry["id"]: entry["points"] for entry in entries}
    shown = {id: "" if each is None else amount(each, language) for id, each in points.items()}
    assert {row.id: row.points(total) for row in marks.rows} == points
    grades = table(out / "grades.csv", ";" if language == "de" else ",")[1:]
    assert {line[0]: line[2] for line in grades} == shown

    index = (out / "index.html").read_text("utf-8")
    listed = re.findall(r'<td class="id">(.*?)</td>\s*<td data-number=".*?">(.*?)<', index)
    assert dict(listed) == {id: each or "–" for id, each in shown.items()}

    pages = {entry["id"]: (out / entry["feedback"]).read_bytes() for entry in entries}
    assert len(list((out / "feedback").iterdir())) == len(pages)
    for id, page in pages.items():
        mark = re.search(r'class="score .*?>(.*?)<', page.decode())[1]
        expected = [shown[id], amount(total, language)] if shown[id] else []
        assert re.findall(r"\d[\d.,]*", mark) == expected
    if (out / "feedback.zip").exists():
        with zipfile.ZipFile(out / "feedback.zip") as archive:
            assert {name.split("_")[1]: archive.read(name) for name in archive.namelist()} == pages
    return points
