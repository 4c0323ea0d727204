"""Slips that come from copying code, and that can be undone without a guess at what it means."""

import html
import re

from msgspec.structs import replace

from kmeans_kit.intake.java_text import masked
from kmeans_kit.java_code import CompileError

ENTITY = re.compile(r"&(?:amp;)*(?:lt|gt|amp|quot|apos|nbsp|#\d{2,3}|#x[0-9a-fA-F]{2});")
SPACE = re.compile("[\u00a0\u2000-\u200a\u2028\u202f\u205f\u3000\u200b-\u200f\u2060\ufeff]")
TYPOGRAPHY = {"\u2212": "-", "–": "-", "“": '"', "”": '"', "„": '"', "‘": "'", "’": "'"}
TYPOGRAPHIC = re.compile(f"[{''.join(TYPOGRAPHY)}]")
FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
DEFAULT_PACKAGE = re.compile(r"\bpackage[ \t]+\(?default(?:[ \t]+package)?\)?[ \t]*;")


def undone(text: str, error: CompileError) -> tuple[str, CompileError] | None:
    """The text without the slip that is in the error's line, and the error by that slip's name."""
    line = "".join(masked(text).split("\n")[error.place.line - 1 :][:1])
    for name, pattern, meant in [
        ("pasted-entity", ENTITY, _character),
        ("pasted-space", SPACE, lambda _: " "),
        ("pasted-typography", TYPOGRAPHIC, lambda match: TYPOGRAPHY[match[0]]),
        ("pasted-fence", FENCE, lambda _: ""),
        ("default-package", DEFAULT_PACKAGE, lambda _: ""),
    ]:
        if found := pattern.search(line):
            return pattern.sub(meant, text), replace(error, code=name, message=found[0].strip())
    return None


def _character(entity: re.Match[str]) -> str:
    """Text that went through two pages has `&amp;lt;`."""
    character = html.unescape(re.sub(r"(?:amp;)+(?=.)", "", entity[0]))
    return character if character.isprintable() else " "
