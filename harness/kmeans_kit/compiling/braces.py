"""Finds the method in which a brace is missing or stray. The indentation shows where it should end.

void a() {          <- this stretch opens two braces and closes one, so `a` is broken
    if (x) {
}
void b() { }        <- this one is whole, although by its braces it lies inside `a`
"""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from kmeans_kit.compiling.layout import Edit

MODIFIER = r"(?:public|private|protected|static|final|abstract|synchronized)\b"
STATEMENT = r"(?:if|else|for|while|do|switch|try|catch|return|throw|new|record)\b"
HEADER = re.compile(
    rf"^(?P<indent>[ \t]*+)(?!{STATEMENT})(?P<before>[\w$<>\[\],.?@ \t]{{0,200}}?)"
    rf"(?<![\w$.])(?!{STATEMENT})(?P<name>[\w$]++)[ \t]*+\([^;{{}}()=]*+\)"
    r"(?:\s*+throws\b[\w$., \t]*+)?(?P<brace>\s*+\{)?",
    re.MULTILINE,
)
MEMBER = re.compile(rf"{MODIFIER}|@|(?:class|interface|enum|record)\s")
LINE = re.compile(r"^([ \t]*+)(\S)", re.MULTILINE)


class Body(NamedTuple):
    """From the end of a method's header to where the next member starts."""

    name: str
    start: int
    end: int


def broken_bodies(code: str) -> Iterator[Body]:
    """`code` has neither comments nor literals."""
    headers = {each.start(): each for each in HEADER.finditer(code) if _declares(each)}
    passed = 0
    for header in headers.values():
        if header.start() < passed:  # in an anonymous class
            continue
        start = header.start("brace") if header["brace"] else header.end()
        passed = _end(code, start, _width(header["indent"]), headers)
        if code.count("{", start, passed) != code.count("}", start, passed):
            yield Body(header["name"], start, passed)


def outer_repairs(code: str) -> list[Edit]:
    """Once all methods are whole: drops what closes a class too early, and closes what is open."""
    surplus = code.count("}") - code.count("{")
    if surplus < 0:
        return [Edit(len(code), len(code), "\n" + "}" * -surplus)]
    edits: list[Edit] = []
    depth = 0
    for mark in re.finditer(r"^([ \t]+)?\}|[{}]", code, re.MULTILINE):
        opens, indented = mark[0] == "{", mark[1] is not None
        if not opens and len(edits) < surplus and (depth == 0 or (depth == 1 and indented)):
            edits.append(Edit(mark.end() - 1, mark.end()))
        else:
            depth += 1 if opens else -1
    return edits


def _declares(header: re.Match[str]) -> bool:
    """A call looks much the same, but has no brace after it and no modifier before it."""
    before = header["before"].strip()
    if header["brace"]:
        return "new" not in before.split()
    return bool(re.match(MODIFIER, before)) and not header.string.startswith(";", header.end())


def _end(code: str, start: int, width: int, headers: Container[int]) -> int:
    """Before the next line that starts a member, or that closes the class."""
    end = len(code)
    for line in LINE.finditer(code, start + 1):
        indent = _width(line[1])
        starts_member = line.start() in headers or MEMBER.match(code, line.start(2))
        if (starts_member and indent <= width) or (line[2] == "}" and indent < width):
            end = line.start()
            break
    return start + len(code[start:end].rstrip())


def _width(indent: str) -> int:
    return len(indent.expandtabs(4))
