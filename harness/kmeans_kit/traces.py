"""The record of a watched call, as the JVM sends it. docs/watching.md says how it is made."""

from msgspec import Struct

from kmeans_kit.records import Frame


class Site(Struct, frozen=True, array_like=True):
    """A line, a subtraction, or the start of a loop's body."""

    file: str
    line: int
    method: str
    method_number: int  # tells methods of one name apart
    loop_end: int  # the last line of the loop that starts here, or 0
    then_stores: int  # if the line compares numbers: the line that keeps the winner, or else 0
    divides: bool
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
    visits: int = 0  # of values, in all looks: what the record cost


class Rewrite(Struct, frozen=True):
    """Other numbers to put into the heap, when a call that was watched is repeated."""

    event: int  # just before the one with this number
    before: dict[str, bytes]  # by a column's path: the doubles that it holds
    after: dict[str, bytes]
