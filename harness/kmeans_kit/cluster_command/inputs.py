"""The points, the start centres and the new points, from files, examples or the command line."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kmeans_kit.cluster_command.request import DRAWN_STARTS, ClusterRequest, refusal
from kmeans_kit.tables import Format, PointTable, read_table, without_options
from kmeans_kit.tables.cells import read_separated
from kmeans_kit.tables.numbers import is_number, value
from kmeans_ref import examples
from kmeans_ref.arguments import LARGEST, Floats
from kmeans_ref.scaling import min_max, undo_min_max

_SIGNS = {None: None, "comma": ",", "point": ".", "semicolon": ";", "tab": "\t"}


class ClusterInputs(NamedTuple):
    """`points` and `start` are scaled, if that was asked for; the table and new points never."""

    title: str
    table: PointTable
    names: Sequence[str]
    points: Floats
    start: Floats | None
    new_points: Floats
    scaled: bool
    example: str | None
    lesson_start: bool  # whether the start is the example's own

    def in_own_units(self, points: Floats) -> Floats:
        return undo_min_max(points, self.table.points) if self.scaled else points

    def as_clustered(self, points: Floats) -> Floats:
        return min_max(points, self.table.points) if self.scaled and len(points) else points


def read_inputs(request: ClusterRequest) -> ClusterInputs:
    path, example = _source(request.file)
    separator, decimal = _SIGNS[request.separator], _SIGNS[request.decimal]
    table = read_table(
        path,
        _listed(request.columns or ""),
        ordinal=dict(map(_order, request.ordinal)),
        stated=Format(separator, decimal, request.header_row, request.sheet),
    )
    names = _names(table, "d" if example == "plant-growth" else "P")

    own_way = request.k or request.choose_k or request.start or request.start_rows
    lesson_start = bool(example) and not own_way and request.method != "agglomerative"
    if lesson_start:
        start: Floats | None = _read_alike(path.with_suffix(".start.csv"), table, None)
    else:
        start = _given_start(request, table, names)
    new = [_new_points(given, table, decimal) for given in request.classify]
    unscaled = ClusterInputs(
        title=example or path.name,
        table=table,
        names=names,
        points=table.points,
        start=start,
        new_points=np.concatenate([table.points[:0], *new]),
        scaled=request.scale,
        example=example,
        lesson_start=lesson_start,
    )
    return unscaled._replace(
        points=np.asfortranarray(unscaled.as_clustered(table.points)),
        start=None if start is None else unscaled.as_clustered(start),
    )


def _source(file: str) -> tuple[Path, str | None]:
    """The table's path, and the example's name if it is one."""
    path, name = Path(file), file.lower()
    if name in examples.NAMES and not path.is_file():
        return examples.FOLDER / f"{name}.csv", name
    if not path.exists():
        raise refusal("no-source", file=file, examples=", ".join(examples.NAMES))
    return path, None


def _given_start(request: ClusterRequest, table: PointTable, names: Sequence[str]) -> Floats | None:
    """None if the start is to be drawn."""
    if request.start_rows:
        words = _listed(request.start_rows) or [request.start_rows]
        return table.points[[_row(word, names) for word in words]]
    if request.start is None or request.start in DRAWN_STARTS:
        return None
    path = Path(request.start)
    if not path.exists() or path.is_dir():
        raise refusal("no-start", file=request.start, starts=", ".join(DRAWN_STARTS))
    return _read_alike(path, table, _SIGNS[request.decimal])


def _listed(items: str) -> list[str]:
    """Separated by commas, or by semicolons where the items hold commas."""
    return [item.strip() for item in items.split(";" if ";" in items else ",") if item.strip()]


def _order(given: str) -> tuple[str, list[str]]:
    column, _, listed = given.partition("=")
    words = _listed(listed)
    if not words or len({word.casefold() for word in words}) < len(words):
        raise refusal("bad-order", given=given)
    return column, words


def _names(table: PointTable, letter: str) -> Sequence[str]:
    """From a column that tells all points apart, words before numbers. Else P1, P2, ..."""
    count = len(table.points)
    named = [cells for cells in table.labels if all(cells)]
    distinct = [cells for cells in named if len(set(cells)) == count]
    numbers = [cells for cells in distinct if all(map(is_number, cells))]
    words = [cells for cells in distinct if cells not in numbers]
    if words:
        return words[0]
    numbered = [f"{letter}{number}" for number in range(1, count + 1)]
    for cells in named:  # in a class list, two may well have the same name
        times = Counter(cells)
        if len(times) > count * 3 / 4 and not all(map(is_number, cells)):
            pairs = zip(cells, numbers[0] if numbers else numbered, strict=True)
            return [name if times[name] == 1 else f"{name} ({number})" for name, number in pairs]
    return numbers[0] if numbers else numbered


def _row(word: str, names: Sequence[str]) -> int:
    if word.isdecimal() and len(word) < 10 and 1 <= int(word) <= len(names):
        return int(word) - 1
    if word in names:
        return names.index(word)
    raise refusal("no-row", given=word, count=len(names))


@without_options()
def _read_alike(path: Path, table: PointTable, decimal: str | None) -> Floats:
    """Points with the table's columns: by name if the file has any of them, else in order."""
    stated, width = Format(decimal=decimal), len(table.columns)
    rows, _ = read_separated(path, stated, width)
    cells = {" ".join(cell.split()).casefold() for row in rows for cell in row.cells}
    named = any(name.casefold() in cells and not name.isdecimal() for name in table.columns)
    keys = table.columns if named else [str(number) for number in range(1, width + 1)]
    ordinal = {
        key: order
        for key, order in zip(keys, table.orders, strict=True)
        if any(word.casefold() in cells for word in order)
    }
    other = read_table(path, keys if named else None, ordinal=ordinal, stated=stated, width=width)
    if len(other.columns) != width:
        raise refusal("other-width", file=path, found=len(other.columns), width=width)
    return other.points


def _new_points(given: str, table: PointTable, decimal: str | None) -> Floats:
    width = len(table.columns)
    cells = [given.strip()] if width == 1 else _listed(given)
    point = [_coordinate(cell, order) for cell, order in zip(cells, table.orders, strict=False)]
    if len(cells) == width and None not in point:
        return np.array([point], dtype=np.float64)
    if Path(given).is_file():
        return _read_alike(Path(given), table, decimal)
    raise refusal("bad-point", given=given, columns=", ".join(table.columns))


def _coordinate(cell: str, order: Sequence[str]) -> float | None:
    words = [word.casefold() for word in order]
    if cell.casefold() in words:
        return words.index(cell.casefold())
    number = value(cell.replace(",", "."), ".")
    return number if number is not None and abs(number) <= LARGEST else None
