"""The task sheets and the starter: the kit's, or what the teacher put into DIR/starter."""

from contextlib import suppress

from markdown_it import MarkdownIt
from markupsafe import Markup

from kmeans_kit.intake.decoding import decode
from kmeans_kit.intake.files import is_source, walk
from kmeans_kit.records import Source
from kmeans_kit.serve.room import Room
from kmeans_kit.starter import handout_files
from kmeans_kit.starter.online_ide import WORKSPACE_FILE, workspace
from kmeans_kit.wording import KitError

MARKDOWN = MarkdownIt("js-default")  # with tables; HTML in a sheet stays text


def starter_files(room: Room) -> dict[str, bytes]:
    """Never the exercise file, which may name hidden fixtures and a solution."""
    own, exercise = room.folder.starter, room.exercise
    if own.is_dir():
        return {file.path: file.read() for file in walk(own) if file.read}
    if exercise.skeleton:  # the kit's sheet would describe other classes
        return {each.path: each.text.encode() for each in (*exercise.given, *exercise.skeleton)}
    files: dict[str, str] = {}
    for task in exercise.tasks:
        files |= handout_files(task, solution=False, language=room.language)
    return {name: content.encode() for name, content in files.items()}


def workspace_file(room: Room) -> bytes | None:
    """The kit's starter for the Online-IDE, unless the course or a task needs something else."""
    if not room.folder.starter.is_dir() and not room.exercise.skeleton:
        with suppress(KitError):
            files = workspace(list(room.exercise.tasks), solution=False, language=room.language)
            return files[WORKSPACE_FILE]
    return None


def sheets(files: dict[str, bytes]) -> list[Markup]:
    return [_as_html(decode(content)) for name, content in files.items() if _is_sheet(name)]


def sources(files: dict[str, bytes]) -> list[Source]:
    return [Source(name, decode(content)) for name, content in files.items() if is_source(name)]


def _is_sheet(name: str) -> bool:
    return name.lower().endswith(".md") and "/" not in name


def _as_html(sheet: str) -> Markup:
    tokens = MARKDOWN.parse(sheet)
    for token in tokens:
        if token.type.startswith("heading"):  # one level down, below the page's own title
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
    return Markup(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))
