"""Tells from the names in an export which platform wrote it, and whose each file is."""

import re
from collections.abc import Sequence
from math import log1p
from statistics import median
from typing import Literal, NamedTuple

from kmeans_kit.intake import hand_ins, online_text
from kmeans_kit.intake.files import ARCHIVE_ENDINGS, SOURCE_ENDINGS, is_archive, is_source
from kmeans_kit.wording import KitError, text

Platform = Literal["moodle", "ilias", "canvas", "teams", "serve", "folder"]

MOODLE = re.compile(
    r"(?P<name>[^/]*?)(?:_(?P<id>\d*))?_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.*)", re.DOTALL
)
ILIAS = re.compile(
    r"(?P<above>(?:[^/]+/)+?)(?P<team>Team \d+/)?"
    r"(?P<folder>(?P<name>[^/_]*_[^/_]*_[^/]+)_(?P<id>\d+))/(?P<file>.*)",
    re.DOTALL,
)
ILIAS_FILE = re.compile(  # an unknown word for "late" leaves both uploads to be judged
    r"(?P<late>[^/]*\b(?:late|versp|tard|retard|ritardo|laat)[^/]*? - )?"
    r"(?P<stem>.*?)(?: \((?P<number>\d+)\))?(?P<ending>(?:\.[^./]*)?)",
    re.IGNORECASE | re.DOTALL,
)
CANVAS_UPLOAD = r"_(?:(?P<number>\d+)_(?P<file>[^/]+)|(?P<entry>text|link)\.html)"
CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon_(?P<id>[^_/]+))" + CANVAS_UPLOAD)
CANVAS = re.compile(r"(?P<name>[^/]*?)(?P<late>_LATE)?_(?P<id>\d+)" + CANVAS_UPLOAD)
CANVAS_NUMBERED_GROUP = re.compile(
    r"(?P<name>[^/]*?_\d+)(?P<late>_LATE)?_(?P<id>\d+)" + CANVAS_UPLOAD
)
MOST_GROUPS = 99
TEAMS = re.compile(
    r"(?P<above>(?:[^/]+/)*?)(?:Working files/.*|Submitted files/(?P<name>[^/]+)/"
    r"(?P<assignment>[^/]+)/(?:Version (?P<version>\d+)/)?(?P<file>.*))",
    re.IGNORECASE | re.DOTALL,
)
TEACHERS_ENDINGS = (".csv", ".html", ".json", ".md", ".ods", ".toml", ".txt", ".xls", ".xlsx")


class Claim(NamedTuple):
    """Whose a file is."""

    name: str
    id: str
    file: str  # its path within the submission
    feedback_folder: str | None = None  # in the platform's feedback zip
    team: str | None = None
    series: str | None = None  # shared by all uploads of one file, if they can be ordered
    order: tuple[int, ...] = ()
    version: int = 0  # of the whole submission; only the highest counts
    late: bool = False


def recognise(
    paths: Sequence[str], root: str | None, assignment: str | None = None
) -> tuple[Platform, list[Claim | None]]:
    """A claim for each path, or None if it is nobody's. Folders' paths end in a slash.

    `root` names the folder that holds the paths, unless they are in a zip. `assignment` is a part
    of its title, for an export that holds several.
    """
    if last := hand_ins.last_versions(paths):
        return "serve", [_hand_in(path) for path in last]
    if claims := _teams_library(paths, root, assignment):
        return "teams", claims
    if claims := _ilias_export(paths, root):
        return "ilias", claims
    wrappers = _wrappers(paths)
    for wrapper in wrappers:
        inside = [path[len(wrapper) :] if path.startswith(wrapper) else "" for path in paths]
        if any(claims := [_moodle(path) for path in inside]):
            return "moodle", _with_latecomers(claims, inside)
        if _is_canvas(claims := _canvas_export(inside), inside):
            return "canvas", _with_latecomers(claims, inside)
    wrapper = wrappers[-1] if _holds_a_class(wrappers[-1], paths) else ""
    return "folder", [
        _plain(path[len(wrapper) :]) if path.startswith(wrapper) else None for path in paths
    ]


def chosen_title(titles: Sequence[str], wanted: str | None) -> str | None:
    """The assignment that is named, or the only one, or the only one with "means" in its title."""
    part = (wanted or ("means" if len(titles) > 1 else "")).casefold()
    found = [title for title in titles if part == title.casefold()]
    found = found or [title for title in titles if part in title.casefold()]
    return found[0] if len(found) == 1 else None


def _wrappers(paths: Sequence[str]) -> list[str]:
    """The root, then each folder that holds everything."""
    found = [""]
    while True:
        tops = _tops(found[-1], paths)
        if len(tops) != 1 or not (top := tops.pop()).endswith("/"):
            return found
        found.append(found[-1] + top)


def _tops(folder: str, paths: Sequence[str]) -> set[str]:
    inside = (path[len(folder) :] for path in paths if path.startswith(folder))
    return {"".join(path.partition("/")[:2]) for path in inside if _plain(path)}


def _holds_a_class(folder: str, paths: Sequence[str]) -> bool:
    """As opposed to the project of a class's only student."""
    tops = _tops(folder, paths)
    is_project = "src/" in tops or "src" in folder.split("/") or any(map(is_source, tops))
    return len(tops) > 1 and not is_project


def _plain(path: str) -> Claim | None:
    top, slash, below = path.partition("/")
    if slash:
        return Claim(top, top, below)
    if not top or (top.lower().endswith(TEACHERS_ENDINGS) and not is_source(top)):
        return None
    known = [each for each in (*SOURCE_ENDINGS, *ARCHIVE_ENDINGS) if top.lower().endswith(each)]
    name = top[: -len(known[0])] if known else top.rpartition(".")[0] or top
    return Claim(name, name, top)


def _hand_in(path: str) -> Claim | None:
    if not (claim := _plain(path)):
        return None
    name = hand_ins.pupils_name(claim.name)
    return claim._replace(name=name, id=name)


def _with_latecomers(claims: Sequence[Claim | None], paths: Sequence[str]) -> list[Claim | None]:
    """Teachers add work that came by email to the unpacked export."""
    return [claim or _plain(path) for claim, path in zip(claims, paths, strict=True)]


def _moodle(path: str) -> Claim | None:
    if not (found := MOODLE.fullmatch(path)):
        return None
    name, number = found["name"].replace("_", " "), found["id"]
    if not number:  # the default group, which can get no feedback files
        return Claim(name, name, found["file"])
    return Claim(name, number, found["file"], f"{name}_{number}_assignsubmission_file_")


def _teams_library(
    paths: Sequence[str], root: str | None, assignment: str | None
) -> list[Claim | None]:
    found = [TEAMS.fullmatch(f"{root}/{path}" if root else path) for path in paths]
    titles = sorted({each["assignment"] for each in found if each and each["name"]})
    code = [
        each for each, path in zip(found, paths, strict=True) if is_source(path) or is_archive(path)
    ]
    if not titles or not all(code) or len({each["above"] for each in found if each}) > 1:
        return []  # at most, a student has such a folder
    if not (title := chosen_title(titles, assignment)):
        raise KitError(text("intake.which-assignment", titles="; ".join(titles)))
    return [
        Claim(each["name"], each["name"], each["file"], version=int(each["version"] or 0))
        if each and each["assignment"] == title
        else None
        for each in found
    ]


def _canvas_export(paths: Sequence[str]) -> list[Claim | None]:
    """A name with three numbers in a row can be read in two ways.

    `team_1_101_9001_A.java` is upload 9001 of user 101, in the group team_1, and
    `smith_41_9002_1_A.java` is upload 9002 of user 41, who called the file 1_A.java.
    """
    readings = [
        (_canvas(CANVAS_ANONYMOUS.fullmatch(path) or CANVAS.fullmatch(path)), _as_group(path))
        for path in paths
    ]
    sure = [first.order[0] for first, other in readings if first and first.order and not other]
    usual = median(sure) if sure else None
    return [
        other if first and other and _is_group(first, other, usual) else first
        for first, other in readings
    ]


def _as_group(path: str) -> Claim | None:
    found = None if CANVAS_ANONYMOUS.fullmatch(path) else CANVAS_NUMBERED_GROUP.fullmatch(path)
    plain = CANVAS.fullmatch(path)
    return _canvas(found) if found and plain and found.end("name") == plain.end("id") else None


def _is_group(person: Claim, group: Claim, usual_upload: float | None) -> bool:
    """One assignment's uploads have similar numbers. Failing that, a group's number is small."""
    if usual_upload and group.order:
        as_person, as_group = (
            abs(log1p(c.order[0]) - log1p(usual_upload)) for c in (person, group)
        )
        return as_group < as_person
    numbers = [int(person.id), int(group.id), *group.order]
    return numbers[0] <= MOST_GROUPS and numbers == sorted(numbers)


def _canvas(found: re.Match[str] | None) -> Claim | None:
    if not found:
        return None
    claim = Claim(found["name"] or found["id"], found["id"], "link.html", late=bool(found["late"]))
    if found["entry"]:
        return claim._replace(file=online_text.PAGE) if found["entry"] == "text" else claim
    series = re.sub(r"-\d+(?=\.[^.]*$)", "", found["file"])
    file = _readable(found["file"], series)
    return claim._replace(file=file, series=series, order=(int(found["number"]),))


def _is_canvas(claims: Sequence[Claim | None], paths: Sequence[str]) -> bool:
    """Names such as smith_2025_03_kmeans.zip fit its pattern too, but share their number."""
    people = {(claim.name, claim.id) for claim in claims if claim}
    others = _tops("", [path for claim, path in zip(claims, paths, strict=True) if not claim])
    return len(people) > len(others) and len({number for _, number in people}) == len(people)


def _ilias_export(paths: Sequence[str], root: str | None) -> list[Claim | None]:
    found = {path: ILIAS.fullmatch(path) for path in paths if "Feedback_files/" not in path}
    above = {each["above"] for each in found.values() if each}
    if len(above) != 1:
        return []
    folder = above.pop()
    title = [root, *folder.split("/")][-3]  # Title/Abgaben/
    if title is None:
        return []
    claims: dict[str, Claim | None] = {}
    for path, each in found.items():
        if each:
            claims[path] = _ilias(each, title)
        elif path.startswith(folder) and not path.endswith("/"):  # a latecomer
            claims[path] = _plain(path[len(folder) :])
        elif is_source(path) or is_archive(path):
            return []  # one student's own folder happens to be named like that
    return [claims.get(path) for path in paths]


def _ilias(found: re.Match[str], title: str) -> Claim:
    parts = ILIAS_FILE.fullmatch(found["file"])
    assert parts  # the pattern fits any text
    series = parts["stem"] + parts["ending"]
    return Claim(
        name=found["name"].replace("_", " "),
        id=found["id"],
        file=_readable(found["file"], series),
        feedback_folder=f"multi_feedback_{title}/{found['folder']}",
        team=found["team"],
        series=series,
        order=(bool(parts["late"]), int(parts["number"] or 1)),
        late=bool(parts["late"]),
    )


def _readable(file: str, series: str) -> str:
    """Numbering splits a double ending, as in project.tar-1.gz."""
    return file if is_source(file) or is_archive(file) else series
