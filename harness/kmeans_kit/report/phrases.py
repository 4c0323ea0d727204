"""What several reports say in the same words."""

from collections.abc import Sequence

from kmeans_kit.records import Check, Frame, Mistake, Result, Source
from kmeans_kit.report.harmless import clipped, one_line, printable, said, visible
from kmeans_kit.report.numbers import amount
from kmeans_kit.wording import Language, Text, text


def title_of(mistake: Mistake, language: Language) -> str:
    return clipped(one_line(mistake.title.say(language)), 300)


def heading_of(mistake: Mistake, result: Result, language: Language) -> str:
    """The title, after its task if there are several."""
    title = title_of(mistake, language)
    tasks = {check.task for check in result.checks} | {each.task for each in result.mistakes}
    if len(tasks) == 1:
        return title
    return said(text("report.in-task", task=mistake.task, title=title), language)


def explanation_of(mistake: Mistake, language: Language) -> str:
    return _shortened(said(mistake.explanation, language))


def quote_of(mistake: Mistake) -> str:
    """Java's own message."""
    return _shortened(printable(mistake.quote).strip())


def _shortened(words: str) -> str:
    """An exception's message can be of any length."""
    lines = [clipped(line, 600) for line in words.split("\n")]
    return "\n".join(lines if len(lines) <= 8 else [*lines[:4], "...", *lines[-3:]])


def description_of(check: Check, language: Language) -> str:
    area = "judge" if check.name == "compiles" else check.task
    return said(text(f"{area}.check-{check.name}"), language)


def awaited(check: Check, result: Result, language: Language) -> str:
    """A sentence on what a blocked check waits for."""
    if not check.waits_for:
        return said(text("report.waits-to-run"), language)
    described = (description_of(c, language) for c in result.checks if c.name == check.waits_for)
    return said(text("report.waits-for", check=next(described, check.waits_for)), language)


def praise(result: Result) -> list[Text]:
    """The notes that say that something is right."""
    return [note for note in result.notes if note.key.endswith("-right")]


def remarks(result: Result) -> list[Text]:
    """All other notes."""
    return [note for note in result.notes if note not in praise(result)]


def whereabouts(mistake: Mistake, language: Language) -> str:
    place = mistake.place
    if not place:
        return ""
    if not mistake.somewhere:
        return place_of(place, language)
    line = place_of(Frame(place.file, place.line), language)
    named = f": {place.method}" if place.method else ""
    return one_line(text("report.somewhere", place=line).say(language) + named)


def place_of(frame: Frame, language: Language) -> str:
    """`file:line`, which editors and terminals turn into a link."""
    place = f"{frame.file}:{frame.line}" if frame.line > 0 else frame.file
    if frame.method:
        place = text("report.in-method", place=place, method=frame.method).say(language)
    return one_line(place)


def statement_of(mistake: Mistake, sources: Sequence[Source]) -> str:
    """The line of code at fault. Empty where only its method is known."""
    frame = mistake.place
    if not frame or mistake.somewhere:
        return ""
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
