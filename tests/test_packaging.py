"""The kit works when it is installed away from the checkout."""

import shutil
import subprocess
import sys

import pytest

from support import ROOT, program

NEWEST_PYTHON = "3.15"
PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]


def run(*command, cwd):
    done = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(params=["wheel", "git"])
def source(request, tmp_path):
    if request.param == "wheel":
        run(program("uv"), "build", "--out-dir", tmp_path, cwd=ROOT)  # by way of the sdist
        return next(tmp_path.glob("*.whl"))
    git, copy = program("git"), tmp_path / "repository"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "test"]):
        run(git, *step, cwd=copy)
    return f"git+{copy.as_uri()}"


def test_an_install_hands_out_a_solution_that_passes(source, tmp_path):
    uv, home = program("uv"), tmp_path / "Jürgens Ordner"
    home.mkdir()
    run(uv, "venv", "--python", sys.executable, "env", cwd=home)
    run(uv, "pip", "install", "--python", "env", source, cwd=home)
    command = home / "env" / ("Scripts" if sys.platform == "win32" else "bin") / "kmeans-kit"
    run(command, "init", "Übung 1", "--solution", "--tasks", "all", cwd=home)
    assert '"verdict": "passed"' in run(command, "check", "Übung 1", "--format", "json", cwd=home)


@pytest.mark.parametrize("python", ["3.11", NEWEST_PYTHON])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_no_dependency_needs_a_compiler(python, platform):
    target = ["--python-version", python, "--python-platform", platform]
    command = [program("uv"), "pip", "compile", "pyproject.toml", "--only-binary", ":all:", *target]
    wheels_only = run(*command, "--no-header", cwd=ROOT)
    assert "jpype1==" in wheels_only
    # pip would take a newer release that has no wheel, and build it.
    assert wheels_only == run(*command[:4], *target, "--no-header", cwd=ROOT)
