"""Users' text made harmless for terminals, logs, pages and spreadsheets."""

import re

from kmeans_kit.wording import Language, Text

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_LINE_END = re.compile(r"\r\n?")
# Controls, invisible and direction marks, and what XML or UTF-8 cannot hold. The joiners
# U+200C and U+200D stay, since names in some scripts need them.
_HIDDEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LOG_COMMAND = re.compile(r"^[^\S\n]*:(?=:)|##(?=(?:vso)?\[)", re.MULTILINE)


def visible(text: str) -> str:
    """Drops colours and spells out hidden characters. Lines are numbered as Java numbers them."""
    text = _LINE_END.sub("\n", _COLOUR.sub("", text))
    return _HIDDEN.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def without_log_commands(text: str) -> str:
    """CI runners obey a line that starts with `::`, and `##[` anywhere."""
    return _LOG_COMMAND.sub(r"\g<0> ", text)


def printable(text: str) -> str:
    """Text that a terminal or a CI log only shows. Newlines and tabs stay."""
    return without_log_commands(visible(text))


def one_line(text: str) -> str:
    return printable(" ".join(visible(text).split()))


def said(words: Text, language: Language) -> str:
    """Any Text may quote the student."""
    return printable(words.say(language)).strip()


def inert(cell: str) -> str:
    """For a spreadsheet, which would run a cell that starts like a formula."""
    cell = one_line(cell)
    is_number = re.fullmatch(r"[+-]\d+([.,]\d+)?", cell)
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) and not is_number else cell


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def label(name: str) -> str:
    """The name of a point or a column, for a table or a chart."""
    return clipped(one_line(name), 40)
