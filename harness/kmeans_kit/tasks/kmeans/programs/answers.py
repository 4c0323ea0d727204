"""Likely arguments and typed answers. They are only tried: the run shows which ones fit."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

K = "{k}"  # stands for the number of clusters
FILE, LIMIT, TOLERANCE = "data.txt", "100", "0.000001"
MOST_ARGUMENTS = 8


class Answers(NamedTuple):
    words: tuple[str, ...] = ()
    is_guess: bool = False  # one of them is a number whose meaning is not known

    def with_k(self, k: int) -> tuple[str, ...]:
        return tuple(word.replace(K, str(k)) for word in self.words)

    @property
    def sets_k(self) -> bool:
        return K in self.words


TYPED = (
    Answers((K,)),
    Answers((FILE, K)),
    Answers((K, FILE)),
    Answers((K, LIMIT, LIMIT, LIMIT), is_guess=True),
    Answers((FILE, K, LIMIT, LIMIT), is_guess=True),
    Answers((LIMIT, K, LIMIT), is_guess=True),
    Answers(("1", K, LIMIT, LIMIT), is_guess=True),  # the first entry of a menu
    Answers((K, TOLERANCE, LIMIT), is_guess=True),
    Answers((K,) * 6, is_guess=True),
)


def likely_arguments(source: str) -> list[Answers]:
    """By what the file with `main` does with each: it parses it, compares it, or else opens it."""
    declared = re.search(r"\bmain\s*\([^)]*?(\w+)\s*(?:\[\s*\])?\s*\)", source)
    if not declared:
        return [Answers()]
    name = declared[1]
    indices = [int(each) for each in re.findall(rf"\b{name}\s*\[\s*(\d)\s*\]", source)]
    if not indices and (options := _options(name, source)):
        return [Answers(), *islice(_with_k(options), 4)]
    if not indices:
        is_passed_on = len(re.findall(rf"\b{name}\b", source)) > 1
        return [Answers(), *(TYPED[:3] if is_passed_on else ())]
    count = min(max(indices) + 1, MOST_ARGUMENTS)
    words = [_word(rf"{name}\s*\[\s*{index}\s*\]", index, source) for index in range(count)]
    return [Answers(), *islice(_with_k(words), 4)]


def _options(name: str, source: str) -> list[str]:
    """As in `case "-k": k = Integer.parseInt(args[++i])`."""
    value = rf"{name}\s*\[\s*(?:\+\+\s*\w+|\w+\s*\+\s*1)\s*\]"
    found = re.findall(rf'"(--?\w+)"([^";]{{0,80}}{value})', source)[:MOST_ARGUMENTS]
    pairs = [(flag, _word(value, at, use)) for at, (flag, use) in enumerate(found)]
    return [word for pair in pairs for word in pair]


def _word(argument: str, index: int, source: str) -> str:
    if re.search(rf"(parseInt|parseLong|Integer\.\w+|new Integer)\s*\(\s*{argument}", source):
        return LIMIT
    if re.search(rf"(Double|Float)(\.\w+)?\s*\(\s*{argument}", source):
        return TOLERANCE
    choices = re.findall(rf'{argument}\s*\.equals\w*\s*\(\s*"([^"]+)"', source)
    if choices:
        return str(max(choices, key=lambda choice: bool(re.search("(?i)mean|eucl", choice))))
    return f"file{index + 1}.txt"


def _with_k(words: list[str]) -> Iterator[Answers]:
    """Any of the whole numbers may be k."""
    places = [at for at, word in enumerate(words) if word == LIMIT]
    for at in places:
        yield Answers((*words[:at], K, *words[at + 1 :]), is_guess=len(places) > 2)
    if not places:
        yield Answers(tuple(words))
