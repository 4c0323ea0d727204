from pathlib import Path

import pytest

from kmeans_kit.intake.export import read_export, read_student
from kmeans_kit.wording import KitError
from packing import saved, tarred, unpacked, zipped

OLD, NEW, POINT = "class KMeans { int old; }", "class KMeans {}", "class Point {}"


@pytest.fixture(params=["zip", "folder", "wrapped"])
def export(request, tmp_path):
    """An export as it is downloaded, unpacked, and packed again by macOS."""

    def read(files):
        if request.param == "folder":
            return read_export(unpacked(tmp_path / "class", files))
        if request.param == "wrapped":
            files = {f"class/{name}": content for name, content in files.items()}
            files |= {"__MACOSX/class/._x": b"\0", "class/.DS_Store": b"\0"}
        return read_export(saved(tmp_path / "class.zip", zipped(files)))

    return read


def texts(export):
    return {
        (each.name, each.id): sorted(source.text for source in read_student(each).sources)
        for each in export.students
    }


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle(export, joint):
    found = export(
        {
            f"Student Ä_1_assignsubmission_file{joint}KMeans.java": NEW,
            f"Student Ä_1_assignsubmission_onlinetext{joint}onlinetext.html": "Hello",
            f"Student Ä_2_assignsubmission_file{joint}p.zip": zipped({"p/KMeans.java": OLD}),
            f"Student B_3_assignsubmission_file{joint}essay.pdf": "%PDF",
            f"Student C_4_assignsubmission_file{joint}.hidden": "",
            f"Group 1_45_assignsubmission_file{joint}KMeans.java": NEW,
            f"Default group_assignsubmission_file{joint}KMeans.java": NEW,
            "By email/KMeans.java": NEW,
            "worksheet.csv": "",
        }
    )
    assert found.platform == "moodle"
    assert texts(found) == {
        ("Student Ä", "1"): [NEW],
        ("Student Ä", "2"): [OLD],
        ("Student B", "3"): [],
        ("Student C", "4"): [],
        ("Group 1", "45"): [NEW],
        ("Default group", "Default group"): [NEW],
        ("By email", "By email"): [NEW],
    }
    folders = {each.id: each.feedback_folder for each in found.students}
    assert folders["45"] == "Group 1_45_assignsubmission_file_"
    assert folders["Default group"] is None
    assert [name.removeprefix("class/") for name in found.ignored] == ["worksheet.csv"]


def test_ilias(export):
    found = export(
        {
            "Sheet 3/Sheet 3.xlsx": "",
            "Sheet 3/Abgaben/A_Student_a_1_11/KMeans.java": OLD,
            "Sheet 3/Abgaben/A_Student_a_1_11/KMeans (2).java": OLD,
            "Sheet 3/Abgaben/A_Student_a_1_11/KMeans (10).java": NEW,
            "Sheet 3/Abgaben/A_Student_a_1_11/Feedback_files/KMeans.java": OLD,
            "Sheet 3/Abgaben/B_Student_b_12/KMeans (2).java": OLD,
            "Sheet 3/Abgaben/B_Student_b_12/Verspaetete Abgabe - KMeans.java": NEW,
            "Sheet 3/Abgaben/C_Student_c_13/": "",
            "Sheet 3/Abgaben/D_Student_d_14/p.zip": b"broken",
            "Sheet 3/Abgaben/D_Student_d_14/p (2).zip": zipped({"KMeans.java": NEW}),
            "Sheet 3/Abgaben/E_Student_e_15/KMeans.java": NEW,
            "Sheet 3/Abgaben/E_Student_e_15/backup - KMeans.java": OLD,
            "Sheet 3/Abgaben/Team 3/F_Student_f_16/KMeans.java": NEW,
            "Sheet 3/Abgaben/Team 3/G_Student_g_17/Point.java": POINT,
            "Sheet 3/Feedback_files/H_Student_h_18/KMeans.java": OLD,
        }
    )
    assert found.platform == "ilias"
    assert {id: sources for (_, id), sources in texts(found).items()} == {
        "11": [NEW],
        "12": [NEW],
        "13": [],
        "14": [NEW],
        "15": [OLD, NEW],
        "16": [NEW, POINT],
        "17": [NEW, POINT],
    }
    assert found.students[-1].feedback_folder == "multi_feedback_Sheet 3/G_Student_g_17"


def test_canvas(export):
    found = export(
        {
            "studenta_41_900_KMeans.java": OLD,
            "studenta_LATE_41_1000_KMeans-1.java": NEW,
            "studenta_42_901_Part-1.java": NEW,
            "studenta_42_902_Part-2.java": POINT,
            "studentb_43_903_p.tar-1.gz": tarred({"KMeans.java": NEW}),
            "studentc_44_text.html": "",
            "studentd_LATE_45_link.html": "",
            "LATE_anon_7Xk2a_904_my_1_2_KMeans.java": NEW,
        }
    )
    assert found.platform == "canvas"
    assert texts(found) == {
        ("studenta", "41"): [NEW],
        ("studenta", "42"): [NEW, POINT],
        ("studentb", "43"): [NEW],
        ("studentc", "44"): [],
        ("studentd", "45"): [],
        ("anon_7Xk2a", "7Xk2a"): [NEW],
    }


def test_a_plain_class(export):
    found = export(
        {
            "a/src/KMeans.java": NEW,
            "a/x_y_z_1/Point.java": POINT,
            "b.tar.gz": tarred({"KMeans.java": NEW}),
            "c.pdf": "%PDF",
            "d/": "",
            "e/.git/HEAD": "",
            "f/F_1_assignsubmission_file/KMeans.java": NEW,
            "exercise.toml": "",
        }
    )
    assert found.platform == "folder"
    assert {name: sources for (name, _), sources in texts(found).items()} == {
        "a": [NEW, POINT],
        "b": [NEW],
        "c": [],
        "d": [],
        "e": [],
        "f": [NEW],
    }


def test_dated_names_are_not_taken_for_canvas(export):
    found = export({f"{name}_2025_03_k.zip": zipped({"KMeans.java": NEW}) for name in "ab"})
    assert [each.id for each in found.students] == ["a_2025_03_k", "b_2025_03_k"]


@pytest.mark.parametrize("files", [("KMeans.java", "Main.java"), ("src/A.java", "test/B.java")])
def test_a_class_of_one(tmp_path, files):
    found = read_export(unpacked(tmp_path, {f"a/{name}": NEW for name in files}))
    assert texts(found) == {("a", "a"): [NEW, NEW]}


def test_an_unreadable_folder_costs_only_its_owner(tmp_path, monkeypatch):
    unpacked(tmp_path, {"a/x/KMeans.java": NEW, "b/KMeans.java": NEW})
    iterdir = Path.iterdir

    def refusing(folder):  # real permissions would bind neither root nor Windows
        if folder.name == "x":
            raise PermissionError(folder)
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", refusing)
    first, second = read_export(tmp_path).students
    assert read_student(second).sources
    with pytest.raises(PermissionError):
        read_student(first)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.zip", b"PK", "broken-archive"),
        ("a.zip", zipped({"list.csv": ""}), "no-students"),
        ("KMeans.java", NEW, "not-an-export"),
    ],
    ids=["broken", "empty", "source"],
)
def test_what_is_no_export_is_refused(tmp_path, name, content, reason):
    with pytest.raises(KitError) as caught:
        read_export(saved(tmp_path / name, content))
    assert caught.value.reason.key == f"intake.{reason}"


@pytest.mark.parametrize(("earlier", "kept"), [("class Point {}", 2), ("class KMeans {}", 1)])
def test_an_archive_replaces_an_earlier_one_only_if_they_share_a_class(tmp_path, earlier, kept):
    uploads = {
        "astudent_1_10_part-1.zip": zipped({"A.java": earlier}),
        "astudent_1_11_part-2.zip": zipped({"B.java": NEW}),
    }
    (student,) = read_export(unpacked(tmp_path, uploads)).students
    assert len(read_student(student).sources) == kept


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["team_1_101_9001_K.java", "team_2_102_9002_K.java"], {"team_1": "101", "team_2": "102"}),
        (["team_1_LATE_101_9001_K.java"], {"team_1": "101"}),
        (["team_1_101_text.html"], {"team_1": "101"}),
        (["ml_2027_101_9001_K.java", "red_102_9002_K.java"], {"ml_2027": "101", "red": "102"}),
        (["a_41_9001_1_K.java"], {"a": "41"}),
        (["a_4567_89012_1234567_K.java"], {"a": "4567"}),
        (["a_41_900_2027_K.java", "b_42_901_K.java"], {"a": "41", "b": "42"}),
    ],
)
def test_a_canvas_group_may_end_in_a_number_and_a_file_start_with_one(export, names, expected):
    found = export(dict.fromkeys(names, NEW))
    assert {each.name: each.id for each in found.students} == expected


def test_lateness_is_read_from_the_names(tmp_path):
    canvas = {"a_1_900_K.java": NEW, "b_LATE_2_901_K.java": NEW, "LATE_anon_x_902_K.java": NEW}
    ilias = {"T/Abgaben/A_A_a_1/K.java": NEW, "T/Abgaben/B_B_b_2/Late Submission - K.java": NEW}
    for files, late in ((canvas, {"2", "x"}), (ilias, {"2"})):
        found = read_export(saved(tmp_path / f"{len(files)}.zip", zipped(files)))
        assert {each.id for each in found.students if each.late} == late


TEAMS = {
    "Student Work/Submitted files/Student A/k-Means/Version 2/KMeans.java": OLD,
    "Student Work/Submitted files/Student A/k-Means/Version 2/Point.java": POINT,
    "Student Work/Submitted files/Student A/k-Means/Version 10/KMeans.java": NEW,
    "Student Work/Submitted files/Student A/Sorting/Version 1/Sort.java": POINT,
    "Student Work/Submitted files/Student B/k-Means/KMeans.java": NEW,
    "Student Work/Working files/Student A/k-Means/KMeans.java": OLD,
    "Student Work/Working files/Student C/k-Means/KMeans.java": OLD,
}


def test_teams(export):
    found = export(TEAMS)
    assert found.platform == "teams"
    assert texts(found) == {("Student A", "Student A"): [NEW], ("Student B", "Student B"): [NEW]}


def test_one_assignment_of_a_teams_library_is_marked(tmp_path):
    unpacked(tmp_path, {name.replace("k-Means", "Sheet 3"): code for name, code in TEAMS.items()})
    with pytest.raises(KitError, match="Sheet 3; Sorting"):
        read_export(tmp_path)
    found = read_export(tmp_path / "Student Work/Submitted files", "sort")
    assert texts(found) == {("Student A", "Student A"): [POINT]}


def test_source_in_the_text_box_or_a_jar(export):
    pasted = (
        "<p>Hallo, hier meine L&ouml;sung:</p><p>import java.util.*;<br>class K {</p>"
        "<p>&nbsp; List&lt;<b>Double</b>&gt; a; // why<br /></p><p>}</p><p>Viele Grüße</p>"
    )
    found = export(
        {
            "A_1_assignsubmission_onlinetext/onlinetext.html": pasted,
            "B_2_assignsubmission_onlinetext/onlinetext.html": pasted,
            "B_2_assignsubmission_file/KMeans.java": NEW,
            "B_2_assignsubmission_file/library.jar": zipped({"Point.java": POINT}),
            "C_3_assignsubmission_onlinetext/onlinetext.html": "<p>I missed the class today.</p>",
            "D_4_assignsubmission_file/p.zip": zipped({"p.jar": zipped({"KMeans.java": NEW})}),
        }
    )
    assert list(texts(found).values()) == [
        ["import java.util.*;\nclass K {\n  List<Double> a; // why\n}\n"],
        [NEW],
        [],
        [NEW],
    ]


def test_names_sort_as_in_a_dictionary(export):
    names = ["adler", "Ärmel", "Azur", "Łukasz", "Öhler", "Øre", "Otto", "Zorn"]
    assert [each.name for each in export({f"{n}/K.java": NEW for n in names}).students] == names


def test_a_students_own_copy_of_a_teams_folder_hides_nobody(export):
    found = export({"a/Submitted files/A/k-Means/KMeans.java": NEW, "b/KMeans.java": OLD})
    assert texts(found) == {("a", "a"): [NEW], ("b", "b"): [OLD]}
