"""The text files of a submission that its program may want to read."""

import re

from kmeans_kit.intake import limits
from kmeans_kit.intake.decoding import decode
from kmeans_kit.intake.files import File
from kmeans_kit.records import Source
from kmeans_kit.wording import KitError

NAME = re.compile(r"(?i)(^|/)[^./]+$|\.(csv|tsv|txt|dat|data|arff|in|tab|pts|properties)$")
NUMBER = re.compile(r"\d+")


class DataFiles:
    """Never refuses a submission: what is damaged, too large or no table is just left out."""

    def __init__(self) -> None:
        self.kept: list[Source] = []
        self._to_read = limits.DATA_READ_BYTES
        self._to_keep = limits.ALL_DATA_BYTES

    def offer(self, file: File) -> None:
        wanted = NAME.search(file.path) and len(self.kept) < limits.DATA_FILES
        if not wanted or not file.read or file.size > self._to_read:
            return
        self._to_read -= file.size
        try:
            content = file.read()
        except (KitError, OSError):
            return
        room = min(limits.DATA_BYTES, self._to_keep)
        if len(content) > room:
            content = content[: content.rfind(b"\n", 0, room) + 1]
        if _is_table(text := decode(content)):
            self._to_keep -= len(content)
            self.kept.append(Source(file.path, text))


def _is_table(text: str) -> bool:
    lines = [line for line in text[:5000].splitlines() if line.strip()]
    return "\0" not in text and 2 * sum(bool(NUMBER.search(line)) for line in lines) > len(lines)
