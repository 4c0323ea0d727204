"""The keys of an exercise file, and messages that name the one at fault."""

import reprlib
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Annotated, Any, Literal

from msgspec import Meta, ValidationError, convert

from kmeans_kit.wording import KitError, Language, Text, text

OneLine = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]+\Z")]
Names = Annotated[list[OneLine], Meta(min_length=1)]
Section = dict[str, Any]

# Each key is described by the text `exercise.needs-<key>`.
KEYS: Section = {
    "version": Literal[1],
    "points": Annotated[float, Meta(gt=0, le=1e6)],
    "language": Language,
    "tasks": Names,
    "require_contract": bool,
    "solution": OneLine,
    "skeleton": OneLine,
    "data_files": list[OneLine],
    "arguments": list[str],
    "input": str,
    "statements": str,
    "adapter": OneLine,
    "given": list[OneLine],
    "stand_ins": list[OneLine],
    "weights": Section,
    "fixtures": list[Section],
}


def checked(section: Section, types: Section, kind: str = "key") -> Section:
    """The section's values, each converted to its key's type. `kind` is "key" or "check"."""
    fields = {}
    for key, value in section.items():
        if key not in types:
            # TOML files a line under the nearest heading above it, which surprises people.
            misplaced = text("exercise.misplaced", key=key)
            raise KitError(misplaced if key in KEYS else unknown(kind, key, types))
        try:
            fields[key] = convert(value, types[key])
        except ValidationError:
            needs = text(f"exercise.needs-{'weight' if kind == 'check' else key}")
            shown = reprlib.repr(value)
            raise KitError(text("exercise.value", key=key, value=shown, needs=needs)) from None
    return fields


def unknown(kind: str, name: str, known: Iterable[str]) -> Text:
    """Names a typo with its near miss, or else with all that would have been right."""
    subject = text(f"exercise.unknown-{kind}", name=name)
    if near := get_close_matches(name.lower(), known, n=1):
        return text("exercise.near-miss", subject=subject, near=near[0])
    return text("exercise.choices", subject=subject, known=", ".join(known))
