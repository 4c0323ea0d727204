"""Tells Java that is newer than the JDK from Java that is wrong."""

import re
from functools import cache
from pathlib import Path

from kmeans_kit.intake.java_text import masked
from kmeans_kit.java_code import CompileError
from kmeans_kit.records import Frame
from kmeans_kit.wording import Text, text

TYPE = r"[\w$.]++(?:<[\w$.,?<>\[\] ]{0,200}>)?(?:\[\])*+"
# An older parser says little of use about these, so the text is searched. It is known to be broken.
SYNTAX = [
    (25, r"\bimport\s++module\s++[\w.]++\s*+;"),
    (
        22,  # `_` where a variable is declared
        r"(?<![\w$])_\s*+->|[(,]\s*+_\s*+(?:,[\w$,\s]{0,80}+)?\)\s*+->"
        r"|(?:\b(?!return\b|case\b|else\b)[\w$]++|\w>|\])[ \t]++_\s*+(?:[:,)]|=(?!=))",
    ),
    (21, rf"\b(?:instanceof|case)\s++{TYPE}\s*+\(\s*+(?:{TYPE}\s++[\w$]|[A-Z][\w$.]*+\(|_)"),
    (21, rf"\bcase\s++(?:null\b|(?:final\s++)?{TYPE}\s++[\w$]++\s*+(?:->|:|when\b))"),
]
MAIN = re.compile(r"\bvoid\s++main\s*+\([^()]*+\)")
# These parse, and are refused later: by javac's code, then a space and its message.
REFUSALS = [
    (25, r"must\.be\.first\.stmt|preview\.feature.*(?:before super|flexible constructor)"),
    (21, r"preview\.feature.*in switch"),
]
# Previews in Java 25. An older javac takes them for mistakes.
PREVIEW = re.compile(
    r"\b(?:instanceof|case)\s++(?:byte|short|char|int|long|float|double|boolean)\b(?!\s*+\[)"
    r"|\b(?:StableValue|StructuredTaskScope)\b"
)
UNKNOWN = r"cant\.resolve|cant\.apply|invalid\.mref|import\.static|is\.preview|not\.def\.public"


def newer_syntax(path: str, source: str, running: int) -> Text | None:
    """Why a file with a syntax error needs review, if it does."""
    code = masked(source)
    found = [(version, re.search(pattern, code)) for version, pattern in SYNTAX]
    for version, match in [(25, _main_outside_any_class(code)), *found]:
        if match and version > running:
            line = code.count("\n", 0, match.start()) + 1
            return _reason(Frame(path, line), source, version, running)
    return None


def newer_use(errors: list[CompileError], texts: dict[str, str], running: int) -> Text | None:
    """Why code with these errors needs review, if it does. It names the newest that is needed."""
    needs = [(_needed(each, texts[each.place.file]), each.place) for each in errors]
    version, place = max(needs, key=lambda need: need[0])
    if version > running:
        return _reason(place, texts[place.file], version, running)
    for error in errors:
        code = _line(error.place, texts[error.place.file])
        if "preview" in error.code or PREVIEW.search(masked(code)):
            file, line = error.place.file, error.place.line
            return text("compiling.needs-preview", file=file, line=line, code=code)
    return None


def _needed(error: CompileError, source: str) -> int:
    if error.code.startswith("compiler.err.enum.label"):  # `case Kind.FIRST`, or a misspelt name
        return 21 if source.startswith(".", error.offset) else 0
    for version, pattern in REFUSALS:
        if re.search(pattern, f"{error.code} {error.message}"):
            return version
    if not re.search(UNKNOWN, error.code):
        return 0
    return min((_api()[use] for use in error.uses if use in _api()), default=0)


def _main_outside_any_class(code: str) -> re.Match[str] | None:
    """A compact source file. A brace too many can put `main` there as well."""
    main = MAIN.search(code)
    outside = main and code.count("{", 0, main.start()) == code.count("}", 0, main.start())
    return main if outside and code.count("{") == code.count("}") else None


def _line(place: Frame, source: str) -> str:
    return source.split("\n")[place.line - 1].strip()[:120]


def _reason(place: Frame, source: str, version: int, running: int) -> Text:
    values = {"file": place.file, "line": place.line, "code": _line(place, source)}
    return text("compiling.needs-newer-java", version=version, running=running, **values)


@cache
def _api() -> dict[str, int]:
    """Versions by `List.getLast/0`, and by `List.getLast` for a name without a call."""
    versions: dict[str, int] = {}
    for line in Path(__file__).with_name("newer_api.txt").read_text("utf-8").splitlines():
        if line.startswith("#"):
            continue
        version, owner, *members = line.split()
        names = [f"{owner}.{member}" for member in members] or [owner]
        for name in [*names, *(each.partition("/")[0] for each in names)]:
            versions.setdefault(name, int(version))
    return versions
