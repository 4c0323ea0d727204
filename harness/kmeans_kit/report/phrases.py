"""What several reports say in the same words."""

from collections.abc import Sequence

from kmeans_kit.records import Check, Frame, Mistake, Result, Source
from kmeans_kit.report.plain import amount, clipped, one_line, printable, said, visible
from kmeans_kit.wording import Language, Text, text


def title_of(mistake: Mistake, language: Language) -> str:
    return clipped(one_line(mistake.title.say(language)), 300)


def explanation_of(mistake: Mistake, language: Language) -> str:
    """An exception's message can be of any length, and the hint follows it."""
    lines = [clipped(line, 600) for line in said(mistake.explanation, language).split("\n")]
    return "\n".join(lines if len(lines) <= 8 else [*lines[:4], "...", *lines[-3:]])


def description_of(check: Check, language: Language) -> str:
    area = "judge" if check.name == "compiles" else check.task
    return said(text(f"{area}.check-{check.name}"), language)


def place_of(frame: Frame, language: Language) -> str:
    """`file:line`, which editors and terminals turn into a link."""
    place = f"{frame.file}:{frame.line}" if frame.line > 0 else frame.file
    if frame.method:
        place = text("report.in-method", place=place, method=frame.method).say(language)
    return one_line(place)


def source_line(frame: Frame, sources: Sequence[Source]) -> str:
    code = next((source.text for source in sources if source.path == frame.file), "")
    lines = visible(code).split("\n")
    return one_line(lines[frame.line - 1]) if 0 < frame.line <= len(lines) else ""


def output_lines(output: str, most: int) -> list[str]:
    """The start and the end of what the code printed."""
    lines = printable(output).rstrip().expandtabs(4).splitlines()
    if len(lines) > most:
        lines = [*lines[: most // 2], "...", *lines[len(lines) - (most - 1) // 2 :]]
    return [clipped(line, 200) for line in lines]


def review_of(result: Result, language: Language) -> str:
    return said(result.review_reason, language) if result.review_reason else ""


def tally(result: Result) -> Text:
    judged = [check.status for check in result.checks if check.status != "not-judged"]
    return text("report.tally", passed=judged.count("passed"), judged=len(judged))


def earned(score: float, points: float) -> float:
    """To two decimals, but never rounded up to full marks."""
    rounded = round(score * points, 2)
    return points if score == 1 else max(0, min(rounded, round(points - 0.01, 2)))


def mark(key: str, score: float, points: float, language: Language) -> Text:
    got = amount(earned(score, points), language)
    return text(key, earned=got, possible=amount(points, language))
