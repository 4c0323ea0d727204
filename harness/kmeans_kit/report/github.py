"""The text report for a GitHub Actions log, and an annotation for each mistake."""

import os
from pathlib import Path

from kmeans_kit.records import Mistake, Result
from kmeans_kit.report.harmless import one_line, said
from kmeans_kit.report.phrases import heading_of, review_of
from kmeans_kit.report.terminal import Terminal
from kmeans_kit.wording import Language, text

MOST_ANNOTATIONS = 10  # GitHub shows no more for one step
_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def as_github(result: Result, points: float, language: Language, folder: Path) -> str:
    screen = Terminal.of_stdout(language)._replace(colour=False)
    annotations = []
    if result.verdict == "needs-review":
        title = said(text("report.needs-review"), language)
        annotations.append(_error(review_of(result, language), title=title))
    for mistake in result.mistakes:
        details = screen.findings([mistake], result)
        title = heading_of(mistake, result, language)
        annotations.append(_error(details, **_place(mistake, folder), title=title))
    return "\n".join([screen.report(result, points), *annotations[:MOST_ANNOTATIONS]])


def _place(mistake: Mistake, folder: Path) -> dict[str, str]:
    """GitHub wants paths from the repository's root, wherever the step runs."""
    if not mistake.place:
        return {}
    root = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    file = folder.resolve() / mistake.place.file
    file = file.relative_to(root) if file.is_relative_to(root) else file
    return {"file": one_line(file.as_posix()), "line": str(max(mistake.place.line, 1))}


def _error(message: str, **properties: str) -> str:
    listed = ",".join(f"{name}={value.translate(_PROPERTY)}" for name, value in properties.items())
    return f"::error {listed}::{message.translate(_MESSAGE)}"
