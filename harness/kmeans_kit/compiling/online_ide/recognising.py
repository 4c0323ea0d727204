"""Which files are in the Online-IDE's dialect. An export says so; pasted code has to show it."""

import re
from collections.abc import Collection, Sequence

from kmeans_kit.compiling.layout import Layout
from kmeans_kit.intake.java_text import masked
from kmeans_kit.intake.workspaces import is_from_workspace
from kmeans_kit.records import Source

MARK = "Online-IDE"  # the starter has it in a comment
REFUSED_THERE = re.compile(r"^[ \t]*(?:import\s+(?:static\s+)?javax?\.|package\s)", re.MULTILINE)
BUILT_IN = re.compile(r"(?<![\w.$])(?:print(?:ln)?|new (?:World|Circle|Rectangle))\s*\(")
DECLARES_BUILT_IN = re.compile(
    r"(?:\b(?!else\b|do\b)\w++|\w>|\])[ \t]++(print(?:ln)?)\s*\("
    r"|\b(?:class|record)\s+(World|Circle|Rectangle)\b"
)
STATEMENT = re.compile(r"(?:(?:for|while|if)\s*\(|[\w$.]+\s*\(.*\)\s*;$|new\s)", re.DOTALL)


def in_dialect(sources: Sequence[Source], broken: Collection[str]) -> set[str]:
    """The paths. `broken` are those with a syntax error."""
    exported = {each.path for each in sources if is_from_workspace(each.path)}
    others = [each for each in sources if each.path not in exported]
    loose = {each.path for each in others if each.path in broken and _has_statements(each.text)}
    if any(REFUSED_THERE.search(each.text) for each in others):
        return exported | loose
    shown = loose or any(MARK in each.text for each in others) or _uses_built_ins(others)
    return {each.path for each in sources} if exported or shown else set()


def _has_statements(text: str) -> bool:
    layout = Layout(text)
    pieces = layout.pieces() if layout.balanced else []
    class_closed_early = any(piece.head.startswith(("private", "return")) for piece in pieces)
    return not class_closed_early and any(STATEMENT.match(piece.head) for piece in pieces)


def _uses_built_ins(sources: Sequence[Source]) -> bool:
    if not any(BUILT_IN.search(each.text) for each in sources):  # spares nearly all the masking
        return False
    code = "\n".join(masked(each.text) for each in sources)
    declared = {name for names in DECLARES_BUILT_IN.findall(code) for name in names}
    return any(re.findall(r"\w+", use)[-1] not in declared for use in BUILT_IN.findall(code))
