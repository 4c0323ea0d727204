"""Handing in, and what `grade` makes of it."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pathvalidate import is_valid_filename

from kmeans_kit.intake.export import read_export, read_student
from kmeans_kit.intake.files import File, is_clutter
from kmeans_kit.intake.hand_ins import pupils_folder, pupils_name, version_folder
from kmeans_kit.intake.platforms import recognise
from kmeans_kit.serve import limits
from kmeans_kit.serve.folder import Folder
from kmeans_kit.serve.hand_ins import HandIns


def as_graded(path):
    """Each student's sources, as `grade` reads them."""
    return {
        student.name: {source.path: source.text for source in read_student(student).sources}
        for student in read_export(path).students
    }


def kept(folder):
    return sorted(file.read_text("utf-8") for file in folder.glob("hand-ins/*/*/*"))


def test_every_version_is_kept_and_the_last_counts(serve, tmp_path):
    served = serve()
    ada = served.pupil()
    first = ada.hand_in("Ada Berg", {"Old.java": "one"}).json()
    second = ada.hand_in(" ada  BERG ", {"KMeans.java": "two"}).json()
    served.pupil().hand_in("Ben", {"KMeans.java": "three"})
    assert (first["version"], second["version"], second["name"]) == (1, 2, "Ada Berg")
    assert kept(served.folder) == ["one", "three", "two"]
    packed = shutil.make_archive(tmp_path / "class", "zip", served.folder, "hand-ins")
    for path in served.folder / "hand-ins", served.folder, tmp_path / packed:
        assert as_graded(path) == {
            "Ada Berg": {"KMeans.java": "two"},
            "Ben": {"KMeans.java": "three"},
        }


def test_work_that_came_by_email_can_be_added(serve):
    served = serve()
    served.pupil().hand_in("Ada", "hers")
    (served.folder / "hand-ins/Ben").mkdir()
    (served.folder / "hand-ins/Ben/KMeans.java").write_text("his")
    assert served.pupil().hand_in("Ben", "another's").status_code == 409
    assert as_graded(served.folder / "hand-ins")["Ben"] == {"KMeans.java": "his"}


def test_one_copied_folder_does_not_make_an_export_ours():
    paths = [f"{name}_{n}_assignsubmission_file/KMeans.java" for n, name in enumerate("ABC")]
    paths.append(f"A_0_assignsubmission_file/{version_folder(1, datetime(2027, 1, 4))}/A.java")
    assert recognise(paths, None)[0] == "moodle"


def test_only_the_receipts_code_adds_to_a_name(serve):
    served = serve()
    code = served.pupil().hand_in("Jürgen Weiß", "his").json()["code"]
    other = served.pupil()
    own_code = other.hand_in("Ben", "Ben's").json()["code"]
    for spelling in "Jürgen Weiß", "Ju\u0308rgen WEISS":
        for guess in "", "-", own_code:
            answer = other.hand_in(spelling, "Ben's again", receipt=guess)
            assert answer.status_code == 409
            assert code not in answer.text
    at_home = served.pupil().hand_in("Jürgen Weiß", "mended", receipt=code.lower())
    assert at_home.json()["version"] == 2
    assert kept(served.folder) == ["Ben's", "his", "mended"]


def test_the_next_pupil_at_a_cleared_device_is_somebody_else(serve):
    device = serve().pupil()
    device.hand_in("Ada")
    device.post("leave")
    assert device.hand_in("Ada").status_code == 409


def test_of_two_at_once_with_one_name_one_gets_it(serve):
    served = serve()
    with ThreadPoolExecutor(8) as pupils:
        answers = pupils.map(lambda n: served.pupil().hand_in("Ada", str(n)).status_code, range(8))
    assert sorted(answers) == [200] + [409] * 7


def test_any_name_and_file_name_stays_in_its_folder(serve):
    served = serve()
    names = [
        "../x",
        "<b>Ada</b>",
        "Ada M.",
        "CON",
        "venv",
        ".a",
        "%41",
        "a_1_assignsubmission_file",
    ]
    work = {"../../A.java": "one", "b/A.java": "two", "x" * 300 + ".java": "three", "NUL": "four"}
    for name in names:
        assert served.pupil().hand_in(name, work).json()["name"] == name
    graded = as_graded(served.folder / "hand-ins")
    assert {name: sorted(files.values()) for name, files in graded.items()} == dict.fromkeys(
        names, sorted(["one", "two", "three"])
    )
    assert len(kept(served.folder)) == len(names) * len(work)


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=60))
@example("nul.txt")
@example("..")
def test_a_name_comes_back_from_its_folder(name):
    folder = pupils_folder(name)
    assert is_valid_filename(folder)
    assert not is_clutter(folder)
    assert pupils_name(folder) == name


@pytest.mark.parametrize("name", ["", "  ", "..", "a" * 61, "Ada\x1b[2J", "Ada\u202e"])
def test_what_is_no_name_is_refused(tmp_path, name):
    with pytest.raises(limits.Refusal, match="Type your name"):
        HandIns(Folder(tmp_path)).add(name, [], [])


def test_a_damaged_zip_is_refused_while_the_pupil_is_there(serve):
    served = serve()
    assert "a.zip" in served.pupil().hand_in("Ada", {"a.zip": b"PK\3\4"}).json()["error"]
    assert kept(served.folder) == []


@pytest.mark.parametrize(
    ("limit", "most", "name"),
    [("VERSIONS", 1, "Ada"), ("NAMES", 1, "Ben"), ("STORED_BYTES", 5, "Ada")],
)
def test_storage_has_limits_that_outlast_a_restart(serve, monkeypatch, limit, most, name):
    monkeypatch.setattr(limits, limit, most)
    served = serve()
    code = served.pupil().hand_in("Ada", "one").json()["code"]
    served.stop()
    assert serve().pupil().hand_in(name, "two", receipt=code).status_code == 507
    assert kept(served.folder) == ["one"]


def test_a_hand_in_that_breaks_off_leaves_the_last_one_counting(tmp_path):
    def disk_full():
        raise OSError

    folder = Folder(tmp_path)
    with folder.in_use():
        hand_ins = HandIns(folder)
        code = hand_ins.add("Ada", [], [File("A.java", 3, lambda: b"one")]).code
        with pytest.raises(OSError):
            files = [File("A.java", 3, lambda: b"two"), File("B.java", 3, disk_full)]
            hand_ins.add("Ada", [code], files)
    assert as_graded(folder.hand_ins) == {"Ada": {"A.java": "one"}}
