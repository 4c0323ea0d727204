"""A call of student code, and what came of it."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import Struct

from kmeans_kit.records import Frame
from kmeans_kit.traces import Rewrite, Trace
from kmeans_kit.wording import text

END_OF_INPUT = "\x04"


class Launch(Struct, frozen=True):
    """How a whole program is started. In a launch, `System.exit` is an ordinary end."""

    main: str = ""  # the class whose `main` is run, unless the call names an adapter's method
    arguments: tuple[str, ...] = ()
    input: str = ""  # standard input, and the answers to input dialogs
    files: dict[str, bytes] = {}  # by path; found by base name, in any letter case
    # In place of `input`: the lines for each `Failure.place` that reads. With none left for a
    # place, the program is stopped with `no-answer`, unless they end in END_OF_INPUT.
    answers: dict[str, str] | None = None
    clicks: tuple[int, ...] = ()  # after `main`: on buttons, in the order that they got listeners
    fallback: bytes | None = None  # the content of every other file that the code looks for


class Call(Struct, frozen=True, eq=False):
    """One call of an adapter's method, which takes those inputs that its parameters name."""

    method: str
    inputs: dict[str, Any]  # numbers and numpy arrays of one or two dimensions
    budget: int  # loop rounds and method calls that the student's code may use
    seed: int = 0  # for Math.random and its like
    keep_state: bool = False  # static fields stay as the previous call left them
    launch: Launch | None = None  # to run its `main`, leave the method and the adapter empty
    watch: bool = False  # whether the outcome has a trace
    pairs_reads: bool = False  # numbers that a line reads in turn are recorded as subtractions
    rewrite: Rewrite | None = None  # of a watched call
    extreme_draw: float | None = None  # every second random number lies at this share of its range


def fit_inputs(points: Any, start: Any, limit: int) -> dict[str, Any]:
    """All that an adapter's `fit` can ask for."""
    return {"points": points, "start": start, "k": len(start), "limit": limit, "tolerance": 1e-9}


class Failure(Struct, frozen=True):
    id: Literal[
        "exception",
        "endless-loop",
        "stack-overflow",
        "out-of-memory",
        "exit-called",
        "forbidden-call",
        "unlisted-call",  # it does no evident harm, but the kit cannot run it: never a mistake
        "unreliable",  # the worker raises Unreliable for it
        "no-answer",  # `what` is the call, as in nextInt@0, and `message` what it printed
        "adapter-error",  # the adapter asked for something that the code does not have
    ]
    what: str = ""  # the exception's simple name, or the member that was refused
    message: str = ""
    frames: tuple[Frame, ...] = ()  # the student's own, innermost first

    @property
    def place(self) -> str:
        """With the callers, since one helper may ask all questions."""
        return " ".join([self.what, *(f"{frame.file}:{frame.line}" for frame in self.frames[:3])])


class Unreliable(Exception):
    """The code may act otherwise where the student runs it, so none of its runs is evidence."""

    def __init__(self, failure: Failure) -> None:
        place = failure.frames[0] if failure.frames else Frame("?", 0)
        self.reason = text(f"judge.{failure.what}-at", file=place.file, line=place.line)


class Outcome(Struct, frozen=True):
    value: Any = None  # what the adapter returned, as plain numbers, lists and dicts
    failure: Failure | None = None
    output: str = ""  # capped
    changed: tuple[str, ...] = ()  # the inputs that the code wrote to
    files: dict[str, bool] = {}  # the paths that it looked for, and whether each was given
    read_input: bool = False
    work: int = 0  # of its budget, if it finished
    hurried: bool = False  # the budget was nearly spent, so the code's clock ran fast
    trace: Trace | None = None  # if the call was watched


Runner = Callable[[Sequence[Call]], list[Outcome]]
"""Runs calls in order on one submission. Batch them: each use is a round trip to the worker."""
