"""Tells a library that the kit does not have from a slip, and takes out what needs one.

A statement that needs a library stops the program, and all before it still runs. One that only
hands something to a library for charts, windows or logs is passed over:

    series.add(p.x, p.y);               passed over
    sum += new Distance().of(a, b);     stops the program, which then needs review
"""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from pathlib import Path

from kmeans_kit.intake.java_text import USUAL_IMPORTS
from kmeans_kit.java_code import CompileError, Outline
from kmeans_kit.records import Source
from kmeans_kit.wording import Text, text

DOMAINS = {"org", "com", "net", "edu", "de", "io"}  # such a first part says nothing of the owner
JDK_INSIDES = re.compile(r"\bimport\s+(?:static\s+)?((?:com\.)?sun\.\w+|jdk\.\w+)")
SHOWING = re.compile(
    r"(?i)javafx\.(?!geometry|collections|beans)|processing\.|chart|plot|jfree|gral\b|StdDraw|StdOut"
    r"|log4j|slf4j|logging|logback|netbeans|jdesktop|miginfocom|formdev|jgoodies|intellij|\bsun\."
)
UNKNOWN_CLASS = re.compile(r"symbol: +(?:class|variable) ([A-Z]\w*[a-z]\w*)")
COURSE_CLASSES = (
    "StdDraw",
    "StdOut",
    "StdIn",
    "StdRandom",
    "StdStats",
)  # Princeton's have no package
FIRST_NAME = re.compile(r"(?:(?:final|new)\s+)?[\w$]+(?:\s*\.\s*[\w$]+)*")


def missing_package(
    error: CompileError, source: str, own_packages: Collection[str], has_jars: bool
) -> str | None:
    """The library's package or class that this error is about, if it is about one."""
    if inside := JDK_INSIDES.search(source.split("\n")[error.place.line - 1]):
        return inside[1]
    if missing := re.match(r"package (\S+) does not exist", error.message):
        package = missing[1]
        if re.search(rf"\bimport\s+(?:static\s+)?{re.escape(package)}\b", source):
            if not _is_slip(package, own_packages):
                return package
        elif package.partition(".")[0] in {"javafx", *DOMAINS}:  # unlike `system.out`
            return package
    # A jar's classes need no import if they have no package.
    unknown = UNKNOWN_CLASS.search(error.message)
    if unknown and (unknown[1] in COURSE_CLASSES or (has_jars and unknown[1] not in USUAL_IMPORTS)):
        return unknown[1]
    return None


def _is_slip(package: str, own_packages: Collection[str]) -> bool:
    """Whether it is a misspelt package of Java's, or one of the student's that is not there."""
    root, _, rest = package.partition(".")
    if root == "javax":  # many libraries have this name
        return bool(get_close_matches(rest.partition(".")[0], ["swing", "util", "io", "awt"]))
    if root != "javafx" and get_close_matches(root.lower(), ["java"], cutoff=0.75):
        return True
    length = 2 if root in DOMAINS else 1
    return any(own.split(".")[:length] == package.split(".")[:length] for own in own_packages)


def needs(package: str, file: str) -> Text:
    kind = "javafx" if package.startswith("javafx") else "library"
    return text(f"compiling.needs-{kind}", file=file, package=package)


def stand_ins(texts: Iterable[str]) -> list[Source]:
    """The library classes that these files use, and that the kit has a version of."""
    if not any(re.search(r"\bjavafx\.util\.(Pair\b|\*)", each) for each in texts):
        return []
    pair = Path(__file__).with_name("stand_ins") / "Pair.java"
    return [Source("(library)/Pair.java", pair.read_text("utf-8"))]


def is_no_librarys_doing(error: CompileError, source: str) -> bool:
    """For the errors of code from which nothing has been taken out yet."""
    if re.search(r"\bextends\b|\bimport\s+(static\b|lombok\b)", source):
        return False  # these bring in names
    unknown_variable = re.search(r"symbol: +variable [a-z]\w*\s+location: class", error.message)
    return bool(unknown_variable) or error.code == "compiler.err.already.defined"


def changing_methods(outlines: Iterable[Outline]) -> set[str]:
    """The names of the methods that write to a field, themselves or through others."""
    methods = [m for file in outlines for java in file.classes for m in java.methods]
    names = {method.name for method in methods if method.sets or method.fills} - {"<init>"}
    while callers := {m.name for m in methods if m.calls & names} - names - {"<init>"}:
        names |= callers
    return names


def only_shows(statement: str, unknown_at: int, changing: Collection[str]) -> bool:
    """Whether it begins with the name that is unknown, and changes nothing of the student's."""
    first = FIRST_NAME.match(statement)
    if not first or unknown_at >= first.end() or re.search(r"\+\+|--|->|::|\{", statement):
        return False
    rest = statement[first.end() :]
    is_declaration = re.match(r"\s*(<.*?>)?[\s\[\]]*[\w$]", rest) is not None
    # The call on the library's object may share a name such as `add` with a student's method.
    on_library = unknown_at < first[0].rfind(".") or is_declaration
    calls = re.findall(r"([\w$]+)\s*\(", rest if on_library else statement)
    return not any(name in changing for name in calls)
