"""What a student typed or pasted into the platform's text box, which arrives as HTML."""

import html
import re

from kmeans_kit.intake import java_text
from kmeans_kit.intake.decoding import decode
from kmeans_kit.intake.files import File
from kmeans_kit.intake.limits import SOURCE_BYTES

PAGE = "onlinetext.html"
TEXT = "onlinetext.txt"
SOURCE = "onlinetext.java"
# Not html.parser, which takes n² steps for a page of unclosed tags.
LINE_ENDS = re.compile(r"(?:</?(?:br|div|h\d|li|p|pre|tr)\b[^<>]*>\n?)+", re.IGNORECASE)
TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
FIRST_LINE = re.compile(
    r"^[ \t]*(?:(?:package|import) [\w.* ]+;"
    r"|(?:(?:public|final|abstract) )*(?:class|record|interface|enum) \w)",
    re.MULTILINE,
)


def as_text(file: File) -> File:
    """The page as a text file. Any other file stays as it is."""
    if file.path != PAGE or not file.read or file.size > SOURCE_BYTES:
        return file
    words = html.unescape(TAG.sub("", LINE_ENDS.sub("\n", decode(file.read()))))
    return _file(TEXT, words.replace("\u00a0", " ").strip() + "\n")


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
