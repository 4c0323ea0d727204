"""Operators that compile in both, and mean something else in the Online-IDE."""

import re
from collections.abc import Iterable, Iterator

from kmeans_kit.compiling.layout import Edit, edited
from kmeans_kit.java_code import Operation

BY_VALUE = {"String", "Double", "Integer", "Long", "Character", "Boolean"}
TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


def escaped(text: str) -> str:
    """Java counts an emoji as two characters. Without any, its offsets are Python's."""

    def escape(emoji: re.Match[str]) -> str:
        digits = emoji[0].encode("utf-16-be").hex()
        return f"\\u{digits[:4]}\\u{digits[4:]}"

    return TWO_UNITS.sub(escape, text)


def with_their_meaning(text: str, operations: Iterable[Operation]) -> str:
    """Operations come outermost first."""
    return edited(text, [edit for each in operations for edit in _edits(each)])


def _edits(operation: Operation) -> Iterator[Edit]:
    left, right = operation.left, operation.right
    if operation.kind == "PLUS":
        for array in (each for each in (left, right) if each.type.endswith("[]")):
            yield Edit(array.start, array.start, " onlineide.BuiltIn.shown(")
            yield Edit(array.end, array.end, ")")
    elif operation.kind == "DIVIDE":
        if not right.literal and {"double", "Double"} & {left.type, right.type}:
            # 1 / 0 throws in the pupil's own line, where a helper method would not.
            name = f"kit${right.start}"
            yield Edit(right.start, right.start, "((Object) (double) (")
            yield Edit(
                right.end, right.end, f") instanceof Double {name} && {name} != 0 ? {name} : 1 / 0)"
            )
    elif left.type in BY_VALUE and right.type in BY_VALUE:
        negation = "!" if operation.kind == "NOT_EQUAL_TO" else ""
        yield Edit(left.start, left.start, f" {negation}onlineide.BuiltIn.same(")
        yield Edit(left.end, right.start, ",")
        yield Edit(right.end, right.end, ")")
