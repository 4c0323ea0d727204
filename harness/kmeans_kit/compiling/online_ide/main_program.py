"""Puts what stands outside any class into one. Statements go into its `main`.

int k = 3;                      class MainProgram { static int k; ... main(...) { k = 3;
println(twice());               println(twice()); }
int twice() { return 2 * k; }   static int twice() { return 2 * k; } }
"""

import re
from itertools import groupby

from kmeans_kit.compiling.layout import Edit, Layout, Piece, edited
from kmeans_kit.intake.java_text import TOKEN

KEYWORD = r"(?:else|new|return|throw|do|try|catch|var|if|for|while|switch)\b"
TYPE = rf"(?!{KEYWORD})[\w$.]++(?:\s*+<[\w$.,?<>\[\]\s]*>)?(?:\s*+\[\s*+\])*+"
METHOD = re.compile(rf"(?:(?:public|private|static)\s+)*{TYPE}\s++[\w$]++\s*+\([^()]*+\)[^()]*$")
VARIABLE = re.compile(rf"(?:final\s+)?(?P<type>{TYPE})\s++(?P<name>[\w$]++)\s*+(?P<end>=\s*|;)")
MAIN = "public static void main(String[] kit$arguments) throws Exception {"


def wrapped(text: str, class_name: str) -> str:
    layout = Layout(text)
    pieces = [each for each in layout.pieces() if not re.match(r"import\b|package\b|;", each.head)]
    loose = [piece for piece in pieces if not piece.is_class]
    if not loose or not layout.balanced:
        return text
    # A class between loose pieces ends up inside. The others follow, so that it still sees them.
    interleaved = any(
        loose[0].start < each.start < loose[-1].start for each in pieces if each.is_class
    )
    inside = pieces if interleaved else loose
    runs = [list(run) for is_member, run in groupby(inside, _is_member) if not is_member]
    members = [piece for piece in inside if _is_member(piece)]
    fields, shared = _shared_variables(layout, runs, members)
    edits = [Edit(inside[0].start, inside[0].start, f"class {class_name} {{ {fields}")]
    if runs:
        edits += _main(text, runs, shared)
    edits += [Edit(m.start, m.start, "static ") for m in members if "static" not in m.head.split()]
    return edited(text, [*edits, Edit(inside[-1].end, inside[-1].end, " }")])


def _is_member(piece: Piece) -> bool:
    return piece.is_class or (piece.body is not None and METHOD.match(piece.head) is not None)


def _shared_variables(
    layout: Layout, runs: list[list[Piece]], members: list[Piece]
) -> tuple[str, list[Edit]]:
    """Loose methods see loose variables, so those become fields."""
    methods = "".join(layout.code[m.start : m.end] for m in members if not m.is_class)
    words = set(re.findall(r"[\w$]+", methods))
    fields, edits = "", []
    for piece in (piece for run in runs for piece in run):
        variable = VARIABLE.match(layout.code, piece.start, piece.end)
        if variable and variable["name"] in words:
            kind = " ".join(variable["type"].split())
            fields += f"static {kind} {variable['name']}; "
            array = f"new {kind}" if layout.code.startswith("{", variable.end()) else ""
            start = "" if variable["end"] == ";" else f"{variable['name']} = {array}"
            edits.append(Edit(piece.start, variable.end(), start))
    return fields, edits


def _main(text: str, runs: list[list[Piece]], shared: list[Edit]) -> list[Edit]:
    """The longest run of statements stays in its lines, and any others move to its two ends."""
    spans = [(run[0].start, run[-1].end) for run in runs]
    start, end = max(spans, key=lambda span: span[1] - span[0])
    before = "".join(_one_line(text, span, shared) for span in spans if span[0] < start)
    after = "".join(_one_line(text, span, shared) for span in spans if span[0] > start)
    return [
        *(Edit(*span) for span in spans if span != (start, end)),
        Edit(start, start, MAIN + before),
        *(edit for edit in shared if start <= edit.start < end),
        Edit(end, end, after + "} "),
    ]


def _one_line(text: str, span: tuple[int, int], shared: list[Edit]) -> str:
    start, end = span
    edits = [Edit(e.start - start, e.end - start, e.text) for e in shared if start <= e.start < end]
    without_comments = TOKEN.sub(lambda token: token[1] or " ", edited(text[start:end], edits))
    return without_comments.replace("\n", " ")
