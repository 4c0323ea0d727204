"""Opens a marks folder that has no class.json, as version 0.1.0 wrote it, from its other files."""

import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Literal

import msgspec
from msgspec import Struct

from kmeans_kit.exercise import Exercise
from kmeans_kit.grading import feedback_zip, folder
from kmeans_kit.grading.gradebooks import WORKSHEET, open_gradebook
from kmeans_kit.grading.records import (
    ClassRow,
    Decision,
    MarkedClass,
    Member,
    Override,
    Seed,
    Work,
    WrittenMark,
)
from kmeans_kit.grading.store import Store, digest
from kmeans_kit.intake.platforms import Platform
from kmeans_kit.judge.task import COMPILES
from kmeans_kit.records import Check, Source, Submission, Verdict
from kmeans_kit.wording import KitError, Language, text

WEIGHTS = {  # the defaults of 0.1.0
    "assignment": 4,
    "update": 4,
    "stopping": 3,
    "dimensions": 1,
    "limit": 1,
    "reporting": 1,
    "empty-cluster": 2,
    "ties-and-duplicates": 1,
    "large-values": 1,
    "points-intact": 1,
    "fresh-state": 1,
}
# The note by which a result shows that the exercise had an adapter.
ADAPTER_NOTES = {"Called through the course's adapter.", "Aufruf über den Adapter des Kurses."}


class _Submission(Struct):
    student: str
    id: str
    feedback: str
    verdict: Verdict
    score: float | None
    checks: list[Check]
    notes: list[str]
    review_reason: str | None
    override: Override | None
    outdated_override: Override | None = None

    @property
    def stem(self) -> str:
        return PurePosixPath(self.feedback).stem


class _Results(Struct):
    schema: Literal[1]
    seed: Seed
    max_points: float
    submissions: list[_Submission]


def read_old_folder(out: Path) -> MarkedClass | None:
    try:
        results = msgspec.json.decode((out / folder.RESULTS).read_bytes(), type=_Results)
    except FileNotFoundError:
        return None
    except msgspec.DecodeError:
        raise KitError(text("grade.bad-results", file=str(out / folder.RESULTS))) from None
    everyone, places = results.submissions, _feedback_folders(out)
    sources = _sources_by_stem(out)
    members = tuple(
        _member(each, results.max_points, places.get(each.id), sources.get(each.stem, {}), out)
        for each in everyone
    )
    rows = tuple(
        ClassRow(each.student, each.id, each.stem, each.verdict, each.score, override=each.override)
        for each in everyone
    )
    platform: Platform = "folder"
    if places:
        platform = "ilias" if "/" in next(iter(places.values())) else "moodle"
    return MarkedClass(
        results.seed,
        Exercise(points=results.max_points),
        language=_language(out),
        platform=platform,
        members=members,
        rows=rows,
        entered=_entered(out, members, rows),
        exercise_is="lost" if _had_exercise_file(results) else "unknown",
    )


def _member(
    old: _Submission, total: float, place: str | None, sources: dict[str, str], out: Path
) -> Member:
    """`sources` are the digests of the student's files as the kit wrote them, by path."""
    files = {name: folder.on_disk(out, name) for name in sources}
    if any(folder.digest_of(files[name]) != sources[name] for name in sources):
        work = ""  # the teacher has deleted or annotated them, so they cannot be judged again
    elif sources:
        found = tuple(
            Source(PurePosixPath(name).name, file.read_bytes().decode("utf-8", "replace"))
            for name, file in sorted(files.items())
        )
        work = Store(out).put_work(Work(Submission(found)))
    elif old.checks:
        work = ""
    else:
        work = Store(out).put_work(Work(refusal=old.review_reason or ""))
    digests = tuple(sorted(sources.values()))
    fingerprint = digest(" ".join(digests).encode())
    decision = None
    if override := old.override or old.outdated_override:
        decision = Decision(override, fingerprint if old.override else "", total)
    return Member(
        old.student,
        old.id,
        old.stem,
        place,
        work,
        fingerprint,
        decision=decision,
        judged_digests=digests,
    )


def _sources_by_stem(out: Path) -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = {}
    for name, written in (folder.last_written(out) or folder.digests(out, "sources")).items():
        match name.split("/"):
            case ["sources", stem, _]:
                found.setdefault(stem, {})[name] = written
    return found


def _feedback_folders(out: Path) -> dict[str, str]:
    """By student id, which is the last number in the folder's name."""
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(out / feedback_zip.NAME) as archive:
        places = [name.rpartition("/")[0] for name in archive.namelist()]
        return {
            place.removesuffix("_assignsubmission_file_").rpartition("_")[2]: place
            for place in places
        }
    return {}


def _entered(
    out: Path, members: Sequence[Member], rows: Sequence[ClassRow]
) -> dict[str, list[WrittenMark]]:
    with suppress(KitError):
        return open_gradebook(out / WORKSHEET, members, "folder", None).entries_of(rows)
    return {}


def _language(out: Path) -> Language | None:
    with suppress(OSError):
        return "de" if b'<html lang="de">' in (out / "index.html").read_bytes() else "en"
    return None


def _had_exercise_file(results: _Results) -> bool:
    checks = [check for each in results.submissions for check in each.checks]
    return (
        results.max_points != 100
        or any(
            check.weight != WEIGHTS.get(check.name) for check in checks if check.name != COMPILES
        )
        or any(ADAPTER_NOTES.intersection(each.notes) for each in results.submissions)
    )
