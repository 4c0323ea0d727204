import os
from importlib.util import find_spec

import pytest
from hypothesis import settings

from kmeans_kit.checking import check_submission
from kmeans_kit.exercise import Exercise
from kmeans_kit.jvm import Worker
from kmeans_kit.records import Source, Submission
from support import missing, program

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")

for name in ("LC_ALL", "LC_MESSAGES"):
    os.environ.pop(name, None)
os.environ["LANG"] = "C.UTF-8"

ONLY_IN_DEV = {"playwright", "scipy", "sklearn"}


class Module(pytest.Module):
    """Skips a file of tests that imports one of the large tools, where that is not installed."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            if (name := getattr(error.__cause__, "name", None)) in ONLY_IN_DEV:
                missing(f"needs {name}, from the dependency group dev")
            raise


def pytest_pycollect_makemodule(module_path, parent):
    return Module.from_parent(parent, path=module_path)


@pytest.fixture(scope="session")
def worker():
    """One warm JVM for all tests that leave it in order."""
    with Worker() as shared:
        yield shared


@pytest.fixture
def check(worker):
    """Checks one text, or texts by path."""

    def run(files, exercise=None, seed=0, **settings):
        files = {"Solution.java": files} if isinstance(files, str) else files
        submission = Submission(tuple(Source(*each) for each in files.items()))
        return check_submission(submission, exercise or Exercise(**settings), worker, seed)

    return run


@pytest.fixture(scope="module")
def browser():
    if not find_spec("playwright"):
        missing("needs playwright, from the dependency group dev")
    from playwright.sync_api import sync_playwright

    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
