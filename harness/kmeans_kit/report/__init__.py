"""A Result as text, JSON, a page, or what a CI system reads. docs/results.md has the formats."""

from pathlib import Path

from kmeans_kit.exercise import Exercise
from kmeans_kit.records import Result
from kmeans_kit.wording import KitError, Language, text


def render(
    result: Result, format: str, exercise: Exercise, language: Language, folder: Path
) -> str:
    """The report for standard output, without a final newline. Sources lie in `folder`."""
    match format:
        case "text":
            from kmeans_kit.report.terminal import Terminal

            return Terminal.of_stdout(language).report(result, exercise.points)
        case "json":
            from kmeans_kit.report.json_report import as_data, json_line

            return json_line(as_data(result, language))
        case "junit":
            from kmeans_kit.report.junit import as_junit

            return as_junit(result, language)
        case "github":
            from kmeans_kit.report.github import as_github

            return as_github(result, exercise.points, language, folder)
        case "gradescope":
            from kmeans_kit.report.gradescope import as_gradescope

            return as_gradescope(result, exercise.points, language)
    raise ValueError(f"unknown format: {format!r}")


def check_page_file(file: Path) -> None:
    """A page replaces only a page, and not the input in `--html KMeans.java`."""
    if file.is_file() and file.suffix.lower() not in (".html", ".htm"):
        raise KitError(text("cli.not-a-page", file=file))
