"""Marking on the teacher's page, beside the command line."""

import json
import re

import pytest

from kmeans_kit import api
from serving import MANHATTAN, RIGHT, until

PDF = {"Bericht.pdf": b"%PDF-1.4"}


def mark(teacher, source="hand-ins", **form):
    teacher.post(f"teacher/mark/{source}", **form).raise_for_status()
    until(lambda: "<progress" not in teacher.get("teacher/marking").text)
    return teacher.get("teacher/marking").text


def opened(teacher, id):
    """The review's form, ready to be sent."""
    address = f"teacher/review/hand-ins?id={id}"
    seen = re.search(r'name="seen" value="(.*?)"', teacher.get(address).text)[1]
    return lambda **fields: teacher.post(address, data={"seen": seen, **fields})


def points_in(marks):
    results = json.loads((marks / "results.json").read_bytes())
    return {each["id"]: each["points"] for each in results["submissions"]}


@pytest.fixture
def marked(serve):
    served = serve("points = 20")
    served.ada = served.pupil()
    served.ada.hand_in("Ada", PDF)
    mark(served.teacher())
    return served


def test_the_page_and_the_command_line_agree(marked):
    teacher, marks = marked.teacher(), marked.folder / "marks"
    marked.pupil().hand_in("Ben", MANHATTAN)
    assert "New since the last marking here: 1" in teacher.get("teacher/marking").text
    assert "New since" not in mark(teacher)
    assert opened(teacher, "Ada")(points="7,5", comment="Only a PDF").ok
    on_the_page = points_in(marks)
    assert on_the_page["Ada"] == 7.5
    api.grade(marked.folder / "hand-ins", marks)
    assert points_in(marks) == on_the_page

    with (marks / "overrides.csv").open("a", encoding="utf-8") as file:
        file.write("Ben,3,Typed into the file\n")
    assert "Typed into the file" in teacher.get("teacher/marking").text
    assert points_in(marks) == {"Ada": 7.5, "Ben": 3}


def test_bad_points_are_refused_and_nothing_typed_is_lost(marked):
    save = opened(marked.teacher(), "Ada")
    for points in "21", "-1", "seven":
        answer = save(points=points, comment="A long comment")
        assert answer.status_code == 400
        assert f'value="{points}"' in answer.text
        assert "A long comment</textarea>" in answer.text
    assert points_in(marked.folder / "marks") == {"Ada": None}


def test_points_for_one_version_never_go_to_the_next(marked):
    teacher, marks = marked.teacher(), marked.folder / "marks"
    save = opened(teacher, "Ada")
    save(points="2")
    marked.ada.hand_in("Ada", {"Bericht.pdf": b"%PDF-1.4 mended"})
    assert "Go through the reviews (1)" in mark(teacher)
    assert "has changed since" in save(points="3").text
    assert points_in(marks) == {"Ada": None}


def test_a_fault_in_overrides_is_shown_with_its_row(marked):
    (marked.folder / "marks/overrides.csv").write_text("ID,Points\nNobody,3\n")
    assert "Nobody" in marked.teacher().get("teacher/marking").text


def test_only_results_are_served_and_no_pupils_file_as_a_page(marked):
    teacher = marked.teacher()
    (marked.folder / "marks/documents/Ada/drawing.svg").write_text("<svg/>")

    def kind_of(path):
        answer = teacher.get(f"teacher/files/hand-ins/{path}")
        return answer.headers["Content-Type"].partition(";")[0] if answer.ok else answer.status_code

    assert kind_of("feedback/Ada.html") == "text/html"
    assert kind_of("documents/Ada/Bericht.pdf") == "application/pdf"
    assert kind_of("documents/Ada/drawing.svg") == "application/octet-stream"
    for path in (
        ".kmeans-kit/class.json",
        "feedback/..%2Fdocuments/Ada/drawing.svg",
        "feedback",
        "%00",
    ):
        assert kind_of(path) == 404


def test_what_is_no_export_is_refused_by_name(serve):
    page = mark(serve().teacher(), "export", files={"export": ("KMeans.java", RIGHT)})
    assert re.search(r'class="problem.*KMeans\.java', page)
