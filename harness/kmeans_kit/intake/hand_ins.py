"""How the hand-ins of `serve` lie: a folder for each pupil, and in it one for each version.

hand-ins/Ada Berg/hand-in-001_2027-01-04_10-15-00/KMeans.java
hand-ins/Ada Berg/hand-in-002_2027-01-04_10-42-30/project.zip     the last one counts
"""

import re
from collections.abc import Sequence
from datetime import datetime
from urllib.parse import unquote

from kmeans_kit.intake.files import is_clutter

FOLDER = "hand-ins"
VERSION = re.compile(r"hand-in-(\d{3})_(\d{4}-\d\d-\d\d)_(\d\d)-(\d\d)-(\d\d)")
IN_VERSION = re.compile(
    rf"(?P<above>(?:(?:[^/]+/)?{FOLDER}/)?)(?P<pupil>[^/]+)/(?P<version>{VERSION.pattern})/"
)


def version_folder(number: int, time: datetime) -> str:
    return f"hand-in-{number:03}_{time:%Y-%m-%d_%H-%M-%S}"


def pupils_folder(name: str) -> str:
    """The name, with `%2F` and the like for what a folder's name cannot hold."""
    from pathvalidate import is_valid_filename

    escaped = re.sub(r'[<>:"/\\|?*%]|\.$', _escape, name)
    if is_clutter(escaped) or not is_valid_filename(escaped):  # such as .x, venv or CON
        return re.sub("^.", _escape, escaped)
    return escaped


def pupils_name(folder: str) -> str:
    return unquote(folder)


def last_versions(paths: Sequence[str]) -> list[str] | None:
    """The paths as if each pupil's folder held only the last version, or None for another layout.

    An earlier version's path shrinks to the pupil's folder, and one outside the hand-ins to "".
    """
    found = {path: each for path in paths if (each := IN_VERSION.match(path))}
    if len({each["above"] for each in found.values()}) != 1:
        return None
    above = next(iter(found.values()))["above"]
    last = dict(sorted((each["pupil"], each["version"]) for each in found.values()))
    inside = [path[len(above) :] if path.startswith(above) else "" for path in paths]
    if len({path.partition("/")[0] for path in inside if "/" in path}) > 2 * len(last):
        return None  # somebody in another export has copied such a folder
    for index, path in enumerate(paths):
        if each := found.get(path):
            counts = each["version"] == last[each["pupil"]]
            inside[index] = f"{each['pupil']}/{path[each.end() :] if counts else ''}"
    return inside


def _escape(found: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in found[0].encode())
