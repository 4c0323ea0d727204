"""A whole class's work: listed once, then read one student at a time."""

import unicodedata
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kmeans_kit.intake import java_text, online_text
from kmeans_kit.intake.archives import refusing_damage, zip_files
from kmeans_kit.intake.files import File, file_at, is_clutter, tidy, walk
from kmeans_kit.intake.platforms import Claim, Platform, recognise
from kmeans_kit.intake.submission import gather
from kmeans_kit.intake.workspaces import may_be_workspace, pupil_of, workspace_files
from kmeans_kit.records import Submission
from kmeans_kit.wording import KitError, text

WITHOUT_STROKES = str.maketrans(
    {"æ": "ae", "đ": "d", "ð": "d", "ı": "i", "ł": "l", "ø": "o", "œ": "oe", "þ": "th"}
)


class Upload(NamedTuple):
    claim: Claim
    file: File


class Student(NamedTuple):
    """One row of the class list: a person, or a Moodle group."""

    name: str
    id: str  # unique: the platform's number, else the name
    feedback_folder: str | None
    uploads: tuple[Upload, ...]

    @property
    def late(self) -> bool:
        return any(upload.claim.late for upload in self.uploads)


class Export(NamedTuple):
    platform: Platform
    students: list[Student]
    ignored: list[str]  # files that are nobody's

    @property
    def has_teams(self) -> bool:
        """ILIAS gives no folder to a member who uploaded nothing, and its table names no teams."""
        return any(upload.claim.team for student in self.students for upload in student.uploads)


def read_export(path: Path, assignment: str | None = None) -> Export:
    if not path.exists():
        raise KitError(text("intake.no-such-path", path=str(path)))
    listed = list(_in_folder(path) if path.is_dir() else _in_zip(path.resolve()))
    root = tidy(path.resolve().name) if path.is_dir() else None
    platform, claims = recognise([file.path for file in listed], root, assignment)
    if platform == "folder":
        claims = _with_workspaces(claims, listed)
    uploads, ignored = [], []
    for claim, file in zip(claims, listed, strict=True):
        if claim:
            uploads.append(Upload(claim, file._replace(path=claim.file)))
        elif platform not in ("ilias", "teams") and not file.path.endswith("/"):
            ignored.append(file.path)
    if not uploads:
        raise KitError(text("intake.no-students", path=str(path)))
    return Export(platform, _students(uploads), ignored)


def alphabetical(name: str) -> tuple[str, str]:
    """A sorting key that files Öhler under O, as a German dictionary does."""
    return without_accents(name), name


def without_accents(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(WITHOUT_STROKES)
    return "".join(each for each in letters if not unicodedata.combining(each))


def _with_workspaces(claims: list[Claim | None], listed: list[File]) -> list[Claim | None]:
    """Only its content tells an Online-IDE export from a teacher's JSON file."""
    one_folder = len({claim.id for claim in claims if claim}) == 1  # perhaps around the class
    loose = {
        file.path: Claim(*pupil_of(file.path), file.path.rpartition("/")[2])
        for claim, file in zip(claims, listed, strict=True)
        if (claim is None or one_folder) and _is_workspace(file)
    }
    inside = [
        each for each, file in zip(claims, listed, strict=True) if each and file.path in loose
    ]
    if len(inside) == 1:  # a class of one, who has a folder
        return claims
    return [
        loose.get(file.path, None if inside else claim)
        for claim, file in zip(claims, listed, strict=True)
    ]


def _is_workspace(file: File) -> bool:
    try:
        return bool(file.read and may_be_workspace(file) and workspace_files("", file.read()))
    except (KitError, OSError):  # it is listed as nobody's, and the class goes on
        return False


def files_of(student: Student) -> list[File]:
    """Of several uploads of one file, or versions of a submission, only the last counts."""
    uploads = [each for each in student.uploads if each.claim.file]
    newest = max((each.claim.version for each in uploads), default=0)
    files = []
    later: dict[tuple[str, str], list[File]] = defaultdict(list)
    for claim, file in sorted(uploads, key=lambda each: each.claim.order, reverse=True):
        versions = later[claim.id, claim.series] if claim.series else []
        if claim.version == newest and not any(_replaces(each, file) for each in versions):
            files.append(online_text.as_text(file))
            versions.append(file)
    return files


def read_student(student: Student) -> Submission:
    """Beside uploaded sources, code in the text box is a remark on them."""
    files = files_of(student)
    uploaded = gather(files)
    pasted = [] if uploaded.sources else list(filter(None, map(online_text.source_in, files)))
    return gather([*files, *pasted]) if pasted else uploaded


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
    return sorted(students, key=lambda each: (alphabetical(each.name), each.id))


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
