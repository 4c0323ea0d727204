"""A whole class's work: listed once, then read one student at a time."""

import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kmeans_kit.intake import java_text
from kmeans_kit.intake.archives import refusing_damage, zip_files
from kmeans_kit.intake.files import File, file_at, is_clutter, tidy, walk
from kmeans_kit.intake.platforms import Claim, Platform, recognise
from kmeans_kit.intake.submission import gather
from kmeans_kit.records import Submission
from kmeans_kit.wording import KitError, text


class Upload(NamedTuple):
    claim: Claim
    file: File


class Student(NamedTuple):
    """One row of the class list: a person, or a Moodle group."""

    name: str
    id: str  # unique: the platform's number, else the name
    feedback_folder: str | None
    uploads: tuple[Upload, ...]


class Export(NamedTuple):
    platform: Platform
    students: list[Student]
    ignored: list[str]  # files that are nobody's


def read_export(path: Path) -> Export:
    if not path.exists():
        raise KitError(text("intake.no-such-path", path=str(path)))
    listed = list(_in_folder(path) if path.is_dir() else _in_zip(path.resolve()))
    root = tidy(path.resolve().name) if path.is_dir() else None
    platform, claims = recognise([file.path for file in listed], root)
    uploads, ignored = [], []
    for claim, file in zip(claims, listed, strict=True):
        if claim:
            uploads.append(Upload(claim, file._replace(path=claim.file)))
        elif platform != "ilias" and not file.path.endswith("/"):
            ignored.append(file.path)
    if not uploads:
        raise KitError(text("intake.no-students", path=str(path)))
    return Export(platform, _students(uploads), ignored)


def read_student(student: Student) -> Submission:
    """Of several uploads of one file, only the last counts."""
    files = []
    later: dict[tuple[str, str], list[File]] = defaultdict(list)
    for claim, file in sorted(student.uploads, key=lambda each: each.claim.order, reverse=True):
        versions = later[claim.id, claim.series] if claim.series else []
        if claim.file and not any(_replaces(each, file) for each in versions):
            files.append(file)
            versions.append(file)
    return gather(files)


def _replaces(later: File, earlier: File) -> bool:
    """Part-1.java and Part-2.java look like two versions, but declare different classes."""
    old, new = _classes(earlier), _classes(later)
    return not old or not new or bool(old & new)


def _classes(file: File) -> set[str]:
    try:
        sources = gather([file]).sources
    except KitError:  # a damaged or oversized upload is reported only if it is the one that counts
        return set()
    return {name for source in sources for name in java_text.top_level_types(source.text)}


def _students(uploads: list[Upload]) -> list[Student]:
    own: dict[tuple[str, str], list[Upload]] = defaultdict(list)
    teams: dict[str, list[Upload]] = defaultdict(list)
    for upload in uploads:
        own[upload.claim.name, upload.claim.id].append(upload)
        if upload.claim.team:
            teams[upload.claim.team].append(upload)
    users_of = Counter(number for _, number in own)
    students = []
    for (name, number), theirs in own.items():
        claim = theirs[0].claim
        id = number if users_of[number] == 1 else f"{name}_{number}"
        work = teams[claim.team] if claim.team else theirs
        students.append(Student(name, id, claim.feedback_folder, tuple(work)))
    return sorted(students, key=lambda each: (each.name.casefold(), each.name, each.id))


def _unreadable(error: OSError) -> bytes:
    """Stands in for a file's `read`, so that the trouble costs only its owner's row."""
    raise error


def _in_folder(folder: Path) -> Iterator[File]:
    """Links at the top are followed: the teacher made them."""
    for top in sorted(folder.resolve().iterdir(), key=lambda each: each.name):
        name = tidy(top.name)
        if is_clutter(name):
            continue
        try:
            if not top.is_dir():
                yield file_at(top, name)
                continue
            yield File(f"{name}/")
            for file in walk(top):
                yield file._replace(path=f"{name}/{file.path}")
        except OSError as error:
            yield File(f"{name}/unreadable.java", 0, partial(_unreadable, error))


def _in_zip(path: Path) -> Iterator[File]:
    """The zip stays open, since reading its directory for each student would take n² steps."""
    if not path.name.lower().endswith(".zip") and not zipfile.is_zipfile(path):
        raise KitError(text("intake.not-an-export", path=str(path)))
    with refusing_damage(path.name):
        files = list(zip_files(zipfile.ZipFile(path), path.name))
    for file in files:
        if is_clutter(file.path):  # its folder still shows that the student took part
            parts = file.path.split("/")
            clean = next(index for index, part in enumerate(parts) if is_clutter(part))
            if clean:
                yield File("/".join(parts[:clean]) + "/")
        elif file.path.strip("/"):
            yield file
