"""What a task is, what it is given, and what it answers."""

from collections.abc import Callable

from msgspec import Struct

from kmeans_kit.calls import Runner
from kmeans_kit.exercise import Exercise
from kmeans_kit.java_code import Binding, Contract
from kmeans_kit.records import Frame, Mistake, Replay, Source, Status
from kmeans_kit.wording import Text


class Subject(Struct, frozen=True):
    """A compiled submission, ready to be called through its adapter."""

    run: Runner
    binding: Binding
    exercise: Exercise
    seed: int
    with_replay: bool = True  # whether right code's run is wanted, for a page


class Program(Struct, frozen=True):
    """A compiled submission, ready to be started through a `main`."""

    run: Runner
    main: str  # the class
    source: str  # of its file
    sources: dict[str, str]  # of all files that it needs, by path
    reads_images: bool
    data: tuple[Source, ...]  # the text files that were handed in with it
    exercise: Exercise
    seed: int
    called: Text | None = None  # how, if a call stands in for `main`


class Findings(Struct, frozen=True):
    statuses: dict[str, Status]  # by check; a check that is left out does not apply
    mistakes: tuple[Mistake, ...] = ()  # the most basic first
    notes: tuple[Text, ...] = ()
    replay: Replay | None = None
    review_reason: Text | None = None
    surely_wrong: bool = False  # then a review is only about the score
    guessed_call: str = ""  # that stood in for `main`
    adapter_draft: str | None = None
    waits_for: dict[str, str] = {}  # by blocked check
    places: dict[str, tuple[Frame, ...]] = {}  # by check: the statements that decided it
    roughly: frozenset[str] = frozenset()  # steps that come close, even if they fail


class Task(Struct, frozen=True):
    name: str
    contract: Contract
    checks: dict[str, float]  # default weights; names are unique across tasks
    examine: Callable[[Subject], Findings]
    prepare: Callable[[int], object]  # fills the caches for a seed, while the JVM starts
    steps: dict[str, tuple[str, ...]] = {}  # the core checks, each with those that build on it
    examine_program: Callable[[Program], Findings] | None = None  # if the code cannot be called

    def step_of(self, check: str) -> str:
        """The core check that this one is or builds on; empty if there is none."""
        return next((step for step, more in self.steps.items() if check in (step, *more)), "")

    def all_blocked(self, exercise: Exercise) -> dict[str, Status]:
        """For code that cannot be run at all."""
        return {
            name: "blocked" for name in self.checks if name != OWN_FIXTURES or exercise.fixtures
        }


OWN_FIXTURES = "own-fixtures"
ROUGH = "rough-"  # before a step's name: a further check, where a skeleton leaves only that step
COMPILES = "compiles"  # a check of every task, listed only where it fails
