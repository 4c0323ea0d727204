"""The command as a teacher runs it, with real JVMs."""

import csv
import json
import os
import shutil
import signal
import subprocess
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from kmeans_kit.starter import handout_files
from packing import contents, saved, unpacked, zipped
from support import KIT, kit, sample

RIGHT = sample("right/streams.java")
WRONG = sample("wrong/empty-cluster-nan.java")
ENDLESS = sample("wrong/endless-loop.java")
HOSTILE_NAME = "=1+1 <img src=x onerror=alert(1)>\x1b[2J"
UPLOADS = {
    "Student A_1": {"KMeans.java": RIGHT, "exercise.toml": "points = 1"},
    "Student A_2": {"p.zip": zipped({"p/src/KMeans.java.txt": WRONG.encode("utf-16")})},
    "Student B_3": {"essay.pdf": "%PDF"},
    "Student C_4": {"p.zip": b"PK broken"},
    "Student D_5": {"KMeans.java": handout_files("kmeans", True, "en")["KMeans.java"]},
    "Student E_6": {"KMeans.java": RIGHT, "old/KMeans.java": WRONG},
    f"{HOSTILE_NAME}_7": {"KMeans.java": ENDLESS},
}
WORKSHEET = "Identifier,Grade,Maximum Grade,Feedback comments\n" + "".join(
    f"Participant {number},,20.00,\n" for number in range(1, 9)
)


def grade(folder, *options):
    run = kit("grade", "export.zip", "--out", "out", "--worksheet", "w.csv", *options, cwd=folder)
    assert run.returncode == 0, run.stderr
    return run


def results(out):
    entries = json.loads((out / "results.json").read_bytes())["submissions"]
    return {entry["id"]: entry for entry in entries}


def table(file, separator=","):
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return {cells[0]: cells[1:] for cells in csv.reader(lines, delimiter=separator)}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    files = {
        f"{student}_assignsubmission_file/{name}": content
        for student, uploads in UPLOADS.items()
        for name, content in uploads.items()
    }
    unpacked(folder, {"export.zip": zipped(files), "w.csv": WORKSHEET})
    assert "\x1b" not in grade(folder).stdout
    return folder


@pytest.fixture
def again(first, tmp_path):
    return unpacked(tmp_path, contents(first))


def test_everyone_appears_once_and_no_review_has_a_mark(first):
    found = results(first / "out")
    assert {id: entry["verdict"] for id, entry in found.items()} == {
        "1": "passed",
        **dict.fromkeys("27", "failed"),
        **dict.fromkeys("3456", "needs-review"),
    }
    assert found["2"]["mistakes"][0]["id"] == "empty-cluster-nan"
    assert "model solution" in found["5"]["review_reason"]
    grades = table(first / "out/grades.csv")
    assert [grades[id][1] for id in "13456"] == ["100", "", "", "", ""]
    sheet = table(first / "out/worksheet.csv")
    assert list(sheet) == ["Identifier", "Participant 1", "Participant 2", "Participant 7"]
    assert sheet["Participant 1"][0] == "20"


def test_feedback_and_sources_go_to_their_owners(first):
    out = first / "out"
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        pages = {name: archive.read(name).decode() for name in archive.namelist()}
    assert set(pages) == {f"{each}_assignsubmission_file_/feedback.html" for each in UPLOADS}
    assert [name[:11] for name, page in pages.items() if "Student B" in page] == ["Student B_3"]
    assert contents(out / "sources/Student_A_2") == {"KMeans.java": WRONG.encode()}
    assert len(contents(out / "sources/Student_E_6")) == 2


def test_results_keep_every_key_of_schema_1(first):
    stored, now = results(Path(__file__).parent / "schema-1"), results(first / "out")
    assert stored["5"].keys() <= now["2"].keys()
    assert stored["5"]["mistakes"][0].keys() <= now["2"]["mistakes"][0].keys()


def test_names_stay_text(first):
    assert table(first / "out/grades.csv")["7"][0].startswith("'=1+1")
    for page in (first / "out").rglob("*.html"):
        assert "<img" not in page.read_text("utf-8")


def test_judging_again_gives_the_same_files(first, again):
    shutil.rmtree(again / "out/.kmeans-kit/store")
    assert "Changes since the last run: 0" in grade(again, "--jobs", "2").stdout
    before, after = contents(first / "out"), contents(again / "out")
    differing = {name for name in before | after if before.get(name) != after.get(name)}
    assert {name for name in differing if not name.startswith(".")} == {"index.html"}


def test_overrides_feed_every_output(again):
    out = again / "out"
    saved(out / "overrides.csv", "ID;Punkte;Kommentar\n3;62,5;Nur als PDF\n1;;Schön\n")
    grade(again, "--lang", "de")
    entry = results(out)["3"]
    assert (entry["score"], entry["points"], entry["review_reason"]) == (0.625, 62.5, None)
    assert table(out / "grades.csv", ";")["3"][1] == "62,5"
    assert table(out / "worksheet.csv")["Participant 3"] == ["12.5", "20.00", "<p>Nur als PDF</p>"]
    assert results(out)["1"]["points"] == 100
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        page = archive.read("Student B_3_assignsubmission_file_/feedback.html").decode()
    for shown in (page, (out / "index.html").read_text("utf-8")):
        assert "62,5" in shown
        assert "Nur als PDF" in shown


def test_a_bad_exercise_ends_the_run_with_one_message(again):
    before = contents(again / "out")
    saved(again / "e.toml", "pionts = 3")
    run = kit("grade", "export.zip", "--out", "out", "--exercise", "e.toml", cwd=again)
    assert (run.returncode, run.stdout) == (2, "")
    assert "Traceback" not in run.stderr
    assert contents(again / "out") == before


@pytest.fixture(scope="module")
def runaways(tmp_path_factory):
    """A class of which a third runs away, and its results in a quiet run."""
    folder = tmp_path_factory.mktemp("runaways")
    sources = [RIGHT, WRONG, ENDLESS, RIGHT, WRONG, sample("wrong/out-of-memory-hoarding.java")] * 3
    unpacked(folder / "class", {f"{n}/KMeans.java": each for n, each in enumerate(sources)})
    assert started(folder, "quiet").wait() == 0
    assert {entry["verdict"] for entry in results(folder / "quiet").values()} == {
        "passed",
        "failed",
    }
    return folder


def started(folder, out):
    """Returns when both jobs are at work."""
    command = [*KIT, "grade", "class", "--out", out, "--seed", "5", "--jobs", "2"]
    process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        if any((folder / out).glob(".*/work/entries/*")) and len(process.children()) >= 2:
            break
        time.sleep(0.02)
    return process


def test_a_killed_worker_changes_no_result(runaways):
    process = started(runaways, "killed")
    process.children()[0].kill()
    assert process.wait() == 0
    assert results(runaways / "killed") == results(runaways / "quiet")


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_nothing_outlives_a_stopped_run(runaways, name):
    process = started(runaways, name)
    family = process.children(recursive=True)
    process.send_signal(getattr(signal, name))
    assert process.wait() != 0
    patience = 0 if name == "SIGINT" else 300  # orphans must notice it by themselves
    while alive(family) and (patience := patience - 1) > 0:
        time.sleep(0.1)
    assert len(family) >= 2
    assert not alive(family)
    assert not (runaways / name / "results.json").exists()


def alive(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                return True
    return False
