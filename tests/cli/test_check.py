import json
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from kmeans_kit.cli import main
from support import ROOT, kit

SOLUTION = ROOT / "java_student/solution"


def test_the_solution_passes_and_the_starter_fails():
    assert kit("check", cwd=SOLUTION).returncode == 0
    starter = kit("check", ROOT / "java_student/starter", "--lang", "de")
    assert (starter.returncode, "Noch nicht begonnen" in starter.stdout) == (1, True)


def test_json_and_page_in_a_folder_with_umlauts(tmp_path):
    folder = tmp_path / "Übung 3"
    folder.mkdir()
    shutil.copy(ROOT / "tests/submissions/wrong/empty-cluster-nan.java", folder / "KMeans.java")
    done = kit("check", folder, "--format", "json", "--html", folder / "Rückmeldung.html")
    result = json.loads(done.stdout)
    assert (done.returncode, result["verdict"], result["score"]) == (1, "failed", 0.9)
    assert result["mistakes"][0]["counterexample"]["points"] == [[10, 4], [11, 6], [13, 5]]
    assert "became NaN" in (folder / "Rückmeldung.html").read_text("utf-8")


def test_an_empty_folder_never_passes(tmp_path):
    done = kit("check", tmp_path, "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (1, "needs-review")


@pytest.mark.parametrize(
    "arguments", [["nowhere"], ["--exercise", "nowhere"], ["--html", "KMeans.java"]]
)
def test_what_the_kit_cannot_do_is_status_2_and_loses_nothing(tmp_path, arguments):
    shutil.copy(SOLUTION / "KMeans.java", tmp_path)
    done = kit("check", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert arguments[-1] in done.stderr
    assert "Traceback" not in done.stderr
    assert (tmp_path / "KMeans.java").read_bytes() == (SOLUTION / "KMeans.java").read_bytes()


def test_a_fault_of_the_kit_is_not_a_failed_check(monkeypatch):
    monkeypatch.setattr("kmeans_kit.checking.check_submission", lambda *_: 1 / 0)
    assert CliRunner().invoke(main, ["check", str(SOLUTION)]).exit_code == 2


def imported(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "kmeans_kit", *map(str, arguments)]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


def test_commands_import_only_what_they_use():
    assert imported("--help") & {"click", "numpy", "jpype", "kmeans_kit.jvm"} == {"click"}
    heavy = {"numpy", "jpype", "rich", "jinja2", "scipy", "matplotlib", "watchfiles", "cjdk"}
    assert imported("check", SOLUTION) & heavy == {"numpy"}
