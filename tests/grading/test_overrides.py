import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kmeans_kit.grading.overrides import OverridesFile, other_copies, write_empty_overrides
from kmeans_kit.grading.records import Override
from kmeans_kit.wording import LANGUAGES, KitError
from packing import saved

SAVED = Path(__file__).parent / "libreoffice"
IDS = {"12", "007", "Student Ä", "=x"}


def read_overrides(folder, ids, possible):
    return OverridesFile(folder, ids, possible).overrides()


def read(folder, content):
    saved(folder / "overrides.csv", content)
    return read_overrides(folder, IDS, 20)


@pytest.mark.parametrize(
    "content",
    [
        'id,points,comment\n12,7.5,"schön, aber"\n',
        "\ufeffID;Punkte;Kommentar\r\n12;7,5;schön, aber\r\n;;\r\n",
        "ID;Punkte;Kommentar\r\n12;7,5;schön, aber\r\n".encode("cp1252"),
        "Comment\tName\tPoints\tId\nschön, aber\tA\t7.50\t12\n".encode("utf-16"),
        'Sheet 3\n\nid,points,comment\n007,,\n 12 ,"7,5","schön, aber",\n',
        "12;7,5;schön, aber\n",
        '\ufeffID;Punkte;Kommentar\r\n12,7.5,"schön, aber"\n',
        "ID;Punkte;Kommentar\r\n12\t7,5\tschön, aber\n",
        "ID,Points,Comment\r\n12;7,5;schön, aber\n",
        'ID;Punkte;Kommentar\n"12,7.5,""schön, aber""";;\n',
        "ID;Punkte;Bemerkung;# privat\n# noch offen\n12;7,5;schön, aber;anrufen\n",
        "sep=;\nID;Punkte;Kommentar\n12;7,5;schön, aber",
    ],
)
def test_one_override_however_it_was_saved(tmp_path, content):
    assert read(tmp_path, content) == {"12": Override(7.5, "schön, aber")}


def test_ids_as_a_spreadsheet_or_a_teacher_spells_them(tmp_path):
    assert read(tmp_path, "id,points,comment\n7,0\nstudent ä,,Well done\n'=x,20,\n") == {
        "007": Override(0, ""),
        "Student Ä": Override(None, "Well done"),
        "=x": Override(20, ""),
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_empty_file_is_read_and_never_written_twice(tmp_path, language):
    write_empty_overrides(tmp_path, language)
    assert read_overrides(tmp_path, IDS, 20) == {}
    saved(tmp_path / "overrides.csv", "mine")
    write_empty_overrides(tmp_path, language)
    assert (tmp_path / "overrides.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("13,5,", "unknown-id"),
        (",5,", "unknown-id"),
        *((f"12,{cell},", "bad-points") for cell in ("21", "-1", "nan", "50%", "1.000", "07. Mai")),
        ("12,7,5,good", "extra-cells"),
        ("12,7,5", "split-points"),
        ("12,7,5,", "split-points"),
        ("12,5,\n12,6,", "twice"),
        ("12 5 good", "unknown-id"),
        ("13;5;good", "unknown-id"),
        ("12|5|good", "unknown-id"),
        ('12,5,"good', "quotes"),
    ],
)
def test_a_doubtful_row_is_named(tmp_path, rows, reason):
    with pytest.raises(KitError) as caught:
        read(tmp_path, f"id,points,comment\n{rows}\n")
    assert caught.value.reason.key == f"grade.override-{reason}"
    assert caught.value.reason.values["row"] == 2 + rows.count("\n")


def test_a_number_is_a_comment_where_it_cannot_be_decimal_places(tmp_path):
    assert read(tmp_path, "id;points;comment\n12;7;5\n") == {"12": Override(7, "5")}


def test_a_row_without_an_id_is_not_student_0s(tmp_path):
    saved(tmp_path / "overrides.csv", "id,points\n0,5\n")
    assert read_overrides(tmp_path, {"000"}, 20) == {"000": Override(5, "")}
    saved(tmp_path / "overrides.csv", "id,points\n,5\n")
    with pytest.raises(KitError, match="nobody has the ID"):
        read_overrides(tmp_path, {"0"}, 20)


def test_two_columns_of_points_are_refused(tmp_path):
    with pytest.raises(KitError, match="each once"):
        read(tmp_path, "id,points,comment,Punkte\n12,5,,\n")


def test_unknown_columns_are_refused(tmp_path):
    with pytest.raises(KitError, match="header"):
        read(tmp_path, "who,mark\n12,5\n")


def test_a_column_that_might_be_meant_is_refused(tmp_path):
    with pytest.raises(KitError, match='row 2: what is the column "Note"'):
        read(tmp_path, "ID;Punkte;Note\n12;5;2+\n")
    with pytest.raises(KitError, match='what is the column "Bemerkung"'):
        read(tmp_path, "ID;Punkte;Kommentar;Bemerkung\n12;5;gut;abgeschrieben?\n")


def test_a_row_above_the_header_is_not_taken_for_a_title(tmp_path):
    with pytest.raises(KitError, match="header"):
        read(tmp_path, "12,5,good\nID,Points,Comment\n")


def test_a_newer_table_under_another_name_stops_the_run(tmp_path):
    write_empty_overrides(tmp_path, "en")
    os.utime(saved(tmp_path / "overrides.ods", "older"), (1, 1))
    assert [each.key for each in other_copies(tmp_path)] == ["grade.overrides-not-csv"]
    os.utime(tmp_path / "overrides.csv", (0, 0))
    with pytest.raises(KitError, match=r"overrides\.ods is newer"):
        list(other_copies(tmp_path))


TYPED = st.sampled_from(
    ["", "007;1;x\n", "Title\n\nName;Punkte;ID\nA;1;007\n", "ID,Points,Comment\n007\t1\tx\n12,3,\n"]
)
WORDS = st.text(st.sampled_from("a5ä=-'\",;\t\n #\\")).map(str.strip)


@given(TYPED, st.sampled_from(sorted(IDS - {"007"})), st.sampled_from(["", "7", "7,5"]), WORDS)
def test_a_recorded_override_is_read_back_beside_the_others(
    tmp_path_factory, typed, id, points, comment
):
    folder = tmp_path_factory.mktemp("marks")
    expected = read(folder, typed)
    expected.pop(id, None)
    OverridesFile(folder, IDS, 20).record(id, points, comment, "en")
    if points or comment:
        expected[id] = Override(float(points.replace(",", ".")) if points else None, comment)
    assert read_overrides(folder, IDS, 20) == expected


def test_a_recorded_comment_is_no_formula_and_private_notes_stay(tmp_path):
    saved(tmp_path / "overrides.csv", "ID;Punkte;Kommentar;#\n12;3;;anrufen\n")
    OverridesFile(tmp_path, IDS, 20).record("12", "4.5", "=1+1", "de")
    assert (tmp_path / "overrides.csv").read_text("utf-8").endswith("12;4,5;'=1+1;anrufen\n")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("how", ["", "-comma-1252", "-tab-utf16"])
def test_overrides_that_libreoffice_saved(tmp_path, language, how):
    saved(tmp_path / "overrides.csv", (SAVED / f"overrides-{language}{how}.csv").read_bytes())
    assert read_overrides(tmp_path, {"1007", *IDS}, 20) == {
        "1007": Override(7.5, 'Schön, aber; siehe "fit"'),
        "007": Override(0, ""),
        "Student Ä": Override(None, "zwei\nZeilen"),
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_row_with_another_separator_that_libreoffice_saved(tmp_path, language):
    saved(tmp_path / "overrides.csv", (SAVED / f"mixed-{language}.csv").read_bytes())
    expected = {"1007": Override(7.5, "Gut so"), "007": Override(0, "")}
    assert read_overrides(tmp_path, {"1007", *IDS}, 20) == expected
