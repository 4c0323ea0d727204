"""Data for a program to read: invented tables and images, and variations of a given file."""

import random
import re
import struct
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from kmeans_kit.tasks.kmeans.programs.formats import TableFormat
from kmeans_kit.wording import Text, text

GROUPS = 5
IMAGE_SIZE = (8, 8)
Row = TypeVar("Row")


class Data(NamedTuple):
    """What a program gets for each file that it asks for and that was not handed in."""

    layout: TableFormat | None = None  # of an invented table
    file: str = ""  # or the one that was handed in, with these lines
    lines: tuple[str, ...] = ()
    is_whole: bool = True  # none of them are left out
    is_image: bool = False

    @property
    def description(self) -> Text:
        if self.layout:
            sample = _table(self.layout, random.Random(0))[-1].replace("\t", " ")
            return text("started.invented-table", rows=self.layout.rows, sample=sample[:40])
        return text(
            "started.invented-image" if self.is_image else "started.stand-in", file=self.file
        )

    def content(self, seed: int = 0, distinct: int | None = None) -> bytes:
        """Other seeds give other data of the same form. `distinct` limits the different rows."""
        draw = random.Random(seed)
        if self.is_image:
            return _bitmap(_rows(draw, IMAGE_SIZE[0] * IMAGE_SIZE[1], 3), draw, distinct)
        if self.layout:
            return "\n".join(_table(self.layout, draw, distinct)).encode()
        return varied(self.lines, seed, distinct)

    def shortened(self, rows: int) -> "Data":
        if self.layout:
            return self._replace(layout=self.layout._replace(rows=rows))
        return self._replace(lines=tuple(shortened(self.lines, rows)), is_whole=False)


def shortened(lines: Sequence[str], most: int) -> list[str]:
    """The first line may be a header, so it stays."""
    return _recounted([*lines[:1], *lines[1 :: len(lines) // most + 1]], len(lines))


def _recounted(lines: list[str], before: int) -> list[str]:
    """A first line such as `150 4` says how many follow."""
    if lines and re.fullmatch(r"\s*\d+([\s,;]+\d+){0,2}\s*", lines[0]):
        return [re.sub(rf"\b{before - 1}\b", str(len(lines) - 1), lines[0], count=1), *lines[1:]]
    return lines


def varied(lines: Sequence[str], seed: int, distinct: int | None) -> bytes:
    """Seed 0 keeps the lines. Others mix the different rows, below what may be a header."""
    header, rows, draw = list(lines[:2]), list(lines[2:]), random.Random(seed)
    if distinct:
        rows = _repeated(rows, draw, distinct)
    elif seed:
        rows = [row for row in dict.fromkeys(rows) if row not in header]
        draw.shuffle(rows)
    return "\n".join(_recounted(header + rows, len(lines))).rstrip("\n").encode()


def _repeated(rows: list[Row], draw: random.Random, distinct: int | None) -> list[Row]:
    """As many rows, copied from a few neighbours. Equal start centres leave a cluster empty."""
    if not distinct or len(rows) <= distinct:
        return rows
    few = rows[(first := draw.randrange(len(rows) - distinct)) : first + distinct]
    weights = [2 * distinct] + [1] * (distinct - 1)
    copies = few + draw.choices(few, weights, k=len(rows) - distinct)
    draw.shuffle(copies)
    return copies


def _rows(draw: random.Random, count: int, columns: int) -> list[list[float]]:
    """Groups that overlap, so that a run takes several rounds. All values lie between 0 and 10."""
    middles = [[draw.uniform(2.5, 7.5) for _ in range(columns)] for _ in range(GROUPS)]
    return [[x + draw.uniform(-2, 2) for x in draw.choice(middles)] for _ in range(count)]


def _table(layout: TableFormat, draw: random.Random, distinct: int | None = None) -> list[str]:
    rows = []
    points = _repeated(_rows(draw, layout.rows, layout.columns), draw, distinct)
    for number, point in enumerate(points):
        first = {"name": [f"p{number}"], "number": [str(number + 1)]}.get(layout.first, [])
        values = [str(round(10 * x)) if layout.whole else f"{x:.3f}" for x in point]
        last = [f"class{number % 3}"] if layout.named else []
        rows.append(first + values + last)
    headers = {
        "names": [[f"column{number + 1}" for number in range(len(rows[0]))]],
        "rows": [[str(layout.rows)]],
        "counts": [[str(layout.rows), str(layout.columns)]],
    }
    return [layout.separator.join(row) for row in headers.get(layout.header, []) + rows]


def _bitmap(rows: list[list[float]], draw: random.Random, distinct: int | None) -> bytes:
    """A BMP file, which is its pixels behind two short headers. Java goes by content, not name."""
    colours = [bytes(round(25 * x) for x in row).hex() for row in rows]
    pixels = bytes.fromhex("".join(_repeated(colours, draw, distinct)))
    picture = struct.pack("<IiiHHIIiiII", 40, *IMAGE_SIZE, 1, 24, 0, len(pixels), 0, 0, 0, 0)
    return struct.pack("<2sIII", b"BM", 54 + len(pixels), 0, 54) + picture + pixels
