import os
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pathvalidate import is_valid_filename

from kmeans_kit.grading import folder
from kmeans_kit.wording import KitError
from packing import contents, saved, unpacked


def run(out, files):
    with folder.staging(out) as staged:
        return folder.publish(unpacked(staged, files), out)


def visible(out):
    return {name: data.decode() for name, data in contents(out).items() if name[0] != "."}


def test_a_second_run_replaces_its_own_files_and_keeps_the_teachers(tmp_path):
    saved(tmp_path / "index.html", "mine from the start")
    run(tmp_path, dict.fromkeys(["index.html", "grades.csv", "s/a/A", "s/b/B", "s/c/C"], "1"))
    unpacked(tmp_path, {"grades.csv": "edited", "s/b/B": "annotated", "s/notes": "notes"})
    kept = run(tmp_path, dict.fromkeys(["index.html", "grades.csv", "s/c/C"], "2"))
    assert kept == [tmp_path / "kept/2/grades.csv"]
    assert visible(tmp_path) == {
        **dict.fromkeys(["index.html", "grades.csv", "s/c/C"], "2"),
        "kept/1/index.html": "mine from the start",
        "kept/2/grades.csv": "edited",
        "s/b/B": "annotated",
        "s/notes": "notes",
    }
    assert not (tmp_path / "s/a").exists()


def test_an_interrupted_run_changes_nothing(tmp_path):
    run(tmp_path, {"grades.csv": "1"})
    with pytest.raises(KeyboardInterrupt), folder.staging(tmp_path) as staged:
        saved(staged / "grades.csv", "2")
        raise KeyboardInterrupt
    assert visible(tmp_path) == {"grades.csv": "1"}


def test_two_runs_do_not_share_a_folder(tmp_path):
    with folder.staging(tmp_path), pytest.raises(KitError, match="Another run"):
        run(tmp_path, {})


@pytest.mark.parametrize(
    ("export", "worksheet"), [(".", "w.csv"), ("out/sources", "w.csv"), ("a", "out/worksheet.csv")]
)
def test_the_input_is_never_in_the_way_of_the_output(tmp_path, export, worksheet):
    with pytest.raises(KitError):
        folder.refuse_overlap(tmp_path / "out", tmp_path / export, tmp_path / worksheet)


@given(st.lists(st.text() | st.sampled_from(["a", "A", "a_2", "..", "CON", "nul", "字" * 300])))
def test_file_names_are_safe_and_distinct_everywhere(names):
    stems = folder.unique_names(names)
    assert len({stem.casefold() for stem in stems}) == len(names)
    assert all(is_valid_filename(f"{stem}.html") and stem[0] != "." for stem in stems)


@pytest.mark.parametrize("name", ["CON", "nul", "Aux.java", "COM1", "lpt9 ", "com¹", "CONIN$"])
def test_no_file_is_named_like_a_windows_device(name):
    [stem] = folder.unique_names([name])
    assert not re.fullmatch(r"con|conin\$|nul|aux|prn|(com|lpt)[0-9¹²³]", stem, re.IGNORECASE)
    assert "." not in stem


def test_a_new_student_never_takes_the_files_of_an_earlier_one():
    assert folder.unique_names(["a b", "c"], taken=["A_B"]) == ["a_b_2", "c"]


@pytest.mark.parametrize("held", ["grades.csv", "z/outdated"])
def test_a_file_that_is_held_open_leaves_all_files_as_they_were(tmp_path, monkeypatch, held):
    first = dict.fromkeys(["a.html", "grades.csv", "results.json", "z/outdated"], "1")
    second = dict.fromkeys(["a.html", "grades.csv", "results.json"], "2")
    run(tmp_path, first)
    replace = os.replace

    def as_on_windows(file, target):
        if tmp_path / held in (Path(file), Path(target)):
            raise PermissionError(file)
        replace(file, target)

    with monkeypatch.context() as patched, pytest.raises(KitError, match=Path(held).name):
        patched.setattr(os, "replace", as_on_windows)
        run(tmp_path, second)
    assert visible(tmp_path) == first
    assert run(tmp_path, second) == []
    assert visible(tmp_path) == second
