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
from kmeans_kit.java_code import CompileError

MODIFIER = r"(?:public|private|protected|static|final|abstract|synchronized)\b"
STATEMENT = r"(?:if|else|for|while|do|switch|try|catch|return|throw|new|record)\b"
HEADER = re.compile(
    rf"^(?P<indent>[ \t]*+)(?!{STATEMENT})(?P<before>[\w$<>\[\],.?@ \t]{{0,200}}?)"
    rf"(?<![\w$.])(?!{STATEMENT})(?P<name>[\w$]++)[ \t]*+\([^;{{}}()=]*+\)"
    r"(?:\s*+throws\b[\w$., \t]*+)?(?P<brace>\s*+\{)?",
    re.MULTILINE,
)
MEMBER = re.compile(rf"{MODIFIER}|@|(?:class|interface|enum|record)\s")
AFTER_A_CLASS = re.compile(
    r"\s*+(?:\Z|[};]|(?:(?:public|final|abstract)\s+)*(?:class|interface|enum|record)\s)"
)
LINE = re.compile(r"^([ \t]*+)(\S)", re.MULTILINE)


class Body(NamedTuple):
    """From the end of a method's header to where the next member starts."""

    name: str
    start: int
    end: int


def broken_body(code: str, noticed: int) -> Body | None:
    """The last before the place where javac `noticed`. `code` has neither comments nor literals.

    Untidy indentation makes sound methods look broken, so only one is taken at a time.
    """
    surplus = _surplus(code)
    bodies = [body for body in _bodies(code) if _surplus(code[body.start : body.end]) * surplus > 0]
    before = [body for body in bodies if body.start <= noticed]
    return before[-1] if before else next(iter(bodies), None)


def outer_repairs(code: str, error: CompileError) -> list[Edit]:
    """Once all methods are whole: opens or closes a class, or drops what closes it too early."""
    if (surplus := _surplus(code)) < 0:
        return [Edit(len(code), len(code), "\n" + "}" * -surplus)]
    if error.message.startswith("'{' expected"):
        return [Edit(error.offset, error.offset, "{")]
    depth = 0
    for mark in re.finditer("[{}]", code):
        depth += 1 if mark[0] == "{" else -1
        if depth < 0 or (depth == 0 and not AFTER_A_CLASS.match(code, mark.end())):
            return [Edit(*mark.span())]
    return []


def _surplus(code: str) -> int:
    return code.count("}") - code.count("{")


def _bodies(code: str) -> Iterator[Body]:
    headers = {each.start(): each for each in HEADER.finditer(code) if _declares(each)}
    passed = 0
    for header in headers.values():
        if header.start() >= passed:  # else it is in an anonymous class
            start = header.start("brace") if header["brace"] else header.end()
            passed = _end(code, start, _width(header["indent"]), headers)
            yield Body(header["name"], start, passed)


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
