"""Self-contained pages: a student's feedback, and a run to step through."""

from collections.abc import Sequence
from typing import Any

from kmeans_kit.records import Check, Mistake, Replay, Result
from kmeans_kit.report import phrases
from kmeans_kit.report.drawing import Captions, Drawing, Panel, TitledTable, drawing
from kmeans_kit.report.example_cells import input_rows, table_row
from kmeans_kit.report.harmless import clipped
from kmeans_kit.report.html import render_page
from kmeans_kit.report.listing import listings
from kmeans_kit.report.numbers import amount
from kmeans_kit.wording import Language, Text, text

MOST_IN_FULL = 12  # further mistakes get their title and explanation only
MOST_DRAWINGS = 3
MOST_JAVA = 2000
FEEDBACK_BYTES = 45_000  # for all drawings of a page together
STEPPER_BYTES = 150_000


def feedback_page(
    result: Result,
    language: Language,
    title: str = "",
    comment: str = "",
    points: float | None = None,
    links: Sequence[tuple[str, str]] = (),
) -> str:
    """`title` is the student's name, `comment` the teacher's. Without `points` it shows percent.

    `links` are pairs of a label and an address, for files that a reviewer should see.
    """
    drawings = _mistake_drawings(result.mistakes, language)
    passed = [check for check in result.checks if check.status == "passed"]
    others = [check for check in result.checks if check.status != "passed"]
    return render_page(
        "feedback.html",
        language,
        result=result,
        title=title,
        comment=comment,
        links=links,
        mark=None if result.score is None else _mark(result.score, points, language),
        tally=phrases.tally(result),
        right=[*phrases.praise(result), *(phrases.description_of(c, language) for c in passed)],
        mistakes=[
            _mistake(mistake, result, language, index < MOST_IN_FULL)
            | {"drawing": drawings.get(index)}
            for index, mistake in enumerate(result.mistakes)
        ],
        open_checks=[_open_check(check, result, language) for check in others],
        notes=phrases.remarks(result),
        own_run=None if drawings else _own_run(result.replay, language),
        listings=listings(result, language),
    )


def stepper_page(
    replay: Replay,
    title: str,
    language: Language,
    captions: Captions | None = None,
    *,
    about: Sequence[str] = (),
    tables: Sequence[TitledTable] = (),
) -> str:
    """The expected run, with the replay's ending. The first sentence `about` it is a subtitle."""
    panel = Panel(text("page.run"), replay.expected, _ending(replay))
    shown = drawing(replay, [panel], language, STEPPER_BYTES, captions)
    return render_page("run.html", language, title=title, about=about, drawing=shown, tables=tables)


def _mark(score: float, points: float | None, language: Language) -> Text:
    if points is None:
        return text("page.percent", percent=amount(phrases.earned(score, 100), language))
    return phrases.mark("page.points", score, points, language)


def _open_check(check: Check, result: Result, language: Language) -> dict[str, str]:
    return {
        "status": check.status,
        "description": phrases.description_of(check, language),
        "awaited": phrases.awaited(check, result, language) if check.status == "blocked" else "",
    }


def _mistake(mistake: Mistake, result: Result, language: Language, full: bool) -> dict[str, Any]:
    place = mistake.place
    example = mistake.counterexample if full else None
    output = phrases.output_lines(mistake.output, 15) if full else []
    return {
        "title": phrases.heading_of(mistake, result, language),
        "explanation": phrases.explanation_of(mistake, language),
        "quote": phrases.quote_of(mistake),
        "place": phrases.whereabouts(mistake, language),
        "linked": place and place.line > 0 and any(s.path == place.file for s in result.sources),
        "code": clipped(phrases.statement_of(mistake, result.sources), 200),
        "callers": [phrases.place_of(each, language) for each in mistake.trace if each != place],
        "inputs": input_rows(example, language) if example else [],
        "heading": example.heading if example else None,
        "table": [table_row(row, language) for row in example.table] if example else [],
        "java": example.java if example and len(example.java) <= MOST_JAVA else "",
        "output": clipped("\n".join(output), 1000),
    }


def _mistake_drawings(mistakes: Sequence[Mistake], language: Language) -> dict[int, Drawing]:
    replays = [
        (index, example.replay)
        for index, mistake in enumerate(mistakes)
        if (example := mistake.counterexample) and example.replay and example.replay.points
    ][:MOST_DRAWINGS]
    size = FEEDBACK_BYTES // max(1, len(replays))
    return {
        index: drawing(replay, side_by_side(replay, text("page.yours")), language, size)
        for index, replay in replays
    }


def side_by_side(replay: Replay, name: Text) -> list[Panel]:
    """The reference, and under this name the student's run, unless nothing is known of it."""
    reference = Panel(text("page.reference"), replay.expected)
    if not replay.actual and replay.ending == "rest":
        return [reference]
    return [reference, Panel(name, replay.actual, _ending(replay))]


def _ending(replay: Replay) -> Text:
    return text(f"page.ending-{replay.ending}")


def _own_run(replay: Replay | None, language: Language) -> Drawing | None:
    """Alone, since a right run may leave the reference's path at a tie."""
    if not replay or not replay.points or not replay.actual:
        return None
    panel = Panel(text("page.yours"), replay.actual, _ending(replay))
    return drawing(replay, [panel], language, FEEDBACK_BYTES)
