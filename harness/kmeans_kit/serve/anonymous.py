"""Keeps names off the projector.

A self-check comes without a name, but pupils put theirs into files, classes and variables, which
a finding may quote. So every word that a pupil chose is left out: `AdasKMeans.java` becomes
`….java`, while `KMeans.java` and `distance` stay, since the starter has them too.
"""

import re
from collections.abc import Collection, Iterable
from typing import Any

from msgspec.structs import replace

from kmeans_kit.intake.java_text import tokens
from kmeans_kit.records import Mistake, Source
from kmeans_kit.wording import Text

WORD = re.compile(r"[^\W\d_]\w+")


def words_in(sources: Iterable[Source]) -> set[str]:
    return {
        word for each in sources for word in WORD.findall(" ".join([each.path, *tokens(each.text)]))
    }


def without_words(mistake: Mistake, chosen: Collection[str]) -> Mistake:
    def cleaned(value: Any) -> Any:
        """Only what is filled into a sentence: the sentence itself is the kit's."""
        if isinstance(value, Text):
            return Text(value.key, {name: cleaned(each) for name, each in value.values.items()})
        if isinstance(value, str):
            return WORD.sub(lambda found: "…" if found[0] in chosen else found[0], value)
        return value

    return replace(mistake, title=cleaned(mistake.title), explanation=cleaned(mistake.explanation))
