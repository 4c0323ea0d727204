import json
import os
import shutil
import subprocess
import sys

import pytest
from junitparser import JUnitXml

from kmeans_kit import tasks
from support import ROOT, kit

UNCALLABLE = """
class Cluster {
    double[] centre;
    void assign(String name) { for (double x : centre) centre[0] += Math.sqrt(x * x); }
    void kMeans() { while (centre[0] > 1) assign(""); }
}
"""


@pytest.fixture
def run(tmp_path):
    """Runs pytest with only this plugin, in a folder that has a Python test of its own."""
    (tmp_path / "test_own.py").write_text(
        "import sys\n"
        "def test_own():\n"
        "    print('loaded:', *sorted(m for m in sys.modules if m.startswith('kmeans')), '.')\n"
    )

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", "pytest", "-p", "kmeans_kit.pytest_plugin", *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        return done.returncode, done.stdout

    return run


def test_one_test_per_check(run, tmp_path):
    (tmp_path / "work").mkdir()
    shutil.copy(ROOT / "tests/submissions/wrong/empty-cluster-nan.java", tmp_path / "work")
    status, output = run("--kmeans", "work", "--junitxml=out.xml")
    (suite,) = JUnitXml.fromfile(str(tmp_path / "out.xml"))
    assert status == 1
    assert {case.name for case in suite} == set(tasks.load("kmeans").checks) - {"own-fixtures"}
    assert [case.name for case in suite if not case.is_passed] == ["empty-cluster"]
    assert "FAILED work::empty-cluster" in output
    assert "NaN" in output
    assert "Traceback" not in output


def test_checks_can_be_selected_and_run_beside_named_tests(run):
    solution = ROOT / "java_student/solution"
    status, output = run(f"--kmeans={solution}", "test_own.py", "-k", "update or test_own")
    assert status == 0
    assert "2 passed" in output


def test_a_review_is_no_pass(run):
    status, output = run("--kmeans", ".", "--kmeans-lang", "de")
    assert status == 1
    assert "kein Java-Quelltext" in output


def test_a_wrong_path_is_an_error_without_a_traceback(run):
    status, output = run("--kmeans", "nowhere")
    assert status == 2
    assert "nowhere" in output
    assert "KitError" not in output


def test_a_negative_seed_is_a_usage_error(run):
    assert run("--kmeans", ".", "--kmeans-seed=-1") == (pytest.ExitCode.USAGE_ERROR, "")


def test_the_draft_of_an_adapter_is_in_the_chosen_language(run, tmp_path):
    (tmp_path / "Cluster.java").write_text(UNCALLABLE)
    draft = json.loads(kit("check", tmp_path, "--format=json", "--lang=de").stdout)["adapter_draft"]
    _, output = run("--kmeans", ".", "--kmeans-lang", "de")
    assert [line for line in draft.splitlines() if line.strip() not in output] == []


def test_other_runs_load_nothing_of_the_kit(run):
    status, output = run("-s")
    assert status == 0
    assert "loaded: kmeans_kit kmeans_kit.pytest_plugin ." in output


def test_a_blocked_check_fails_and_names_its_cause(run):
    status, output = run(f"--kmeans={ROOT / 'java_student/starter'}", "-k", "empty-cluster")
    assert status == 1
    assert "1 failed" in output
    assert "This waits for" in output
