"""One source file while it is made to compile.

Nothing here guesses what wrong code means, so mended code never earns more than the student's own
correction would. Code is only taken out, and what used it then fails to compile and follows it:

    in a method's body    the body becomes a gap
    in `main`, which often is the whole program    it stops at that statement
    in its return type    likewise, and it returns Object
    in the header of a task sheet's method    it becomes the starter's gap
    in a field, elsewhere in a method's header or in an import    it is left out
    in a class's header    it is cut down to `class` and the name

Only a semicolon, a comma or a bracket is put in, where it can mean nothing else.
Where a missing library is the cause, less is taken out: see `libraries`.
"""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from kmeans_kit.compiling import braces, libraries, pasted
from kmeans_kit.compiling.layout import Edit, Layout, Piece, edited
from kmeans_kit.intake.java_text import masked
from kmeans_kit.java_code import CompileError, Contract, Gap
from kmeans_kit.wording import Text

GAP = 'throw new UnsupportedOperationException("TODO: does not compile");'
# No ordinary `catch` takes an Error, so it is seen whenever the code gets there.
EXCUSED_GAP = 'throw new LinkageError("cannot be compiled here");'
PASSED_OVER = "/* cannot be compiled here */;"
RETURN_TYPE = re.compile(rf"(?:{braces.MODIFIER}\s++)*+([\w$.<>\[\], ]{{1,200}}?)\s++[\w$]++\s*+\(")
MODIFIERS = re.compile(rf"(?:(?:{braces.MODIFIER}|@\w+)\s*+)*+")
ANNOTATION = re.compile(r"(@[\w$.]++)(?:\s*+\((?:[^()]|\([^()]*+\))*+\))?")
SUPERTYPES = re.compile(r"\b(?:extends|implements)\b")
TYPE = re.compile(r"[\w$]++(?:\s*+<[^(){};]*?>(?=[\s\[.]*+[\w$\]]))?")
UNREACHABLE = "compiler.err.unreachable.stmt"
NEVER_THROWN = "compiler.err.except.never.thrown.in.try"
NO_OVERRIDE = "compiler.err.method.does.not.override.superclass"
BODY_START = re.compile(r"\s+(?:\{|throws\b)")
PARAMETER = re.compile(r"\s++[\w$<>\[\]]++\s++[\w$]++\s*+[,)]")
LINE_END = re.compile(r"[ \t]*(?:\n|$)")


class Cut(NamedTuple):
    """How code that has an excuse, or stands in `main`, is taken out."""

    hollow: bool = False  # a `void` method is emptied
    by_statement: bool = False
    passes_over: bool = False  # the libraries that are missing only show things
    changing: Collection[str] = ()  # the methods whose calls must not be passed over


class Draft(Struct):
    path: str
    text: str
    error: CompileError | None = None  # the student's first
    gaps: tuple[Gap, ...] = ()
    excuse: Text | None = None
    lost: Text | None = None  # the excuse for a declaration that is gone, and that others may miss
    doubt: Text | None = None
    review: Text | None = None
    online_ide: bool = False
    packages: frozenset[str] = frozenset()  # of the libraries that it misses

    def mend_syntax(
        self, error: CompileError, excuse: Text | None, contracts: Sequence[Contract]
    ) -> bool:
        """Takes one step, since a parser that has lost its way also blames sound code."""
        before, layout = self.text, Layout(self.text)
        if undone := pasted.undone(self.text, error):
            self.text, error = undone
        elif not layout.balanced:
            self.text = edited(self.text, self._balancing(layout, error, excuse))
        elif mark := _missing_mark(layout, error):
            self.text = edited(self.text, [Edit(error.offset, error.offset, mark)])
        elif mended := _class_header(layout, error):
            self.text = edited(self.text, [mended])
        elif not excuse and (sheets := _sheets_header(layout, error, contracts)):
            method, name, header = sheets
            self._note_gap(name, method.start, method.end, excused=False)
            self.text = edited(self.text, [Edit(method.start, method.end, f"{header} {{{GAP}}}")])
        else:
            self.text = edited(self.text, self._taking_out(layout, error, excuse, Cut()))
        self._blame(error, excuse)
        return self.text != before

    def take_out(self, errors: Sequence[tuple[CompileError, Text | None]], cut: Cut) -> bool:
        """Errors come with their excuses."""
        before, layout = self.text, Layout(self.text)
        edits = []
        # What uses a library's variable shows only once that variable is gone. So it waits a round.
        mild = [pair for pair in errors if not pair[1] or _is_mild(layout, pair[0], cut)]
        for error, excuse in mild if cut.passes_over and mild else errors:
            edits += self._taking_out(layout, error, excuse, cut)
            self._blame(error, excuse)
        self.text = edited(self.text, dict.fromkeys(edits))
        return self.text != before

    def is_left_by_a_cut(self, error: CompileError) -> bool:
        """A statement that now stops the program makes those after it unreachable."""
        if error.code not in (UNREACHABLE, NEVER_THROWN):
            return False
        method = Layout(self.text).around(error.offset)[-1]
        return EXCUSED_GAP in self.text[method.start : method.end] or PASSED_OVER in self.text

    def _blame(self, error: CompileError, excuse: Text | None) -> None:
        if excuse:
            self.excuse = self.excuse or excuse
        else:
            self.error = self.error or error

    def _balancing(self, layout: Layout, error: CompileError, excuse: Text | None) -> list[Edit]:
        if not (body := braces.broken_body(layout.code, error.offset)):
            return braces.outer_repairs(layout.code, error)
        self._note_gap(*body, excuse is not None)
        return [Edit(body.start, body.end, f" {{{EXCUSED_GAP if excuse else GAP}}}")]

    def _taking_out(
        self, layout: Layout, error: CompileError, excuse: Text | None, cut: Cut
    ) -> list[Edit]:
        if not (chain := layout.around(error.offset)):
            return []
        if excuse and (annotation := _annotation(self.text, error)):
            return [annotation]
        *owners, piece = chain
        in_body = piece.is_code and piece.body_holds(error.offset)
        if not in_body:
            self.lost = self.lost or excuse
        is_finer = cut.by_statement and (excuse or (piece.name == "main" and error.statement))
        if is_finer and (edits := self._least(layout, piece, error, cut, excuse is not None)):
            self.lost = self.lost or excuse
            return edits
        if piece.is_class:
            return _without_supertypes(piece)
        if piece.body and not owners:  # perhaps a class whose header is broken
            return []
        if error.code == NO_OVERRIDE and self.text.startswith("@Override", error.offset):
            return [Edit(error.offset, error.offset + len("@Override"))]
        gap = EXCUSED_GAP if excuse else GAP
        if owners:
            self._note_gap(piece.name, piece.start, piece.end, excuse is not None)
        if piece.body and in_body:
            old = self.text[slice(*piece.body)].strip()
            if (
                excuse
                and cut.hollow
                and old
                and GAP not in old
                and _returns_nothing(piece, owners[-1])
            ):
                self.doubt = self.doubt or excuse
                return [Edit(*piece.body)]
            if GAP not in old and EXCUSED_GAP not in old:
                # An initialiser block must be able to end.
                return [Edit(*piece.body, gap if "(" in piece.head else f"if (true) {gap}")]
        returned = RETURN_TYPE.match(layout.code, piece.start, piece.start + len(piece.head))
        if (
            piece.body
            and returned
            and error.offset in range(*returned.span(1))
            and "resolve" in error.code
        ):
            return [Edit(*returned.span(1), "Object"), Edit(*piece.body, gap)]
        return [Edit(piece.start, piece.end)]

    def _least(
        self, layout: Layout, method: Piece, error: CompileError, cut: Cut, excused: bool
    ) -> list[Edit]:
        """Edits that keep the rest of the method, if there are any."""
        if not error.statement:
            return _parameter_as_object(layout, method, error)
        start, end, end_of_block = error.statement
        if error.code == NEVER_THROWN:
            thrown, opening = error.message.split()[1], layout.code.index("{", start) + 1
            return [Edit(opening, opening, f"if (false) throw ({thrown}) null;")]
        if error.code == UNREACHABLE:
            return [Edit(start, end_of_block)]
        if excused and cut.passes_over and _is_mild(layout, error, cut):
            return [Edit(start, end, PASSED_OVER)]
        if self.text[start:end] == EXCUSED_GAP:
            return []
        self._note_gap(method.name, start, end_of_block, excused)
        return [Edit(start, end_of_block, EXCUSED_GAP)]

    def _note_gap(self, name: str, start: int, end: int, excused: bool) -> None:
        first, last = (self.text.count("\n", 0, offset) + 1 for offset in (start, end))
        self.gaps += (Gap(name, self.path, first, last, excused),)


def _missing_mark(layout: Layout, error: CompileError) -> str:
    """A `;` that ends a line outside the bodies or in `main`, or a `,` or `)` in a header."""
    around = layout.around(error.offset)
    if not around:
        return ""
    in_body = around[-1].is_code and around[-1].body_holds(error.offset)
    if error.message.startswith("';' expected") and LINE_END.match(layout.code, error.offset):
        return ";" if around[-1].name == "main" or not in_body else ""
    if in_body:
        return ""
    head = around[-1].head
    if around[-1].is_code and "')'" in error.message and PARAMETER.match(layout.code, error.offset):
        return ","
    unclosed = around[-1].is_code and head.count("(") == head.count(")") + 1
    return ")" if unclosed and BODY_START.match(layout.code, error.offset) else ""


def _sheets_header(
    layout: Layout, error: CompileError, contracts: Sequence[Contract]
) -> tuple[Piece, str, str] | None:
    """The method whose header is broken, its name and its right header, if a task asks for it."""
    chain = layout.around(error.offset)
    if len(chain) != 2 or not chain[1].is_code or chain[1].body_holds(error.offset):
        return None
    owner, method = (re.findall(r"\w+", piece.head.lower()) for piece in chain)
    for contract in (each for each in contracts if each.class_name.lower() in owner):
        for wanted in contract.methods:
            constructs = wanted.names == ("<init>",)
            names = [contract.class_name] if constructs else wanted.names
            if name := next((each for each in names if each.lower() in method), None):
                static = "static" if "static" in method else ""
                returns = "" if constructs else wanted.returns
                parameters = ", ".join(f"{kind} p{n}" for n, kind in enumerate(wanted.parameters))
                return chain[1], name, f"public {static} {returns} {name}({parameters})"
    return None


def _annotation(source: str, error: CompileError) -> Edit | None:
    """Takes out the annotation that the error is about, if it is about one."""
    code = masked(source)
    start = code.rfind("@", 0, error.offset)
    found = ANNOTATION.match(code, start) if start >= 0 else None
    return Edit(*found.span()) if found and error.offset < found.end(1) else None


def _is_mild(layout: Layout, error: CompileError, cut: Cut) -> bool:
    """Whether it is in a declaration, or in a statement that can be passed over."""
    if not error.statement:
        return True
    start, end, _ = error.statement
    return libraries.only_shows(layout.code[start:end], error.offset - start, cut.changing)


def _parameter_as_object(layout: Layout, method: Piece, error: CompileError) -> list[Edit]:
    """If the error is a parameter's type."""
    before = layout.code[method.start : error.offset]
    in_list = method.is_code and before.count("(") > before.count(")") and "{" not in before
    unknown = TYPE.match(layout.code, error.offset) if "resolve" in error.code else None
    return [Edit(*unknown.span(), "Object")] if in_list and unknown else []


def _class_header(layout: Layout, error: CompileError) -> Edit | None:
    """Mends `public clas KMeans`, `Public class KMeans()`, and a title above the class."""
    around = layout.around(error.offset)
    if len(around) != 1 or not around[0].body or around[0].body_holds(error.offset):
        return None
    piece = around[0]
    words = list(re.finditer(r"[\w$]+", piece.head))
    for keyword, name in reversed(list(pairwise(words))):
        if get_close_matches(keyword[0].lower(), ["class"], cutoff=0.75):
            before = piece.head[: keyword.start()]
            if keyword[0] != "class" or not MODIFIERS.fullmatch(before):
                return Edit(piece.start, piece.start + keyword.end(), "public class")
            return Edit(piece.start + name.end(), piece.start + len(piece.head))
    return None


def _without_supertypes(piece: Piece) -> list[Edit]:
    for word in SUPERTYPES.finditer(piece.head):
        before = piece.head[: word.start()]
        if before.count("<") == before.count(">"):  # not the one in `<T extends Point>`
            return [Edit(piece.start + word.start(), piece.start + len(piece.head))]
    return []


def _returns_nothing(method: Piece, owner: Piece) -> bool:
    is_constructor = re.search(rf"\bclass\s+{re.escape(method.name)}\b", owner.head)
    return bool(is_constructor or re.search(r"\bvoid\b", method.head))
