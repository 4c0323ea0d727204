"""The student's source for the page, with the lines of the findings marked."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from kmeans_kit.records import Mistake, Result, Source
from kmeans_kit.report.harmless import clipped, visible
from kmeans_kit.report.phrases import review_of
from kmeans_kit.wording import Language, text

MOST_BYTES = 50_000
MOST_FILES = 20
CONTEXT = 15  # lines around a mark, where a file is too long to show in full


class Listing(NamedTuple):
    path: str
    lines: Markup
    opened: bool
    shortened: bool


class Pointer(NamedTuple):
    """From a line of code back to a mistake."""

    link: Markup
    marks_line: bool


Pointers = dict[int, list[Pointer]]  # by line


def listings(result: Result, language: Language) -> list[Listing]:
    """Files that a finding or the reason for a review names come first, and are open."""
    named = [mistake.place.file for mistake in result.mistakes if mistake.place]
    in_reason = set(re.findall(r"[\w$-]+\.java", review_of(result, language)))
    named += [each.path for each in result.sources if each.path.rpartition("/")[2] in in_reason]
    if len(result.sources) == 1 and result.verdict != "passed":
        named.append(result.sources[0].path)
    rank = {path: n for n, path in enumerate(dict.fromkeys(named))}
    in_order = sorted(result.sources, key=lambda source: rank.get(source.path, len(rank)))

    room = MOST_BYTES
    found = []
    for source in in_order[:MOST_FILES]:
        pointers = _pointers(source, result.mistakes, language)
        whole = _whole(source, pointers, room)
        lines = _excerpt(source, pointers, room) if whole is None else whole
        path = clipped(source.path, 200)
        found.append(Listing(path, Markup(lines), source.path in rank, shortened=whole is None))
        room -= len(lines.encode())
    return found


def _pointers(source: Source, mistakes: Sequence[Mistake], language: Language) -> Pointers:
    """That of the n-th mistake has the anchor `line-n`."""
    pointers: Pointers = {}
    for n, mistake in enumerate(mistakes, 1):
        if mistake.place and mistake.place.file == source.path:
            words = text("page.somewhere", n=n).say(language) if mistake.somewhere else n
            link = Markup('<a id="line-{0}" href="#mistake-{0}">← {1}</a>').format(n, words)
            pointers.setdefault(mistake.place.line, []).append(Pointer(link, not mistake.somewhere))
    return pointers


def _whole(source: Source, pointers: Pointers, room: int) -> str | None:
    """None if it takes more bytes than there is room for."""
    if len(source.text) > room:
        return None
    lines = str(escape(visible(source.text).rstrip())).split("\n")
    whole = "".join(f"<li>{_marked(line, n, pointers)}</li>" for n, line in enumerate(lines, 1))
    return whole if len(whole.encode()) <= room else None


def _excerpt(source: Source, pointers: Pointers, room: int) -> str:
    """The lines around the findings, or else the file's start."""
    lines = visible(source.text).rstrip().split("\n")
    middles = list(pointers) or [CONTEXT]
    wanted = {n for middle in middles for n in range(middle - CONTEXT, middle + CONTEXT + 1)}
    parts = []
    for n in sorted(n for n in wanted if 0 < n <= len(lines)):
        if room > 0 or n in pointers:
            line = str(escape(clipped(lines[n - 1], 160)))
            parts.append(f'<li value="{n}">{_marked(line, n, pointers)}</li>')
            room -= len(parts[-1].encode())
    return "".join(parts)


def _marked(escaped: str, n: int, pointers: Pointers) -> str:
    if n not in pointers:
        return escaped
    line = escaped + "".join(pointer.link for pointer in pointers[n])
    return f"<mark>{line}</mark>" if any(pointer.marks_line for pointer in pointers[n]) else line
