"""Runs the scripts that init writes, with an installation that is cached already."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml
from junitparser import JUnitXml

from kmeans_kit.jvm.jdk import LONG_TERM
from kmeans_kit.starter.ci import CI_FILES, Job
from kmeans_kit.starter.init import initialise
from kmeans_kit.wording import LANGUAGES, KitError
from support import ROOT, program

ADDRESS = "https://example.org/course/kmeans-kit.git"
SCRIPTS = Path(sys.executable).parent
needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="the jobs run on Linux")


@pytest.fixture
def exercise(tmp_path):
    folder = tmp_path / "teacher"
    (folder / "data").mkdir(parents=True)
    (folder / "data" / "line.csv").write_text("x\n1\n2\n3\n8\n9\n11\n")
    path = folder / "week's task.toml"
    path.write_text('points = 20\n[[fixtures]]\ndata = "data/line.csv"\nstart_rows = [1, 2]\n')
    return path


def submission(folder, name):
    """With an exercise file of its own, which would end any check that read it."""
    folder.mkdir(parents=True)
    shutil.copy(ROOT / "tests" / "submissions" / name, folder / "KMeans.java")
    (folder / "exercise.toml").write_text("not TOML")
    return folder


def write(folder, platform, exercise=None, place=ADDRESS, seed=None, **options):
    initialise(folder, job=Job(platform, place, seed), exercise_file=exercise, **options)
    return folder / CI_FILES[platform]


def bash(lines, folder, **variables):
    env = os.environ | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
    env |= {name: str(value) for name, value in variables.items()}
    command = [program("bash"), "-eo", "pipefail", "-c", "\n".join(lines)]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("language", LANGUAGES)
def test_actionlint_accepts_the_workflow(tmp_path, exercise, language):
    workflow = write(tmp_path / "out", "github", exercise, seed=5, language=language)
    linted = subprocess.run([program("actionlint"), workflow], capture_output=True, text=True)
    assert (linted.returncode, linted.stdout) == (0, "")


def cached_kit(venv):
    """Stands in for an installation. Returns the file in which it notes what pip is asked."""
    (venv / "bin").mkdir(parents=True)
    asked = venv / "asked"
    pip = f'[ "$3" = pip ] || exec "{sys.executable}" "$@"; echo "${{@:4}}" >> "{asked}"'
    (venv / "bin/python").write_text(f"#!/usr/bin/env bash\n{pip}\n")
    (venv / "bin/python").chmod(0o755)
    shutil.copytree(ROOT / "java_student/solution", venv / "lib/kmeans_kit/java_student/solution")
    return asked


@needs_unix
def test_github_job_renews_the_kit_and_uses_the_teachers_exercise(tmp_path, exercise):
    workflow = yaml.safe_load(write(tmp_path / "out", "github", exercise).read_bytes())
    install, *steps = [step["run"] for step in workflow["jobs"]["check"]["steps"] if "run" in step]
    asked = cached_kit(tmp_path / ".cache/kmeans-kit/venv")
    assert bash([install], tmp_path, HOME=tmp_path, GITHUB_PATH=tmp_path / "path").returncode == 0
    assert asked.read_text() == f"uninstall -qy kmeans-kit\ninstall git+{ADDRESS}\n"
    assert (tmp_path / "path").read_text() == f"{asked.parent}/bin\n"
    clone = submission(tmp_path / "clone", "wrong/empty-cluster-nan.java")
    job = bash(steps, clone, RUNNER_TEMP=tmp_path)
    assert job.returncode == 1, job.stderr
    assert "::error " in job.stdout


@pytest.fixture
def gitlab(tmp_path, exercise):
    job = yaml.safe_load(write(tmp_path / "out", "gitlab", exercise).read_bytes())["kmeans-kit"]
    job["before_script"] = [line for line in job["before_script"] if "apt-get" not in line]
    return job


@needs_unix
@pytest.mark.parametrize(
    ("name", "status"), [("right/helpers.java", 0), ("wrong/empty-cluster-nan.java", 1)]
)
def test_gitlab_job_uses_the_teachers_exercise(tmp_path, gitlab, worker, name, status):
    clone = submission(tmp_path / "clone", name)
    (cache,) = (clone / path for path in gitlab["cache"]["paths"])
    asked = cached_kit(cache / "venv")
    filled = worker.fill_cache()
    shutil.copytree(filled, cache / "helpers" / filled.name)
    job = bash(["git init -q", *gitlab["before_script"], *gitlab["script"]], clone, TMPDIR=tmp_path)
    assert job.returncode == status, job.stderr
    assert asked.read_text().endswith(f"install git+{ADDRESS}\n")
    assert [path.name for path in (cache / "helpers").iterdir()] == [filled.name]
    report = JUnitXml.fromfile(str(clone / gitlab["artifacts"]["reports"]["junit"]))
    assert any("own-fixtures" in case.name for suite in report for case in suite)


@needs_unix
def test_gitlab_job_runs_nothing_that_a_student_committed_into_the_cache(tmp_path, gitlab):
    clone = submission(tmp_path / "clone", "wrong/empty-cluster-nan.java")
    cached_kit(clone / ".kmeans-kit-cache/venv")
    *until_installing, _install, _prepare = gitlab["before_script"]
    assert bash(["git init -q", "git add .", *until_installing], clone).returncode == 0
    assert not (clone / ".kmeans-kit-cache").exists()


def test_all_jobs_use_the_java_that_students_are_offered(tmp_path):
    assert f'java-version: "{LONG_TERM}"' in write(tmp_path / "a", "github").read_text("utf-8")
    assert f"temurin:{LONG_TERM}-" in write(tmp_path / "b", "gitlab").read_text("utf-8")
    with zipfile.ZipFile(write(tmp_path / "c", "gradescope")) as bundle:
        assert f"openjdk-{LONG_TERM}-" in bundle.read("setup.sh").decode()


@needs_unix
def test_gradescope_marks_with_the_teachers_exercise_or_not_at_all(tmp_path, exercise):
    with zipfile.ZipFile(write(tmp_path / "out", "gradescope", exercise, seed=7)) as bundle:
        assert bundle.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert b"--seed 7 " in bundle.read("run_autograder")
        bundle.extractall(tmp_path / "source")
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit" / "bin").symlink_to(SCRIPTS)
    submission(tmp_path / "submission", "wrong/empty-cluster-nan.java")
    results = tmp_path / "results" / "results.json"

    def autograder():
        return bash(["bash source/run_autograder"], tmp_path, AUTOGRADER_ROOT=tmp_path).returncode

    assert autograder() == 0
    assert 15 <= json.loads(results.read_bytes())["score"] < 20
    (tmp_path / "source" / "exercise" / "data" / "line.csv").unlink()
    assert autograder() != 0
    assert not results.exists()


def test_each_bundle_gets_its_own_seed_and_no_starter_beside_it(tmp_path):
    seeds = set()
    for name in "ab":
        with zipfile.ZipFile(write(tmp_path / name, "gradescope")) as bundle:
            seeds.add(re.search(rb"--seed (\d+)", bundle.read("run_autograder"))[1])
        assert [path.name for path in (tmp_path / name).iterdir()] == ["autograder.zip"]
    assert len(seeds) == 2


def test_a_local_wheel_travels_in_the_bundle(tmp_path):
    wheel = tmp_path / "kmeans_kit-1-py3-none-any.whl"
    wheel.write_bytes(b"wheel")
    with zipfile.ZipFile(write(tmp_path, "gradescope", place=str(wheel))) as bundle:
        assert bundle.read(wheel.name) == b"wheel"
        assert f" ./{wheel.name}\n" in bundle.read("setup.sh").decode()


def test_the_folders_own_exercise_is_the_default(tmp_path):
    (tmp_path / "exercise.toml").write_text("points = 7")
    with zipfile.ZipFile(write(tmp_path, "gradescope")) as bundle:
        assert bundle.read("exercise/exercise.toml") == b"points = 7"


@pytest.mark.parametrize("platform", ["github", "gitlab"])
def test_hidden_data_never_enters_a_workflow(tmp_path, exercise, platform):
    exercise.write_text(exercise.read_text() + "hidden = true\n")
    with pytest.raises(KitError, match="'line' is hidden"):
        write(tmp_path / "out", platform, exercise)
    assert not (tmp_path / "out").exists()


def test_an_existing_ci_file_is_an_error(tmp_path):
    (tmp_path / ".gitlab-ci.yml").write_text("mine")
    with pytest.raises(KitError, match="never overwrites"):
        write(tmp_path, "gitlab")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
