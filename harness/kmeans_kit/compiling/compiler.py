"""Asks javac what is wrong, has the drafts take that out, and asks again."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from kmeans_kit.compiling import libraries
from kmeans_kit.compiling.draft import Cut, Draft
from kmeans_kit.compiling.layout import Layout, edited
from kmeans_kit.compiling.newer import newer_syntax, newer_use
from kmeans_kit.compiling.online_ide import operators, recognising, translating
from kmeans_kit.java_code import CompileError, Contract, Mending, Outline
from kmeans_kit.jvm import Worker
from kmeans_kit.records import Source, Submission
from kmeans_kit.wording import Text, text

ROUNDS = 25  # of mending, for syntax and again for types; a file that needs more is given up
# No missing library explains these.
SURELY_WRONG = (
    "compiler.err.missing.ret.stmt",
    "compiler.err.var.might.not.have.been.initialized",
    "compiler.err.unreachable.stmt",
)


class Compiler:
    """Stands between one submission and the worker. Code that compiles passes through unchanged."""

    def __init__(
        self, worker: Worker, submission: Submission, contracts: Sequence[Contract] = ()
    ) -> None:
        self._contracts = contracts
        self._worker = worker
        self._own = {source.path for source in submission.sources}
        self._has_jars = any(path.lower().endswith(".jar") for path in submission.other_files)
        self._parsed: dict[str, Draft] = {}  # as far as their syntax could be mended
        self._compiled: dict[str, Draft] = {}  # the files of the latest `compile`
        self._outlines: dict[str, Outline] = {}
        self._loaded: dict[str, str] = {}  # the texts that the worker holds
        self._hollow = False
        self.could_hollow = False

    @contextmanager
    def hollowing(self) -> Iterator[None]:
        """A `void` method of another class that needs a library does nothing, and does not stop.

        Such a class is most likely a window. It need not be, so only a pass can then be trusted.
        """
        self._hollow = True
        try:
            yield
        finally:
            self._hollow = False

    def outline(self, sources: Sequence[Source]) -> list[Outline]:
        """An outline has a syntax error only if its file is beyond mending."""
        self._parsed = {source.path: Draft(source.path, source.text) for source in sources}
        self._outlines = {each.path: each for each in self._load(self._parsed.values())}
        self._translate(sources)
        self._mend_syntax([each for each in self._outlines.values() if each.syntax_error])
        return list(self._outlines.values())

    def compile(self, paths: Sequence[str]) -> CompileError | None:
        """None if there is something to run now. The entry class's file comes first."""
        drafts = self._compiled = {path: replace(self._parsed[path]) for path in paths}
        if error := next(filter(None, (self._outlines[path].syntax_error for path in paths)), None):
            return error
        if any(draft.online_ide for draft in drafts.values()):
            return self._compile_dialect(drafts)
        for each in libraries.stand_ins([draft.text for draft in drafts.values()]):
            drafts[each.path] = Draft(each.path, each.text)
        if self._compile(drafts) is None:
            return None
        return self._mend_types(drafts) or self._compile(drafts)

    def mending(self, paths: Iterable[str]) -> Mending:
        """What was done to these files, up to the latest `compile`."""
        drafts = [self._compiled.get(path) or self._parsed[path] for path in paths]
        # An import that nothing uses is not the cause of a gap in another file.
        with_gaps = [each for each in drafts if any(gap.excused for gap in each.gaps)]
        is_dialect = any(each.online_ide for each in drafts)
        return Mending(
            error=next((each.error for each in drafts if each.error), None),
            gaps=tuple(dict.fromkeys(gap for each in drafts for gap in each.gaps)),
            excuse=next((each.excuse for each in [*with_gaps, *drafts] if each.excuse), None),
            cuts_entry=any(gap.excused for each in drafts[:1] for gap in each.gaps),
            doubt=next((each.doubt for each in drafts if each.doubt), None),
            review=next((each.review for each in drafts if each.review), None),
            notes=(text("compiling.online-ide"),) if is_dialect else (),
        )

    def _translate(self, sources: Sequence[Source]) -> None:
        broken = {each.path for each in self._outlines.values() if each.syntax_error}
        if paths := recognising.in_dialect(sources, broken):
            in_java = translating.translated([each for each in sources if each.path in paths])
            drafts = [Draft(each.path, each.text, online_ide=True) for each in in_java]
            self._parsed |= {draft.path: draft for draft in drafts}
            self._outlines |= {each.path: each for each in self._load(drafts)}

    def _compile_dialect(self, drafts: dict[str, Draft]) -> CompileError | None:
        built_in = translating.built_in()
        drafts[built_in.path] = Draft(built_in.path, built_in.text)
        error = self._mend_types(drafts) or self._compile_operators(drafts)
        entry = next(iter(drafts.values()))
        if error and not any(draft.error for draft in drafts.values()):
            entry.review = entry.review or _untranslated(error)
        return error

    def _compile_operators(self, drafts: dict[str, Draft]) -> CompileError | None:
        found = self._worker.operations(_sources(drafts.values()))
        for draft, operations in zip(drafts.values(), found, strict=True):
            if draft.online_ide:
                draft.text = operators.with_their_meaning(draft.text, operations)
        return self._compile(drafts)

    def _mend_syntax(self, broken: list[Outline]) -> None:
        for draft in (self._parsed[each.path] for each in broken):
            draft.review = newer_syntax(draft.path, draft.text, self._worker.java_version)
        for _ in range(ROUNDS):
            changed = [self._parsed[each.path] for each in broken if self._mend_file(each)]
            if not changed:
                return
            outlines = self._load(changed)
            broken = [each for each in outlines if each.syntax_error]
            self._outlines |= {e.path: e for e in outlines if e.classes and not e.syntax_error}

    def _mend_file(self, outline: Outline) -> bool:
        draft, error = self._parsed[outline.path], outline.syntax_error
        if draft.review or error is None:
            return False
        balanced = Layout(draft.text).balanced  # else it is wrong in every dialect
        excuse = self._excuse(error, draft) if balanced else self._teachers_fault(error)
        return draft.mend_syntax(error, excuse, self._contracts)

    def _mend_types(self, drafts: dict[str, Draft]) -> CompileError | None:
        """The error that is left, if any."""
        for round in range(ROUNDS):
            errors = self._worker.errors(_sources(drafts.values()))
            if not errors:
                return None
            if not (_allow_dialect(drafts, errors) or self._take_out(drafts, errors, round == 0)):
                break
        return errors[0]

    def _take_out(self, drafts: dict[str, Draft], errors: list[CompileError], first: bool) -> bool:
        texts = {path: draft.text for path, draft in drafts.items()}
        entry = next(iter(drafts.values()))
        if reason := newer_use(errors, texts, self._worker.java_version):
            entry.review = reason
            return False
        for error in errors:
            draft = drafts[error.place.file]
            if package := self._package(error, draft):
                draft.packages |= {package}
        # Once something is missing through no fault of the student's, much may follow from it.
        lost = [draft.lost for draft in drafts.values()]
        missing = [self._library(error, drafts[error.place.file]) for error in errors]
        general = next(filter(None, [*lost, *missing]), None)
        changed = False
        for draft in drafts.values():
            own = [error for error in errors if error.place.file == draft.path]
            judged = [
                (error, self._excuse(error, draft) or _follows(error, draft, first, general))
                for error in own
            ]
            if judged:
                changed |= draft.take_out(judged, self._cut(draft, drafts))
        return changed

    def _cut(self, draft: Draft, drafts: dict[str, Draft]) -> Cut:
        if draft.path not in self._own or draft.online_ide:
            return Cut()
        if draft is not next(iter(drafts.values())):
            self.could_hollow |= any(each.packages for each in drafts.values())
            if self._hollow:
                return Cut(hollow=True)
        packages = draft.packages or {name for each in drafts.values() for name in each.packages}
        shows = bool(packages) and all(map(libraries.SHOWING.search, packages))
        changing = libraries.changing_methods(self._outlines.values()) if shows else set()
        return Cut(by_statement=True, passes_over=shows, changing=changing)

    def _package(self, error: CompileError, draft: Draft) -> str | None:
        own = {each.package for each in self._outlines.values() if each.path in self._own}
        return libraries.missing_package(error, draft.text, own, self._has_jars)

    def _library(self, error: CompileError, draft: Draft) -> Text | None:
        package = self._package(error, draft)
        return libraries.needs(package, draft.path) if package else None

    def _excuse(self, error: CompileError, draft: Draft) -> Text | None:
        if excuse := self._library(error, draft) or self._teachers_fault(error):
            return excuse
        unsure = draft.online_ide and not translating.is_wrong_there(error, draft.text)
        return _untranslated(error) if unsure else None

    def _teachers_fault(self, error: CompileError) -> Text | None:
        file, line = error.place.file, error.place.line
        if file in self._own:
            return None
        message = " ".join(error.message.split())
        return text("compiling.given-broken", file=file, line=line, message=message)

    def _compile(self, drafts: dict[str, Draft]) -> CompileError | None:
        if any(self._loaded.get(path) != draft.text for path, draft in drafts.items()):
            self._load(drafts.values())
        return self._worker.compile(list(drafts))

    def _load(self, drafts: Iterable[Draft]) -> Sequence[Outline]:
        sources = _sources(drafts)
        self._loaded = {source.path: source.text for source in sources}
        return self._worker.outline(sources)


def _follows(error: CompileError, draft: Draft, first: bool, general: Text | None) -> Text | None:
    """The excuse that this error shares with others, if any."""
    if draft.is_left_by_a_cut(error):
        return draft.excuse
    plain = first and not draft.lost and libraries.is_no_librarys_doing(error, draft.text)
    return None if plain or error.code in SURELY_WRONG else general


def _allow_dialect(drafts: dict[str, Draft], errors: list[CompileError]) -> bool:
    changed = False
    for draft in (each for each in drafts.values() if each.online_ide):
        layout = Layout(draft.text)
        own = [error for error in errors if error.place.file == draft.path]
        if edits := [edit for error in own for edit in translating.allowed_there(error, layout)]:
            draft.text, changed = edited(draft.text, dict.fromkeys(edits)), True
    return changed


def _untranslated(error: CompileError) -> Text:
    message = " ".join(error.message.split("\n  location")[0].split())
    return text(
        "compiling.untranslated", file=error.place.file, line=error.place.line, message=message
    )


def _sources(drafts: Iterable[Draft]) -> list[Source]:
    return [Source(draft.path, draft.text) for draft in drafts]
