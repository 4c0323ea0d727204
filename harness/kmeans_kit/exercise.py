"""Which tasks count, and how much."""

import re

from msgspec import Struct

from kmeans_kit.records import Rows, Source
from kmeans_kit.wording import Language, Text, locale_language, text


class OwnFixture(Struct, frozen=True):
    name: str
    points: Rows
    start: Rows
    max_iterations: int = 100
    hidden: bool = False
    left_out: tuple[str, ...] = ()  # columns of its table that were not used, unasked


class Start(Struct, frozen=True):
    """How the course's programs are started. What is None, the kit finds out by trying."""

    data: tuple[Source, ...] = ()  # text files for the program to read, found by base name
    arguments: tuple[str, ...] | None = None
    input: str | None = None  # what is typed
    statements: str | None = None  # Java to run in place of `main`
    proven_call: str = ""  # the kit's own guess in place of `main`, if the solution passed with it

    @property
    def inputs(self) -> tuple[str, ...]:
        """What the statements ask the kit for. Without `points`, they bring their own data."""
        words = set(re.findall(r"(?<![\w.\"])\w+(?![\w\"(])", self.statements or ""))
        asked = tuple(name for name in ("points", "start", "k", "limit") if name in words)
        return asked if "points" in asked else ()


class Exercise(Struct, frozen=True):
    points: float = 100
    language: Language | None = None
    tasks: tuple[str, ...] = ("kmeans",)
    weights: dict[str, float] = {}
    fixtures: tuple[OwnFixture, ...] = ()
    require_contract: bool = False  # any other shape of code is a finding
    adapter: str | None = None  # the teacher's, as Java source
    given: tuple[Source, ...] = ()  # used where a submission lacks the class
    stand_ins: tuple[Source, ...] = ()  # used even where it has the class
    solution: tuple[Source, ...] = ()  # the teacher's
    skeleton: tuple[Source, ...] = ()  # what was handed out
    start: Start = Start()

    def notices(self) -> tuple[Text, ...]:
        """What the teacher may not have meant."""
        return tuple(
            text("tables.left-out", fixture=fixture.name, columns=", ".join(fixture.left_out))
            for fixture in self.fixtures
            if fixture.left_out
        )

    def language_to_use(self, asked_for: Language | None) -> Language:
        return asked_for or self.language or locale_language()
