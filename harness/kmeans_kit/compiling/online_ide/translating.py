"""What the Online-IDE allows and javac does not. It shows in the text or in javac's errors."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, count
from pathlib import Path

from kmeans_kit.compiling import pasted
from kmeans_kit.compiling.layout import Edit, Layout, edited
from kmeans_kit.compiling.online_ide.main_program import TYPE, wrapped
from kmeans_kit.compiling.online_ide.operators import escaped
from kmeans_kit.intake.java_text import masked, top_level_types
from kmeans_kit.intake.workspaces import is_from_workspace
from kmeans_kit.java_code import CompileError
from kmeans_kit.records import Source

PACKAGES = {
    "java.util": "ArrayList Arrays Collection Collections Comparator Deque EmptyStackException "
    "HashMap HashSet Iterator LinkedList List Map Optional Queue Set Stack Vector",
    "java.util.concurrent": "CopyOnWriteArrayList Semaphore",
    "java.util.function": "BiConsumer Consumer Function Predicate",
    "java.util.stream": "Stream",
    "java.math": "BigInteger",
    "java.text": "DecimalFormat",
    "java.time": "DayOfWeek LocalDateTime",
}
# Every number there is a double, and these four functions give a whole one.
SPELLINGS = [
    (r"\bfloat\b", "double"),
    (r"\bFloat\b(?!\.parseFloat)", "Double"),
    (r"(?<![\w.])Math\.(round|floor|ceil|signum)\b(?=\s*\()", r"onlineide.BuiltIn.\1"),
]
ROUNDING = re.compile(r"(?<!\(int\))onlineide\.BuiltIn\.(?:round|floor|ceil)\b")
ACCESS = re.compile(r"\s*(?:@\w+\s+)*(private\s|protected\s|)")
REFUSED_THERE = re.compile(
    r"^'[;)\]]' expected|end of file|illegal start|unclosed|missing return|from double to int"
)
FIRST_VALUES = {"boolean": "false"} | dict.fromkeys(["int", "long", "double", "char"], "0")


@cache
def built_in() -> Source:
    return Source(
        "(Online-IDE)/BuiltIn.java", Path(__file__).with_name("BuiltIn.java").read_text("utf-8")
    )


def translated(sources: Sequence[Source]) -> Iterator[Source]:
    """Where there are several workspaces, each becomes a package, so that they stay apart."""
    workspaces: dict[str, list[Source]] = {}
    for source in sources:
        folder = source.path.rpartition("/")[0] if is_from_workspace(source.path) else ""
        workspaces.setdefault(folder, []).append(source)
    numbers = chain([""], count(2))
    several = len(workspaces.keys() - {""}) > 1
    for index, (folder, members) in enumerate(workspaces.items(), 1):
        package = f"package workspace{index}; " if folder and several else ""
        seen = [*members, *workspaces.get("", [])]
        classes = {name for each in seen for name in top_level_types(each.text)}
        for source in members:
            text = escaped(pasted.SPACE.sub(" ", source.text))
            text = wrapped(text, f"MainProgram{next(numbers)}")
            yield Source(source.path, _spelled_as_java(text, package, classes))


def _spelled_as_java(text: str, package: str, own_classes: set[str]) -> str:
    code = masked(text)
    words = set(re.findall(r"\w+", code)) - own_classes
    imports = "import static onlineide.BuiltIn.*; " + "".join(
        f"import {home}.{name}; "
        for home, names in PACKAGES.items()
        for name in names.split()
        if name in words
    )
    if "Random" in words and "import java.util.*" in code:
        imports += "import java.util.Random; "
    package_line = re.match(r"\s*package\s[\w.\s]+;", code)
    top = package_line.end() if package_line else 0
    edits = [Edit(top, top, imports if package_line else package + imports)]
    for pattern, new in SPELLINGS:
        edits += [Edit(*found.span(), found.expand(new)) for found in re.finditer(pattern, code)]
    return edited(text, edits)


def allowed_there(error: CompileError, layout: Layout) -> list[Edit]:
    """Edits that give the code the meaning it has there. None if the error is of no such kind."""
    code, at = layout.code, error.offset
    start = max(code.rfind(mark, 0, at) for mark in "{};") + 1  # of the statement or the method
    match error.code.removeprefix("compiler.err."):
        case "unreachable.stmt":  # mostly the starter's `throw`, below a `return`
            ends = [end for start, end in layout.partners.items() if start < at < end]
            in_switch = re.compile(r"\b(?:case|default)\b").search(
                code, start, min(ends, default=0)
            )
            return [Edit(start, min(ends))] if ends and not in_switch else []
        case "var.might.not.have.been.initialized":
            return _first_value(error, layout)
        case "override.weaker.access":
            access = ACCESS.match(code, start)
            return [Edit(*access.span(1), "public ")] if access else []
    if "lossy conversion from long to int" in error.message:
        line = code.rfind("\n", 0, at) + 1, code.find(";", at)
        return [
            Edit(call.start(), call.start(), "(int)") for call in ROUNDING.finditer(code, *line)
        ]
    return []


def is_wrong_there(error: CompileError, code: str) -> bool:
    """Whether the Online-IDE is known to refuse this too."""
    misspelt = re.search(r"symbol: +variable [a-z]\w*\s+location: class (\w+)$", error.message)
    if misspelt and not misspelt[1].startswith("MainProgram"):
        return not re.search(rf"\bclass\s+{misspelt[1]}\s+extends\b", code)
    return REFUSED_THERE.search(error.message) is not None


def _first_value(error: CompileError, layout: Layout) -> list[Edit]:
    """A local variable there starts as a field would."""
    name = re.escape(error.message.split()[1])
    declaration = rf"(?<=[;{{}}(])\s*+({TYPE})\s++(?:[^;(){{}}]*,\s*)?{name}(?=\s*[;,])"
    start = layout.around(error.offset)[-1].start
    found = list(re.compile(declaration).finditer(layout.code, start, error.offset))
    return [
        Edit(each.end(), each.end(), f" = {FIRST_VALUES.get(each[1], 'null')}")
        for each in found[-1:]
    ]
