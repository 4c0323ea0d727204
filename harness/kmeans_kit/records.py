"""What goes into a check and what comes out. Every report is drawn from a Result alone."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from kmeans_kit.wording import Text

Verdict = Literal["passed", "failed", "needs-review"]
Status = Literal["passed", "failed", "blocked", "not-judged"]
Ending = Literal["rest", "limit", "early", "crash", "goes-on"]  # why a replay shows no more
Rows = list[list[float]]


class Source(Struct, frozen=True):
    path: str  # within the submission, with forward slashes
    text: str


class Submission(Struct, frozen=True):
    sources: tuple[Source, ...]
    other_files: tuple[str, ...] = ()  # paths of what is not Java source: jars, PDFs
    data: tuple[Source, ...] = ()  # of those, the tables that a program may read


class Frame(Struct, frozen=True):
    """A place in the student's code."""

    file: str
    line: int
    method: str = ""


class Step(Struct, frozen=True):
    """One iteration. A half is None where the code did not do it, or was not seen to."""

    assignments: list[int] | None
    centres: Rows | None


class Replay(Struct, frozen=True):
    """A run to step through. The student's numbers may be NaN or infinite."""

    points: Rows
    start: Rows
    expected: tuple[Step, ...]
    actual: tuple[Step, ...]
    ending: Ending = "rest"  # of the student's run


class Comparison(Struct, frozen=True):
    """One row of the side-by-side table: numbers, truth values, lists, or lists of points."""

    label: Text
    expected: Any  # a Text where several answers are right
    actual: Any
    differs: bool


class Counterexample(Struct, frozen=True):
    """An input on which this code was seen to go wrong."""

    task: str
    inputs: dict[str, Any]  # plain numbers and lists; labelled by the text `<task>.input-<name>`
    heading: Text | None = None  # what the table shows, such as "iteration 1, move"
    table: tuple[Comparison, ...] = ()
    java: str = ""  # lines to paste into Main
    replay: Replay | None = None


class Mistake(Struct, frozen=True):
    id: str
    task: str
    title: Text  # one line
    explanation: Text  # a few lines that explain and ask
    place: Frame | None = None
    counterexample: Counterexample | None = None
    trace: tuple[Frame, ...] = ()  # the student's own frames, innermost first
    output: str = ""  # what the code printed on the counterexample
    check: str = ""  # the one that it costs; for k-Means this is also its step
    somewhere: bool = False  # only the method is known, and `place` is not the statement
    quote: str = ""  # Java's own message, in English: to be set as a quotation, not as prose


class Check(Struct, frozen=True):
    name: str  # described by the text `<task>.check-<name>`
    task: str
    status: Status
    weight: float = 1
    # If blocked: the check that must pass first, or "" if nothing could run.
    # If not judged: the step that gets its weight, if any does.
    waits_for: str = ""


def counted(checks: Sequence[Check]) -> list[Check]:
    """With the weights that make the score: a slip costs the same in a design that shows less."""
    unjudged = [check for check in checks if check.status == "not-judged"]

    def weight(check: Check) -> float:
        inherited = sum(each.weight for each in unjudged if each.waits_for == check.name)
        return 0 if check in unjudged else check.weight + inherited

    return [replace(check, weight=weight(check)) for check in checks]


class Result(Struct, frozen=True):
    verdict: Verdict
    score: float | None  # from 0 to 1; None with a `review_reason`, which `failed` can have too
    checks: tuple[Check, ...] = ()
    mistakes: tuple[Mistake, ...] = ()  # the most basic first
    review_reason: Text | None = None
    notes: tuple[Text, ...] = ()  # how the code was called, what is right so far, what comes next
    replay: Replay | None = None  # a passing student's own run
    sources: tuple[Source, ...] = ()  # the files that were judged
    adapter_draft: str | None = None  # Java for the teacher to fill in, when binding failed


def needs_review(reason: Text) -> Result:
    return Result("needs-review", None, review_reason=reason)
