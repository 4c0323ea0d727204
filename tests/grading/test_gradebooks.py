import csv
import io
from pathlib import Path

import pytest

from kmeans_kit.grading.gradebooks import open_gradebook
from kmeans_kit.grading.records import ClassRow, Member, Override
from kmeans_kit.wording import KitError
from packing import saved

SAVED = Path(__file__).parent / "libreoffice"
ENGLISH = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
CANVAS = (
    "Student,ID,Section,Quiz (7),k-Means (8),Final Score\n"
    ",,,,Manual Posting,\n"
    "    Points Possible,,,5.00,20.00,(read only)\n"
    '"A, Student",1,One,4.00,,80\n'
    '"B, Student",2,One,,EX,\n'
    '"C, Student",3,One,,,\n'
)


def row(name, id, score, comment=""):
    return ClassRow(name, id, id, "failed", score, override=Override(None, comment))


@pytest.fixture
def fill(tmp_path):
    entered = {}  # as the folder remembers it from one run to the next

    def filled(content, rows, platform="moodle", column=None):
        members = [Member(r.name, r.id, r.id, None, "", "") for r in rows]
        book = open_gradebook(saved(tmp_path / "sheet.csv", content), members, platform, column)
        found = book.fill(rows, entered, "en")
        entered.update(found.entered)
        return found

    return filled


def cells(filled, separator=","):
    content = io.StringIO(filled.content.removeprefix("\ufeff"), newline="")
    return list(csv.reader(content, delimiter=separator))


def grades(filled, column=2):
    return {line[0]: line[column] for line in cells(filled)[1:]}


def test_only_rows_that_the_kit_marks_are_in_the_copy(fill):
    sheet = ENGLISH + (
        "Participant 1,Student A,,20.00,-,\n"
        "Participant 2,Student B,17.00,20.00,Monday,\n"
        "Participant 3,Student C,,20.00,Monday,See me\n"
        "Participant 4,Student D,,20.00,-,\n"
        "Participant 11,Student E,,20.00,-,\n"
    )
    scores = {"A": 0.675, "B": 1, "C": 1, "D": None}
    rows = [row(f"Student {c}", str(n), scores[c], 'a\\"<b>') for n, c in enumerate(scores, 1)]
    filled = fill(sheet, rows)
    assert cells(filled) == [
        ENGLISH.strip().split(","),
        ["Participant 1", "Student A", "13.5", "20.00", "-", "<p>a&#92;&quot;&lt;b&gt;</p>"],
    ]
    assert [each.key for each in filled.left] == ["gradebook.has-mark", "gradebook.has-comment"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_german_worksheet_however_it_was_saved(fill, encoding, separator):
    header = ["ID", "Vollständiger Name", "BEWERTUNG", "Bestwertung", "Status"]
    line = ["Teilnehmer/in1", "Schüler Ä", "", "20,00", ' zwei\r\nZeilen, "so" \\" ']
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=separator).writerows([["Titel"], [], header, line, [""] * 5])
    filled = fill(sheet.getvalue().encode(encoding), [row("Schüler Ä", "1", 0.675)])
    assert cells(filled) == [header, [*line[:2], "13.5", *line[3:]]]


def test_quotes_as_php_escapes_them_come_back_unchanged(fill):
    line = 'Participant 1,"say ""a\\"b"", c",{},10.00\r\n'
    filled = fill(
        "Identifier,Online text,Grade,Maximum grade\n" + line.format(""), [row("A", "1", 1)]
    )
    assert filled.content.endswith(line.format("10"))


def test_groups_are_joined_by_name_and_never_by_number(fill):
    sheet = (
        "Identifier,Full name,Grade,Maximum Grade,Group\n"
        "Participant 1,Student A,,10.00,R&D_1.1\n"
        "Participant 2,Student B,,10.00,R&D_1.1\n"
        "Participant 45,Student C,,10.00,RD 11\n"
        "Participant 4,Student D,,10.00,Old\n"
    )
    filled = fill(sheet, [row("RD 1.1", "45", 1), row("Old-Student D", "4", 0.5)])
    assert grades(filled) == {"Participant 1": "10", "Participant 2": "10", "Participant 4": "5"}


def test_blind_marking_has_no_names(fill):
    sheet = "ID,Status,Bewertung,Bestwertung\nTeilnehmer/in7,x,,10\n"
    assert grades(fill(sheet, [row("Teilnehmerin", "7", 0)])) == {"Teilnehmer/in7": "0"}


@pytest.mark.parametrize(("score", "label"), [(0.49, "not yet"), (0.99, "good"), (1, "very good")])
def test_a_scale_gives_the_highest_label_that_is_reached(fill, score, label):
    sheet = "Identifier,Status,Grade,Scale\nParticipant 1,,,not yet   good    very good\n"
    assert grades(fill(sheet, [row("A", "1", score)])) == {"Participant 1": label}


def test_canvas_keeps_every_other_cell(fill):
    filled = fill(CANVAS, [row("a", "1", 0.675), row("b", "2", 1), row("c", "3", None)], "canvas")
    assert cells(filled) == list(csv.reader(CANVAS.replace("4.00,,", "4.00,13.5,").splitlines()))


def test_canvas_with_decimal_commas_and_a_named_column(fill):
    sheet = "Student;ID;A (1);B (2)\n    Points Possible;;5,00;1.000,00\nx;1;;\n"
    filled = fill(sheet, [row("a", "1", 0.6755)], "canvas", "(2)")
    assert cells(filled, ";")[2] == ["x", "1", "", "675,5"]
    filled = fill(sheet.replace("5,00", "5"), [row("a", "1", 0.5)], "canvas", "(1)")
    assert cells(filled, ";")[2] == ["x", "1", "2,5", ""]


@pytest.mark.parametrize(
    ("sheet", "platform", "reason"),
    [
        ("a,b\n1,2\n", "moodle", "unknown"),
        (b"PK\3\4\0\0\xff", "moodle", "unknown"),
        (ENGLISH + "Participant 9,Student A,,20.00,-,\n", "moodle", "other-class"),
        (ENGLISH + "Participant 1,Someone Else,,20.00,-,\n", "moodle", "other-class"),
        (ENGLISH + "Participant 1,Student A,,20.00,-,\n", "canvas", "other-class"),
        (ENGLISH + "Participant 1,Student A,,20,00,-,\n", "moodle", "ragged"),
        (ENGLISH + "Participant 1,Student A,,1.000,-,\n", "moodle", "bad-maximum"),
        (CANVAS.replace("k-Means", "Sheet 3"), "canvas", "which-column"),
        (CANVAS.replace("20.00", "0.00"), "canvas", "no-points-possible"),
    ],
)
def test_a_doubtful_file_is_refused(fill, sheet, platform, reason):
    with pytest.raises(KitError) as caught:
        fill(sheet, [row("Student A", "1", 1)], platform)
    assert caught.value.reason.key == f"gradebook.{reason}"


def download(grade="", modified="-", comment=""):
    return f"{ENGLISH}Participant 1,A,{grade},20.00,{modified},{comment}\n"


def outcome(filled):
    return list(grades(filled).values()), [each.key.split(".")[1] for each in filled.left]


@pytest.mark.parametrize(
    ("shown", "score", "expected"),
    [
        (download("10.00", "Mon", "Hm & so"), 0.7, (["14"], [])),
        (download('"10,00"', "Mon", "Hm &amp; so"), 0.7, (["14"], [])),
        (download(), 0.7, (["14"], [])),
        (download("10.00", "Mon", "Hm & so"), 0.5, ([], [])),
        (download("11.00", "Tue", "Hm & so"), 0.7, ([], ["has-mark"])),
        (download("14.00", "Tue"), 0.7, ([], [])),
        (download("10.00", "Tue", "Hm & so. See me"), 0.7, ([], ["has-comment"])),
        (download("10.00", "Mon", "Hm & so"), None, ([], ["has-old-mark"])),
    ],
)
def test_the_kit_replaces_its_own_mark_and_never_the_teachers(fill, shown, score, expected):
    assert outcome(fill(download(), [row("A", "1", 0.5, "Hm & so")])) == (["10"], [])
    assert outcome(fill(shown, [row("A", "1", score, "Hm & so")])) == expected


@pytest.mark.parametrize(
    ("modified", "score", "expected"),
    [("Mon", 0.8, (["16"], [])), ("Mon", 0.5, (["10"], [])), ("Wed", 0.8, ([], ["has-mark"]))],
)
def test_an_older_mark_is_the_kits_until_the_teacher_puts_it_back(fill, modified, score, expected):
    fill(download(), [row("A", "1", 0.5)])
    fill(download("10.00", "Mon"), [row("A", "1", 0.7)])
    assert outcome(fill(download("10.00", modified), [row("A", "1", score)])) == expected


def test_a_teachers_mark_does_not_become_the_kits_by_being_equal(fill):
    fill(download("10.00", "Mon"), [row("A", "1", 0.5)])
    assert outcome(fill(download("10.00", "Mon"), [row("A", "1", 1)])) == ([], ["has-mark"])


def test_canvas_replaces_its_own_marks_in_its_own_column(fill):
    sheet = "Student,ID,A (1),B (2)\nPoints Possible,,10.00,10.00\nx,1,{0},{0}\ny,2,{1},\n"
    fill(sheet.format("", ""), [row("x", "1", 0.5), row("y", "2", 0.5)], "canvas", "(1)")
    again, better = sheet.format("5.00", "6.00"), [row("x", "1", 1), row("y", "2", 1)]
    assert cells(fill(again, better, "canvas", "(1)"))[2:] == [
        ["x", "1", "10", "5.00"],
        ["y", "2", "6.00", ""],
    ]
    assert cells(fill(again, better, "canvas", "(2)"))[2][3] == "5.00"


@pytest.mark.parametrize(("language", "late"), [("en", "2 days late"), ("de", "2 Tage zu spät")])
def test_downloads_that_libreoffice_saved(fill, language, late):
    rows = [row("Student Ä", "1", 0.625), row("Student B", "2", 0.675)]
    worksheet = SAVED / f"worksheet-{language}.csv"
    filled = fill(worksheet.read_bytes(), rows)
    assert (list(grades(filled, 3).values()), filled.left) == (["12.5"], [])
    members = [Member(r.name, r.id, r.id, None, "", "") for r in rows]
    assert open_gradebook(worksheet, members, "moodle", None).lateness() == {"1": late}

    filled = fill((SAVED / f"gradebook-{language}.csv").read_bytes(), rows, "canvas")
    marks = [float(line[4]) for line in cells(filled, ";" if language == "de" else ",")[2:]]
    assert (marks, filled.left) == ([12.5, 13.5], [])
