"""The feedback pages in the zip that Moodle or ILIAS takes."""

import zipfile
from collections.abc import Sequence
from pathlib import Path

from kmeans_kit.grading.folder import on_disk
from kmeans_kit.grading.records import Member

NAME = "feedback.zip"


def write_feedback_zip(members: Sequence[Member], folder: Path) -> None:
    receivers = [member for member in members if member.feedback_folder]
    if not receivers:
        return
    with zipfile.ZipFile(folder / NAME, "w") as archive:
        for member in receivers:
            # A ZipInfo has a fixed date, so the same pages make the same zip.
            entry = zipfile.ZipInfo(f"{member.feedback_folder}/feedback.html")
            entry.external_attr = 0o644 << 16
            page = on_disk(folder, f"feedback/{member.stem}.html").read_bytes()
            archive.writestr(entry, page, zipfile.ZIP_DEFLATED, compresslevel=1)
