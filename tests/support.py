"""Small helpers for tests in every folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
KIT = [sys.executable, "-m", "kmeans_kit"]


def kit(*arguments, **options):
    """Runs the command as a user would."""
    command = [*KIT, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


def sample(name, *changes):
    """A file of tests/submissions, with pairs of old and new text replaced."""
    text = (ROOT / "tests/submissions" / name).read_text("utf-8")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def missing(reason):
    """Skips the test, except in the project's own CI, which installs everything."""
    (pytest.fail if os.environ.get("KMEANS_KIT_NO_SKIPS") else pytest.skip)(reason)


def program(name):
    return shutil.which(name) or missing(f"needs {name} on PATH")
