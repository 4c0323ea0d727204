"""The little that must be known about Java source before a JVM has parsed it."""

import re
from itertools import pairwise

# Unclosed comments and strings run to the end, so that no input is scanned twice.
TOKEN = re.compile(
    r"//[^\n]*|/\*.*?(?:\*/|\Z)"
    r'''|(""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?|[\w$]+|\S)''',
    re.DOTALL,
)


# The package of each class that students commonly forget to import.
USUAL_IMPORTS = dict.fromkeys(
    [
        *("Arrays", "Collections", "Comparator", "Iterator", "Objects", "Optional", "Random"),
        *("ArrayList", "Collection", "LinkedList", "List", "Queue", "Scanner", "Stack", "Vector"),
        *("HashMap", "HashSet", "LinkedHashMap", "Map", "Set", "TreeMap", "TreeSet"),
    ],
    "java.util",
) | dict.fromkeys(["Collectors", "DoubleStream", "IntStream", "Stream"], "java.util.stream")


def tokens(source: str) -> list[str]:
    """Words, literals and symbols, without comments and white space."""
    return [token for token in TOKEN.findall(source) if token]


def masked(source: str) -> str:
    """With spaces for comments and zeros for literals, so that all code keeps its place."""

    def mask(match: re.Match[str]) -> str:
        if match[1] and match[1][0] not in "\"'":
            return match[0]
        return re.sub(".", "0" if match[1] else " ", match[0])

    return TOKEN.sub(mask, source)


def top_level_types(source: str) -> set[str]:
    names = set()
    depth = 0
    for token, following in pairwise(tokens(source)):
        depth += (token == "{") - (token == "}")
        if depth == 0 and token in ("class", "interface", "enum", "record"):
            names.add(following)
    return {name for name in names if name.isidentifier()}


def package(source: str) -> list[str]:
    return next(iter(_dotted_names(source, "package")), [])


def imports(source: str) -> list[list[str]]:
    return _dotted_names(source, "import")


def _dotted_names(source: str, keyword: str) -> list[list[str]]:
    found = re.findall(rf"\b{keyword} (?:static )?(\w+(?: \. \w+)*+)", " ".join(tokens(source)))
    return [name.split(" . ") for name in found]
