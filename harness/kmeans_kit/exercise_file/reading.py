"""From TOML to an Exercise."""

import tomllib
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath
from typing import Annotated

from msgspec import Meta

from kmeans_kit import tasks
from kmeans_kit.exercise import Exercise, Start
from kmeans_kit.exercise_file.files import Files
from kmeans_kit.exercise_file.fixtures import own_fixtures
from kmeans_kit.exercise_file.keys import KEYS, Section, checked, unknown
from kmeans_kit.judge.task import OWN_FIXTURES
from kmeans_kit.records import Source
from kmeans_kit.wording import KitError, text

Weight = Annotated[float, Meta(ge=0, le=1e6)]


def read(path: Path) -> tuple[Exercise, Files]:
    files = Files(path.parent)
    content = files.read(path.name)
    try:
        return _exercise(_parse(content), files), files
    except KitError as error:
        raise KitError(text("exercise.in", path=path, reason=error.reason)) from None


def refuse_unknown_tasks(names: Iterable[str]) -> None:
    for name in names:
        if name not in tasks.NAMES:
            raise KitError(unknown("task", name, tasks.NAMES))


def default_weights(names: Iterable[str]) -> dict[str, float]:
    return {check: weight for name in names for check, weight in tasks.load(name).checks.items()}


def _parse(content: str) -> Section:
    try:
        return tomllib.loads(content)
    except (ValueError, RecursionError) as error:
        raise KitError(text("exercise.syntax", error=error)) from None


def _exercise(section: Section, files: Files) -> Exercise:
    # The version goes first: a newer file's other keys would look like typos.
    checked({"version": section.pop("version", 1)}, KEYS)
    fields = checked(section, KEYS)
    names = fields["tasks"] = tuple(dict.fromkeys(fields.get("tasks", ["kmeans"])))
    refuse_unknown_tasks(names)
    fixtures = fields["fixtures"] = own_fixtures(fields.get("fixtures", []), files)
    if fixtures and "kmeans" not in names:
        raise KitError(text("exercise.fixtures-need-kmeans"))
    if fields.get("weights"):
        fields["weights"] = _weights(fields["weights"], names, bool(fixtures))
    if "adapter" in fields:
        fields["adapter"] = files.read(fields["adapter"])
    for key in ("given", "stand_ins"):
        fields[key] = _sources(fields.get(key, []), files)
    own_data: list[Source] = []
    for key in ("solution", "skeleton"):
        if key in fields:
            if "kmeans" not in names:
                raise KitError(text("exercise.for-kmeans", key=key))
            program = files.program(fields[key])
            fields[key] = program.sources
            own_data += program.data
    fields["start"] = _start(fields, files, own_data)
    return Exercise(**fields)


def _sources(names: list[str], files: Files) -> tuple[Source, ...]:
    return tuple(Source(PureWindowsPath(name).name, files.read(name)) for name in names)


def _start(fields: Section, files: Files, own_data: list[Source]) -> Start:
    """Takes its keys out of `fields`."""
    arguments = fields.pop("arguments", None)
    start = Start(
        _sources(fields.pop("data_files", []), files) or tuple(dict.fromkeys(own_data)),
        None if arguments is None else tuple(arguments),
        fields.pop("input", None),
        fields.pop("statements", None),
    )
    if start.statements is not None and "adapter" in fields:
        raise KitError(text("exercise.statements-and-adapter"))
    if start.inputs and not {"k", "start"}.intersection(start.inputs):
        raise KitError(text("exercise.statements-without-k"))
    return start


def _weights(section: Section, names: tuple[str, ...], has_fixtures: bool) -> dict[str, float]:
    defaults = default_weights(names)
    weights = checked(section, dict.fromkeys(defaults, Weight), "check")
    counting = {check for check, weight in (defaults | weights).items() if weight}
    if not (counting if has_fixtures else counting - {OWN_FIXTURES}):
        raise KitError(text("exercise.no-weight"))
    return weights
