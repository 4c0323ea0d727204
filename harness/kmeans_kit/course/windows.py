"""Stand-ins for the skeleton's windows that need a library, such as Processing."""

import re
from collections.abc import Sequence

from kmeans_kit.course.methods import ClassMember, members
from kmeans_kit.intake.java_text import imports, masked, top_level_types
from kmeans_kit.records import Source

INHERITED = "public void repaint(Object... any) {} public void setVisible(Object... any) {}"


def stand_in(source: Source, solution: Sequence[Source]) -> Source | None:
    """For a class that needs a library, if the rest only tells it what to show."""
    roots = {name[0] for name in imports(source.text)}
    packages = {word for each in solution for word in re.findall(r"package\s+(\w+)", each.text)}
    foreign = roots - packages - {"java", "javax"}
    classes = top_level_types(source.text)
    if len(classes) != 1 or not foreign:
        return None
    [name] = classes
    others = " ".join(masked(each.text) for each in solution if each != source)
    own = [member for member in members([source]) if member.name.owner == name]
    used = [m for m in own if m.piece.name == name or _is_used(m, others)]
    if not all(_shows_only(member) for member in used):
        return None
    lines = re.findall(r"^import\s+javax?\.[^;]+;", source.text, re.MULTILINE)
    lines.append(f"public class {name} {{ {INHERITED}")
    lines += [" ".join(m.piece.head.replace("@Override", "").split()) + " {}" for m in used]
    return Source(f"{name}.java", "\n".join([*lines, "}"]))


def _is_used(member: ClassMember, others: str) -> bool:
    """A method that another class declares as well may be that class's, and is left out."""
    name = re.escape(member.piece.name)
    if "private" in member.piece.head.split() or not re.search(rf"\.\s*{name}\b", others):
        return False
    return _shows_only(member) or not re.search(rf"[\w>\]]\s+{name}\b", others)


def _shows_only(member: ClassMember) -> bool:
    is_constructor = member.piece.name == member.name.owner
    return member.piece.is_code and (is_constructor or "void" in member.piece.head.split())
