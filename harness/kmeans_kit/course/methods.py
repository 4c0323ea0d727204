"""Compares methods between the skeleton, the solution and a submission, and swaps them.

It goes by braces and words alone, since a skeleton often does not compile.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from kmeans_kit.compiling.layout import Edit, Layout, Piece, edited
from kmeans_kit.intake.java_text import TOKEN, tokens
from kmeans_kit.records import Frame, Source

PACKAGE = re.compile(r"^[ \t]*package\s+[\w.]+\s*;", re.MULTILINE)
CLASS_NAME = re.compile(r"\b(?:class|interface|enum|record)\s+([\w$]+)")


class MemberName(NamedTuple):
    """What tells a method from the others, in each version of a program."""

    owner: str
    method: str
    parameters: int


class ClassMember(NamedTuple):
    """A method, a constructor or a field."""

    source: Source
    owner: Piece
    piece: Piece

    @property
    def name(self) -> MemberName:
        plain = re.sub(
            r"<[^()]{0,200}?>", "", self.piece.head
        )  # a comma in Map<A, B> parts nothing
        inside = plain.partition("(")[2].rpartition(")")[0].strip() if self.piece.is_code else ""
        return MemberName(class_name(self.owner), self.piece.name, inside.count(",") + bool(inside))

    @property
    def text(self) -> str:
        return self.source.text[self.piece.start : self.piece.end]

    @property
    def words(self) -> list[str]:
        return tokens(self.text)

    @property
    def place(self) -> Frame:
        line = self.source.text.count("\n", 0, self.piece.start) + 1
        return Frame(self.source.path, line, self.piece.name)

    def holds(self, frame: Frame) -> bool:
        first = self.place.line
        return frame.file == self.source.path and 0 <= frame.line - first <= self.text.count("\n")


Methods = dict[MemberName, ClassMember]


def class_name(piece: Piece) -> str:
    found = CLASS_NAME.search(piece.head)
    return found[1] if found else ""


def members(sources: Sequence[Source]) -> Iterator[ClassMember]:
    for source in sources:
        layout = Layout(source.text)
        classes = [piece for piece in layout.pieces() if piece.is_class]
        for owner in classes:  # grows as it goes
            for piece in layout.pieces(owner):
                if piece.is_class:
                    classes.append(piece)
                yield ClassMember(source, owner, piece)


def methods(sources: Sequence[Source]) -> Methods:
    return {member.name: member for member in members(sources) if member.piece.is_code}


def unchanged(these: Methods, those: Methods) -> set[MemberName]:
    """Comments and layout make no difference."""
    return {name for name in these.keys() & those.keys() if these[name].words == those[name].words}


def code(source: Source) -> str:
    """Its words, without the package and the imports."""
    return re.sub(r"^(?:(?:package|import) [^;]*+; )*+", "", " ".join(tokens(source.text)))


def in_package(text: str, package: str) -> str:
    """Every line keeps its number."""
    return (f"package {package}; " if package else "") + PACKAGE.sub("", text, count=1)


def filled(
    sources: Sequence[Source], gaps: Collection[MemberName], solution: Sequence[Source]
) -> tuple[Source, ...]:
    """With the solution's methods in these gaps, and the helpers and fields that they use.

    Each goes on one line, so that the student's lines keep their numbers.
    """
    theirs = list(members(solution))
    models = methods(solution)
    own = list(members(sources))
    declared = {member.name for member in own}
    edits: dict[Source, list[Edit]] = {source: [] for source in sources}
    for member in own:
        if member.name not in gaps or not member.piece.is_code:
            continue
        model = models[member.name]
        brought = [model]
        for user in brought:  # grows as it goes
            for each in theirs:
                is_missing = each.name not in declared and each.owner == model.owner
                if is_missing and each.name.method in user.words:
                    declared.add(each.name)
                    brought.append(each)
        text = " ".join(_one_line(each.text) for each in brought)
        edits[member.source].append(Edit(member.piece.start, member.piece.end, text))
        package = PACKAGE.search(member.source.text)
        top = package.end() if package else 0
        imports = re.findall(r"^import\s+java\.[^;]+;", model.source.text, re.MULTILINE)
        edits[member.source].insert(0, Edit(top, top, " ".join(imports)))
    return tuple(Source(source.path, edited(source.text, edits[source])) for source in sources)


def _one_line(text: str) -> str:
    return TOKEN.sub(lambda token: token[1] or " ", text).replace("\n", " ")
