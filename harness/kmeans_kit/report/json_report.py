"""A Result as the JSON object that docs/results.md describes."""

import json
import math
from typing import Any

from kmeans_kit.records import Check, Mistake, Result
from kmeans_kit.report.harmless import said
from kmeans_kit.report.phrases import explanation_of, quote_of, review_of, title_of
from kmeans_kit.wording import Language

SCHEMA = 1


def as_data(result: Result, language: Language) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "verdict": result.verdict,
        "score": result.score,
        "checks": [_check(check) for check in result.checks],
        "mistakes": [_mistake(mistake, language) for mistake in result.mistakes],
        "notes": [said(note, language) for note in result.notes],
        "review_reason": review_of(result, language) or None,
        "adapter_draft": result.adapter_draft,
    }


def json_line(data: dict[str, Any]) -> str:
    """Pure ASCII, so that it survives any pipe, and without what a CI log takes as a command."""
    return json.dumps(data, allow_nan=False).replace("##", "#\\u0023")


def _check(check: Check) -> dict[str, Any]:
    return {
        "name": check.name,
        "task": check.task,
        "status": check.status,
        "weight": check.weight,
        "waits_for": check.waits_for if check.waits_for or check.status == "blocked" else None,
    }


def _mistake(mistake: Mistake, language: Language) -> dict[str, Any]:
    place, example = mistake.place, mistake.counterexample
    title = title_of(mistake, language)
    return {
        "id": mistake.id,
        "task": mistake.task,
        "check": mistake.check or None,
        "title": title,
        "message": f"{title}\n{explanation_of(mistake, language)}",
        "quote": quote_of(mistake) or None,
        "file": place.file if place else None,
        "line": place.line if place and place.line > 0 else None,
        "somewhere": mistake.somewhere,
        "counterexample": _finite({**example.inputs, "task": example.task}) if example else None,
    }


def _finite(value: Any) -> Any:
    """JSON has no NaN and no infinity."""
    if isinstance(value, dict):
        return {key: _finite(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
