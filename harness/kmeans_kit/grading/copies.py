"""Spots copies of the model solutions, which are public."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, pairwise

from kmeans_kit.intake.java_text import tokens
from kmeans_kit.records import Source
from kmeans_kit.starter import handout_folder

# Where the gaps take fewer tokens than this, honest work can match the model by chance.
FEWEST_OWN_TOKENS = 150
END_OF_TYPE = re.compile(r"int|double|boolean|void|\]")  # as the models have them


def copied_file(sources: Sequence[Source], tasks: tuple[str, ...]) -> str | None:
    """A file that differs from a model's only in names, comments, layout, package and imports."""
    models = _models(tasks)
    return next((source.path for source in sources if _code(source.text) in models), None)


@cache
def _models(tasks: tuple[str, ...]) -> set[str]:
    models = set()
    for task in tasks:
        for file in handout_folder(task, solution=True).glob("*.java"):
            solution = file.read_text("utf-8")
            starter = handout_folder(task, solution=False) / file.name
            given = tokens(starter.read_text("utf-8")) if starter.exists() else []
            if len(tokens(solution)) - len(given) >= FEWEST_OWN_TOKENS:
                models.add(_code(solution))
    return models


def _code(source: str) -> str:
    body = re.sub(r"^(?:(?:package|import) [^;]*+; )*+", "", " ".join(tokens(source)))
    return " ".join(_numbered(body.split(" ")))


def _numbered(words: list[str]) -> Iterator[str]:
    """With a number for each name that the code declares: `int n = 1; n++` is `int 0 = 1; 0++`."""
    numbers = count()
    members: dict[str, int] = {}
    variables: dict[str, int] = {}  # of the method that is being read
    depth = 0
    for before, word in pairwise(["", *words]):
        depth += (word in ("{", "(")) - (word in ("}", ")"))
        if word == "}" and depth == 1:
            variables = {}
        if END_OF_TYPE.fullmatch(before) and word.isidentifier():
            (variables if depth > 1 else members)[word] = next(numbers)
        yield str(variables.get(word, members.get(word, word)))
