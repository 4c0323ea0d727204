"""Checks a submission again whenever one of its sources is saved."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import watchfiles

from kmeans_kit.checking import check_submission
from kmeans_kit.exercise import Exercise
from kmeans_kit.intake import folder_of, read_submission
from kmeans_kit.intake.files import is_source
from kmeans_kit.jvm import Worker
from kmeans_kit.records import Result, Submission, needs_review
from kmeans_kit.wording import KitError, Text, text

QUIET_MS = 3  # a save counts as finished after this long without a change
GRACE_SECONDS = 0.5  # for a file that an editor has emptied or moved away, to come back
POLL_SECONDS = 1  # network drives and replaced folders send no events


class _Saved(NamedTuple):
    submission: Submission
    times: dict[str, int]  # of the sources, so that saving the same text counts too
    problem: Text | None = None

    def same_as(self, other: "_Saved") -> bool:
        return self.submission.sources == other.submission.sources and self[1:] == other[1:]

    def with_code(self) -> set[str]:
        return {source.path for source in self.submission.sources if source.text}


def watch(
    path: Path, exercise: Exercise, worker: Worker, seed: int = 0, with_replay: bool = True
) -> Iterator[Result]:
    """A result at once, then one for each save. What cannot be read meanwhile needs review."""
    read_submission(path)  # a wrong path is an error now, and something to wait out later
    shown = None
    for _ in _moments_to_look(path):
        saved = _settled(path, shown)
        if shown and saved.same_as(shown):
            continue
        shown = saved
        if saved.problem:
            yield needs_review(saved.problem)
        else:
            yield check_submission(
                saved.submission, exercise, worker, seed, with_replay=with_replay
            )


def _moments_to_look(path: Path) -> Iterator[None]:
    """The first comes as soon as the watcher is listening, so that no save is missed."""
    due = 0.0
    for changes in watchfiles.watch(
        folder_of(path),  # a file that is replaced would lose its watch
        watch_filter=lambda _, name: is_source(name),
        debounce=200,
        step=QUIET_MS,
        rust_timeout=7 * QUIET_MS,
        yield_on_timeout=True,
        recursive=path.is_dir(),
        ignore_permission_denied=True,
    ):
        if changes or time.monotonic() >= due:
            yield
            due = time.monotonic() + POLL_SECONDS


def _settled(path: Path, before: _Saved | None) -> _Saved:
    deadline = time.monotonic() + GRACE_SECONDS
    saved = _read(path)
    while before and before.with_code() - saved.with_code() and time.monotonic() < deadline:
        time.sleep(2 * QUIET_MS / 1000)
        saved = _read(path)
    return saved


def _read(path: Path) -> _Saved:
    try:
        submission = read_submission(path)
    except KitError as error:
        return _Saved(Submission(()), {}, error.reason)
    except OSError as error:
        return _Saved(Submission(()), {}, text("cli.os-error", error=str(error)))
    folder = folder_of(path)
    times = {}
    for source in submission.sources:
        with suppress(OSError):  # it lies in an archive, or has just gone
            times[source.path] = (folder / source.path).stat().st_mtime_ns
    return _Saved(submission, times)
