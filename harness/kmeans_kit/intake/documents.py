"""What a teacher may have to read beside the code: PDFs, texts and photos."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from kmeans_kit.intake.files import File, is_source
from kmeans_kit.intake.limits import DOCUMENT_BYTES, DOCUMENTS
from kmeans_kit.intake.submission import unpacked

# Nothing that a browser or a double click would run: no HTML, SVG or macros.
ENDINGS = (".pdf", ".docx", ".odt", ".pages", ".txt", ".md", ".png", ".jpg", ".jpeg", ".heic")


class Document(NamedTuple):
    name: str
    content: bytes


def is_document(path: str) -> bool:
    return path.lower().endswith(ENDINGS) and not is_source(path)


def read_documents(files: Sequence[File], paths: Sequence[str]) -> list[Document]:
    """The documents among these paths, as far as the limits allow, and PDFs before pictures."""
    ranked = sorted(filter(is_document, paths), key=_rank)[:DOCUMENTS]
    found: dict[str, Document] = {}
    room = DOCUMENT_BYTES
    for file in unpacked(files) if ranked else ():
        if file.path in ranked and file.read and file.size <= room:
            room -= file.size
            found[file.path] = Document(PurePosixPath(file.path).name, file.read())
    return [found[path] for path in ranked if path in found]


def _rank(path: str) -> int:
    return next(rank for rank, ending in enumerate(ENDINGS) if path.lower().endswith(ending))
