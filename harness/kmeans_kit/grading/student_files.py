"""Writes one student's files, and their line of the class list."""

import json
from collections.abc import Sequence
from pathlib import PurePosixPath
from urllib.parse import quote

from msgspec.structs import replace

from kmeans_kit.grading import folder
from kmeans_kit.grading.decisions import decided, why_outdated
from kmeans_kit.grading.records import ClassRow, Decision, Member, Settings
from kmeans_kit.grading.results_file import entry_name
from kmeans_kit.records import Result, Source
from kmeans_kit.report.harmless import one_line
from kmeans_kit.report.json_report import as_data
from kmeans_kit.report.page import feedback_page
from kmeans_kit.report.phrases import review_of, title_of


def write_student(member: Member, found: Result, late: str, settings: Settings) -> ClassRow:
    """`found` is the kit's result, before any override."""
    language, possible = settings.language, settings.exercise.points
    result = decided(found, member, settings)
    outdated = member.decision if why_outdated(member, possible) else None
    row = ClassRow(
        one_line(member.name),
        member.id,
        member.stem,
        result.verdict,
        result.score,
        review_of(result, language),
        tuple(dict.fromkeys((each.id, title_of(each, language)) for each in result.mistakes)),
        result.checks,
        override=member.decision.override if member.decision and not outdated else None,
        outdated=outdated,
        kit_score=found.score,
        late=late,
        from_earlier_run=member.from_earlier_run,
        documents=member.documents,
        has_sources=bool(result.sources),
        has_adapter_draft=bool(result.adapter_draft),
    )
    page = feedback_page(
        replace(result, adapter_draft=None),
        language,
        title=row.name,
        comment=row.comment,
        points=possible,
        links=_links(member) if result.score is None else (),
    )
    entry = {
        "student": member.name,
        "id": member.id,
        **as_data(result, language),
        "points": row.points(possible),
        "override": None if outdated else _override(member.decision, found),
        "outdated_override": _override(outdated, found),
        "late": late or None,
        "from_earlier_run": member.from_earlier_run,
        "feedback": row.feedback_page,
    }
    folder.write(settings.folder.parent, entry_name(row), json.dumps(entry, allow_nan=False))
    folder.write(settings.folder, row.feedback_page, page)
    if result.adapter_draft:
        folder.write(settings.folder, f"adapters/{row.stem}/Adapter.java", result.adapter_draft)
    for name, source in zip(_flat_names(result.sources), result.sources, strict=True):
        folder.write(settings.folder, f"sources/{row.stem}/{name}.java", source.text)
    return row


def _links(member: Member) -> list[tuple[str, str]]:
    return [(PurePosixPath(path).name, f"../{quote(path)}") for path in member.documents]


def _override(decision: Decision | None, found: Result) -> dict[str, object] | None:
    if not decision:
        return None
    override = decision.override
    return {"points": override.points, "comment": override.comment, "kit_score": found.score}


def _flat_names(sources: Sequence[Source]) -> list[str]:
    names = (PurePosixPath(source.path).name for source in sources)
    return folder.unique_names(name.partition(".")[0] for name in names)
