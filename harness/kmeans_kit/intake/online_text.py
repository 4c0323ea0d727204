"""What a student typed or pasted into the platform's text box, which arrives as HTML."""

import re
from html.parser import HTMLParser

from kmeans_kit.intake import java_text
from kmeans_kit.intake.decoding import decode
from kmeans_kit.intake.files import File
from kmeans_kit.intake.limits import SOURCE_BYTES

PAGE = "onlinetext.html"
TEXT = "onlinetext.txt"
SOURCE = "onlinetext.java"
LINE_ENDS = ("br", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "p", "pre", "tr")
FIRST_LINE = re.compile(
    r"^[ \t]*(?:(?:package|import) [\w.* ]+;"
    r"|(?:(?:public|final|abstract) )*(?:class|record|interface|enum) \w)",
    re.MULTILINE,
)


def as_text(file: File) -> File:
    """The page as a text file. Any other file stays as it is."""
    if file.path != PAGE or not file.read or file.size > SOURCE_BYTES:
        return file
    reader = _Reader()
    reader.feed(decode(file.read()))
    reader.close()
    return _file(TEXT, "".join(reader.pieces).replace("\u00a0", " ").strip() + "\n")


def source_in(file: File) -> File | None:
    """The classes in such a text, without the greeting above them and the words below."""
    if file.path != TEXT or not file.read or file.size > SOURCE_BYTES:
        return None
    words = decode(file.read())
    start = FIRST_LINE.search(words)
    code = words[start.start() : words.rfind("}") + 1] if start else ""
    return _file(SOURCE, code + "\n") if java_text.top_level_types(code) else None


def _file(path: str, content: str) -> File:
    data = content.encode("utf-8", "replace")
    return File(path, len(data), lambda: data)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in LINE_ENDS and self.pieces and not self.pieces[-1].endswith("\n"):
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)
