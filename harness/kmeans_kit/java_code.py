"""What reading Java code shows: its classes, its compile errors, and how to call it."""

from typing import Literal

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
    # The one around it: its start, its end, and where its block's last ends.
    statement: tuple[int, ...] = ()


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
    cuts_entry: bool = False  # one of those gaps is in the first file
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
