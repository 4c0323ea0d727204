"""What the kit can learn about Java code, by reading it and by running it."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import Struct

from kmeans_kit.records import Frame
from kmeans_kit.wording import Text


class Variable(Struct, frozen=True):
    """A parameter or a field. Types are spelled as in the source, without packages and spaces."""

    name: str
    type: str  # such as double[][] or List<List<Double>>; varargs count as arrays
    static: bool = False
    private: bool = False
    initialised: bool = False  # with more than a placeholder such as 0 or null


class Method(Struct, frozen=True):
    name: str  # <init> for a constructor
    parameters: tuple[Variable, ...]
    returns: str
    static: bool
    private: bool
    line: int
    calls: frozenset[str] = frozenset()  # the names of the methods that its body calls
    repeats: frozenset[str] = frozenset()  # those that it calls inside a loop
    reads: frozenset[str] = frozenset()  # names of fields, of whichever class
    sets: frozenset[str] = frozenset()  # with `=`
    fills: frozenset[str] = frozenset()  # as in `a[i] = x`, `a.add(x)` or `n++`


class JavaClass(Struct, frozen=True):
    """A class, record, enum or interface. A record has its canonical constructor and fields."""

    name: str  # as the adapter's `make` takes it, such as school.KMeans or KMeans$Point
    simple_name: str
    parent: str | None
    fields: tuple[Variable, ...]
    methods: tuple[Method, ...]
    line: int
    interfaces: tuple[str, ...] = ()
    abstract: bool = False  # also an interface
    bounds: tuple[tuple[str, str], ...] = ()  # of its and its methods' type variables


class CompileError(Struct, frozen=True):
    code: str  # javac's key, such as compiler.err.cant.resolve.location
    message: str  # in English
    place: Frame
    offset: int = 0  # of the character, in the file's text
    uses: tuple[str, ...] = ()  # what of the JDK the name there may mean, such as List.getLast/0


class Gap(Struct, frozen=True):
    """A method or a field that was taken out because it does not compile."""

    name: str
    file: str
    first_line: int
    last_line: int
    excused: bool = False  # it is not the student's fault, or may not be

    def holds(self, place: Frame | None) -> bool:
        return (
            place is not None
            and place.file == self.file
            and self.first_line <= place.line <= self.last_line
        )


class Mending(Struct, frozen=True):
    """What it took to make some files compile."""

    error: CompileError | None = None  # the student's first
    gaps: tuple[Gap, ...] = ()
    excuse: Text | None = None  # why there are excused gaps, such as a missing library
    doubt: Text | None = None  # why the code may act otherwise here: only a pass can be trusted
    review: Text | None = None  # why nothing can be said: it needs a newer Java
    notes: tuple[Text, ...] = ()


class Operand(Struct, frozen=True):
    type: str
    literal: bool
    start: int
    end: int


class Operation(Struct, frozen=True):
    kind: Literal["EQUAL_TO", "NOT_EQUAL_TO", "PLUS", "DIVIDE"]
    left: Operand
    right: Operand


class Outline(Struct, frozen=True):
    """One source file as the parser sees it, also when it is broken."""

    path: str
    package: str
    imports: tuple[str, ...]
    classes: tuple[JavaClass, ...]  # nested ones too
    names: frozenset[str]  # every identifier that the file uses
    syntax_error: CompileError | None


class Launch(Struct, frozen=True):
    """How a whole program is started. In a launch, `System.exit` is an ordinary end."""

    main: str = ""  # the class whose `main` is run, unless the call names an adapter's method
    arguments: tuple[str, ...] = ()
    input: str = ""  # standard input, and the answers to input dialogs
    files: dict[str, bytes] = {}  # by path; found by base name, in any letter case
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
        "adapter-error",  # the adapter asked for something that the code does not have
    ]
    what: str = ""  # the exception's simple name, or the member that was refused
    message: str = ""
    frames: tuple[Frame, ...] = ()  # the student's own, innermost first


class Site(Struct, frozen=True, array_like=True):
    """A line, a subtraction, or the start of a loop's body."""

    file: str
    line: int
    method: str
    method_number: int  # tells methods of one name apart
    loop_end: int  # the last line of the loop that starts here, or 0
    then_stores: int  # if the line compares numbers: the line that keeps the winner, or else 0
    then_divides: bool  # a subtraction whose result is scaled
    count: int  # how often it was reached while the record had room
    turns: int  # of a loop, up to the end of the call

    @property
    def frame(self) -> Frame:
        return Frame(self.file, self.line, self.method)


class Version(Struct, frozen=True, array_like=True):
    """What a column held from one look until its next version."""

    values: bytes  # doubles
    width: int  # the length of the innermost arrays or lists, or 0 if they differ
    shares: list[int]  # how many values lie in each element of the outermost collection


class Column(Struct, frozen=True, array_like=True):
    """All numbers in the heap with one access path, such as `this.clusters[].members[].x`."""

    path: str
    holder: str  # the path of the object or method that has this field or variable
    top: str  # the path of the outermost collection
    depth: int  # how many collections the path passes through
    is_identity: bool  # the values stand for objects, and 0 for null
    is_whole: bool  # its type cannot hold fractions
    unordered: bool  # the outermost collection is a set or a map
    longest: int  # the most values that it held
    looks: list[int]  # at which each version was first seen
    versions: list[Version]


class Trace(Struct, frozen=True):
    """The record of a watched call. Time is the number of the next look at the heap."""

    looks: int
    complete: bool  # False if the record was full before the call ended
    failed: bool
    sites: list[Site]
    columns: list[Column]
    subtractions: bytes  # doubles: left, right, site, time
    stores: bytes  # doubles: a number that was stored, site, time
    events: bytes  # doubles: a site that was reached after a long while (-1: a `catch`), time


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


class Signature(Struct, frozen=True):
    names: tuple[str, ...]  # the name on the task sheet, then other accepted spellings
    parameters: tuple[str, ...]
    returns: str


class Contract(Struct, frozen=True):
    """The class that a task sheet asks for, and the adapter that calls it."""

    class_name: str
    methods: tuple[Signature, ...]
    adapter: str


class Shape(Struct, frozen=True):
    """What k-Means code lets its caller choose. What it shows is seen in its results."""

    start: bool = True
    limit: bool = True
    dimensions: int | None = None
    whole_points: bool = False  # it takes coordinates as `int`
    whole_centres: bool = False  # and holds its centres so: a mean must be cut or rounded
    colours: bool = False  # points are three whole numbers up to 255, and the result replaces them


class Binding(Struct, frozen=True):
    """One way to call a submission."""

    entry: JavaClass
    file: str  # the one that declares the entry class
    paths: tuple[str, ...]  # all that must be compiled
    adapter: str
    shape: Shape = Shape()
    description: Text | None = None  # how the code is called, unless by the contract
