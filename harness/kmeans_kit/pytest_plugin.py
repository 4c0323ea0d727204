"""`pytest --kmeans DIR` shows one test for each check.

pytest loads this file on every run, so it imports the rest of the kit only when asked to check.
"""

from __future__ import annotations

import gc
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from kmeans_kit.jvm import Worker
    from kmeans_kit.report.as_tests import ReportedTest


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("kmeans-kit").addoption
    add("--kmeans", action="append", type=Path, metavar="DIR", help="check this Java submission")
    add("--kmeans-exercise", type=Path, metavar="FILE", help="the exercise.toml to use")
    add("--kmeans-seed", type=int, default=0, metavar="N", help="seed of the generated test data")
    add("--kmeans-lang", choices=("en", "de"), help="language of the findings")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: pytest.Config) -> None:
    if config.option.kmeans:
        if config.option.kmeans_seed < 0:
            raise pytest.UsageError("--kmeans-seed must be a whole number of at least 0")
        config.pluginmanager.register(_AddsSubmissions(_early_worker(config)))
        if config.args_source is not pytest.Config.ArgsSource.ARGS:
            from kmeans_kit.tuning import tune_python

            config.args = []  # Python tests run beside the checks only if they are named
            tune_python()
            config.add_cleanup(gc.freeze)  # pytest would search all of numpy for garbage


def _early_worker(config: pytest.Config) -> Worker | None:
    """Its JVM starts while pytest does."""
    from kmeans_kit.jvm import Worker
    from kmeans_kit.wording import KitError

    with suppress(KitError, OSError):  # each check then tries for itself, and reports the cause
        worker = Worker()
        config.add_cleanup(worker.close)
        return worker
    return None


class _AddsSubmissions:
    def __init__(self, worker: Worker | None) -> None:
        self.worker = worker

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if isinstance(collector, pytest.Session):
            here = collector.config.invocation_params.dir
            for path in dict.fromkeys(collector.config.option.kmeans):
                name = path.as_posix() if path.name else here.name
                node = SubmissionCollector.from_parent(
                    collector, name=name, nodeid=name, path=here / path
                )
                node.worker = self.worker
                report.result.append(node)
        return report


class SubmissionCollector(pytest.Collector):
    """Checks while pytest collects, since which checks apply is known only then."""

    worker: Worker | None = None

    def collect(self) -> Iterator[CheckItem]:
        from msgspec.structs import replace

        from kmeans_kit.api import check, exercise_for
        from kmeans_kit.report.as_tests import as_tests
        from kmeans_kit.wording import KitError, locale_language

        option = self.config.option
        language = option.kmeans_lang
        try:
            exercise = exercise_for(self.path, option.kmeans_exercise)
            language = exercise.language_to_use(language)
            exercise = replace(exercise, language=language)  # for the draft of an adapter
            result = check(
                self.path, exercise=exercise, seed=option.kmeans_seed, worker=self.worker
            )
        except KitError as error:
            raise self.CollectError(error.reason.say(language or locale_language())) from None
        except OSError as error:
            raise self.CollectError(str(error)) from None
        for case in as_tests(result, language):
            yield CheckItem.from_parent(self, name=case.name, case=case)


class CheckItem(pytest.Item):
    def __init__(self, *, case: ReportedTest, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.case = case
        if case.status == "not-judged":
            self.add_marker(pytest.mark.skip(reason=case.description))

    def runtest(self) -> None:
        if self.case.status != "passed":
            pytest.fail(self.case.details, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
