"""Words for code that does not compile or does not finish its run.

Java speaks English. Its message becomes the mistake's `quote`, and the words around it are ours.
"""

import re

from kmeans_kit.calls import Failure
from kmeans_kit.intake.java_text import USUAL_IMPORTS
from kmeans_kit.java_code import CompileError
from kmeans_kit.records import Counterexample, Frame, Mistake
from kmeans_kit.wording import Text, catalogue, text

GAP_EXCEPTIONS = ("UnsupportedOperationException", "RuntimeException")  # the Online-IDE has one
# Where javac's messages have what our titles repeat, which is `name` and perhaps `other`.
DETAILS = [
    r"symbol: +\w+ (?:<[^>]*>)?([\w$]+)",
    r"conversion from (\S+) to (\S+)",
    r"types: (\S+) cannot be converted to (\S+)",
    r"^'(.)' expected",
    r"operator '(.+)'",
    r"(?:variable|method|constructor|class|package|exception) (?:found for )?([\w$.]+)",
]


def is_gap(failure: Failure | None) -> bool:
    """Whether the run reached a part that is still to be written, or that did not compile."""
    return (
        failure is not None
        and failure.what in GAP_EXCEPTIONS
        and failure.message.startswith("TODO")
    )


def common_mistake(id: str, task: str, place: Frame | None = None, **values: object) -> Mistake:
    """A mistake that any task can have, worded in the `judge` catalogue."""
    title, explanation = text(f"judge.{id}-title", **values), text(f"judge.{id}", **values)
    return Mistake(id, task, title, explanation, place)


def compile_mistake(task: str, error: CompileError) -> Mistake:
    kind = error.code.removeprefix("compiler.err.").replace(".", "-")
    if kind == error.code:  # one of the kit's own, whose message is the text that it found
        name, other, quote = error.message, "", ""
    else:
        name, other = _details(error.message)
        quote = re.sub(" +", " ", error.message.strip())
        kind = _refined(kind, name, other)
    key = _longest_key(f"javac-{kind}")
    values = {"name": name, "other": other, "package": USUAL_IMPORTS.get(name, "")}
    title = text("judge.compile-error-title", what=text(f"{key}-title", **values))
    return Mistake("compile-error", task, title, text(key, **values), error.place, quote=quote)


def failure_mistake(
    task: str, failure: Failure, counterexample: Counterexample | None, output: str
) -> Mistake:
    thrown = failure.id == "exception"
    key = _exception_key(failure) if thrown else f"judge.{failure.id}"
    return Mistake(
        failure.id,
        task,
        text(f"{key}-title", what=failure.what),
        _index_hint(failure) or text(key, what=failure.what, message=failure.message),
        failure.frames[0] if failure.frames else None,
        counterexample,
        failure.frames[:8] if thrown else (),
        output,
        quote=f"{failure.what}: {failure.message}" if thrown and failure.message else "",
    )


def _details(message: str) -> tuple[str, str]:
    found = next(filter(None, (re.search(pattern, message) for pattern in DETAILS)), None)
    name, other, *_ = [*(found.groups() if found else ()), "", ""]
    return name, other


def _refined(kind: str, name: str, other: str) -> str:
    """Some of javac's codes cover several things that a student would tell apart."""
    if kind.startswith("cant-resolve") and name in USUAL_IMPORTS:
        return "import-missing"
    if kind == "expected" and name:
        return "character-expected"
    if kind == "prob-found-req" and other:
        return "not-convertible"
    return kind


def _exception_key(failure: Failure) -> str:
    return _longest_key(f"thrown-{re.sub('^(Array|String)(?=Index)', '', failure.what)}")


def _index_hint(failure: Failure) -> Text | None:
    bounds = re.fullmatch(r"Index (\d+) out of bounds for length \1", failure.message)
    return text("judge.index-equals-length", length=bounds[1]) if bounds else None


def _longest_key(name: str) -> str:
    """The key that is the longest start of this name: `javac` alone fits every compile error."""
    return "judge." + max((key for key in catalogue("judge") if name.startswith(key)), key=len)


def unlisted_reason(failure: Failure) -> Text:
    """Why code that reached an `unlisted-call` needs review."""
    if not failure.frames:
        return text("judge.unlisted-call", what=failure.what)
    place = failure.frames[0]
    return text("judge.unlisted-call-at", what=failure.what, file=place.file, line=place.line)
