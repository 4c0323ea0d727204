"""The Java and the task sheets that a student gets, in one language."""

import io
import re
import zipfile
from pathlib import Path

from kmeans_kit.wording import LANGUAGES, Language

SHEET_NAMES: dict[Language, str] = {"en": "TASK", "de": "AUFGABE"}
MARKED_COMMENT = re.compile(rf"^( *(?://|#)) ({'|'.join(LANGUAGES)}):(.*\n)", re.MULTILINE)


def handout_folder(task: str, solution: bool) -> Path:
    package = Path(__file__).parent.parent
    root = package / "java_student"
    if not root.is_dir():  # a checkout, not a wheel
        root = package.parent.parent / "java_student"
    own = root if task == "kmeans" else root / "more" / task
    return own / ("solution" if solution else "starter")


def handout_files(task: str, solution: bool, language: Language) -> dict[str, str]:
    """Texts by file name. A solution replaces the starter's files of the same name."""
    starter = handout_folder(task, solution=False)
    sheet = SHEET_NAMES[language] + ("" if task == "kmeans" else f"-{task}")
    files = {f"{sheet}.md": (starter / f"TASK.{language}.md").read_text("utf-8")}
    for folder in (starter, handout_folder(task, solution)):
        for path in sorted(folder.glob("*.java")):
            files[path.name] = in_language(path.read_text("utf-8"), language)
    return files


def in_language(source: str, language: Language) -> str:
    """Keeps the comment lines marked `en:` or those marked `de:`, without the mark."""
    return MARKED_COMMENT.sub(lambda line: line[1] + line[3] if line[2] == language else "", source)


def as_zip(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, also when written on Windows, or the mode is ignored
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
