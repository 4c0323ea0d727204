"""A class's mistakes in groups, each with an example that can go on the projector."""

import re
from typing import NamedTuple

from kmeans_kit.intake.export import without_accents
from kmeans_kit.records import Check, Mistake
from kmeans_kit.report.example_cells import input_rows, table_row
from kmeans_kit.report.harmless import clipped, one_line, said
from kmeans_kit.report.phrases import description_of, explanation_of, title_of
from kmeans_kit.wording import Language, Text

OWN_NAME = re.compile(r"`(?!(?:default|double|else|float|if|int|long|return)`)[a-z][\w$.]*`")
SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Group(NamedTuple):
    """Mistakes with one message, in one step."""

    title: str
    check: str
    check_description: str
    id: str


class WordedExample(NamedTuple):
    """A mistake's smallest input, in words, to discuss in class."""

    size: int
    explanation: str
    inputs: list[tuple[str, list[str]]]
    heading: str
    table: list[tuple[str, list[str], list[str], bool]]  # label, expected, actual, differs


def group_of(mistake: Mistake, language: Language, student: str) -> Group:
    title = re.sub(r"\S*/(?=\S+\.java)", "", title_of(mistake, language))
    if mistake.id == "compile-error":
        title = _compile_title(mistake, title)
    check = Check(mistake.check, mistake.task, "failed")
    description = description_of(check, language) if mistake.check else ""
    return Group(without_name(title, student), mistake.check, description, mistake.id)


def _compile_title(mistake: Mistake, title: str) -> str:
    """Which variable it was makes no other mistake. A rare error is told by javac's own words."""
    what = mistake.title.values.get("what")
    if isinstance(what, Text) and what.key == "judge.javac-title" and mistake.quote:
        first_line = one_line(mistake.quote.splitlines()[0])
        return f"{title} ({clipped(first_line, 80)})"
    return OWN_NAME.sub("`…`", title)


def example_of(mistake: Mistake, language: Language, student: str) -> WordedExample | None:
    if not (example := mistake.counterexample):
        return None
    return WordedExample(
        len(str(example.inputs)),
        without_name(explanation_of(mistake, language), student),
        input_rows(example, language),
        said(example.heading, language) if example.heading else "",
        [table_row(row, language) for row in example.table],
    )


def without_name(words: str, student: str) -> str:
    """Students put their names into packages, classes, files and messages."""
    name = student.casefold()
    spellings = f"{name} {without_accents(name)} {name.translate(SPELT_OUT)}"
    parts = set(re.findall(r"[^\W\d_]{3,}", spellings))

    def hidden(found: re.Match[str]) -> str:
        """Prose in lower case stays: a student called Mark must not take the word away."""
        pieces = re.findall(r"[^\W\d_][^\W\d_A-ZÄÖÜ]*", found[0])
        is_prose = found[0].isalpha() and found[0].islower()
        return "…" if not is_prose and parts & {each.casefold() for each in pieces} else found[0]

    return re.sub(r"\w+(?:[./$]\w+)*", hidden, words)
