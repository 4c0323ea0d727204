"""The teacher's own test data: the [[fixtures]] of an exercise file."""

from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import Annotated, NamedTuple

from msgspec import Meta

from kmeans_kit.exercise import OwnFixture
from kmeans_kit.exercise_file.files import Files
from kmeans_kit.exercise_file.keys import Names, OneLine, Section, checked
from kmeans_kit.records import Rows
from kmeans_kit.wording import KitError, text

LIMITS = {"fixtures": 20, "points": 5000, "columns": 20, "centres": 20}
MAX_COORDINATE = 1e15  # a sum of such squares still fits a float

FIXTURE_KEYS: Section = {
    "name": OneLine,
    "data": OneLine | Rows,
    "columns": Names,
    "start": OneLine | Rows,
    "start_rows": list[int],
    "max_iterations": Annotated[int, Meta(ge=1, le=1000)],
    "hidden": bool,
}


class _Numbers(NamedTuple):
    points: Rows
    headings: tuple[str, ...] = ()  # of their columns, if the file has a header
    unused: tuple[str, ...] = ()  # the other columns


def own_fixtures(sections: list[Section], files: Files) -> tuple[OwnFixture, ...]:
    _within_limit("fixtures", len(sections))
    fixtures = []
    for number, section in enumerate(sections, 1):
        try:
            fixtures.append(_fixture(checked(section, FIXTURE_KEYS), number, files))
        except KitError as error:
            reason = text("exercise.in-fixture", number=number, reason=error.reason)
            raise KitError(reason) from None
    return tuple(fixtures)


def _fixture(fields: Section, number: int, files: Files) -> OwnFixture:
    if "data" not in fields or ("start" in fields) == ("start_rows" in fields):
        raise KitError(text("exercise.data-and-start"))
    data, columns = fields.pop("data"), fields.pop("columns", None)
    if columns and not isinstance(data, str):
        raise KitError(text("exercise.columns-need-file"))
    table = _read(files.find(data), columns) if isinstance(data, str) else _Numbers(data)
    points = table.points
    start = fields.pop("start", None)
    if start is None:
        start = [_row(points, row) for row in fields.pop("start_rows")]
    elif isinstance(start, str):
        start = _read_start(files.find(start), table.headings)
    _check_shape(points, start)
    _check_distinct(points, start)
    fields.setdefault("name", PureWindowsPath(data).stem if isinstance(data, str) else str(number))
    return OwnFixture(
        points=points, start=start, left_out=() if columns else table.unused, **fields
    )


def _read(path: Path, columns: Sequence[str] | None = None, width: int | None = None) -> _Numbers:
    from kmeans_kit.tables import read_table, without_options

    with without_options():
        table = read_table(path, columns, width=width)
    headings = table.columns if table.header_row else ()
    return _Numbers(table.points.tolist(), headings, table.set_aside)


def _read_start(path: Path, headings: tuple[str, ...]) -> Rows:
    """Where both files have headings, these decide which column is which."""
    start = _read(path, width=len(headings) or None)
    if headings and start.headings and start.headings != headings:
        start = _read(path, headings)
    return start.points


def _row(points: Rows, number: int) -> list[float]:
    if not 1 <= number <= len(points):
        raise KitError(text("exercise.no-row", number=number, count=len(points)))
    return points[number - 1]


def _within_limit(what: str, count: int) -> None:
    if count > LIMITS[what]:
        things = text(f"exercise.of-{what}")
        raise KitError(text("exercise.too-many", count=count, things=things, limit=LIMITS[what]))


def _check_shape(points: Rows, start: Rows) -> None:
    if not (points and points[0] and start):
        raise KitError(text("exercise.empty"))
    width = len(points[0])
    for what, count in (("points", len(points)), ("columns", width), ("centres", len(start))):
        _within_limit(what, count)
    for key, rows in (("data", points), ("start", start)):
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                raise KitError(
                    text("exercise.ragged", key=key, number=number, found=len(row), width=width)
                )
            if not all(abs(value) <= MAX_COORDINATE for value in row):
                raise KitError(text("exercise.huge", key=key, number=number, limit=MAX_COORDINATE))


def _check_distinct(points: Rows, start: Rows) -> None:
    """Without k distinct points and distinct start centres, right code can cycle or crash."""
    for number, centre in enumerate(start, 1):
        first = start.index(centre) + 1
        if first != number:
            raise KitError(text("exercise.same-centres", first=first, second=number))
    distinct = len(set(map(tuple, points)))
    if distinct < len(start):
        raise KitError(text("exercise.few-points", distinct=distinct, k=len(start)))
