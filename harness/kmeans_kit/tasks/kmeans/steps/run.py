"""One watched run of k-Means, in the terms of the algorithm."""

from msgspec import Struct

from kmeans_kit.records import Frame
from kmeans_ref.arguments import Floats, Indices


class State(Struct, frozen=True, eq=False):
    """One value of the centres, and the labels that the code gave the points against it."""

    centres: Floats  # a row each; they may be NaN
    labels: Indices | None = None  # a row of `centres` for each point, or -1; None if not seen
    passes: int = 0  # how often the points were measured against these centres
    points: Floats | None = None  # only if the code had overwritten those of the run by then


class Places(Struct, frozen=True):
    """The statements that did each job, as far as they were seen."""

    distance: Frame | None = None  # subtracts a centre's coordinate and a point's
    choice: Frame | None = None  # compares the distances
    label: Frame | None = None  # stores which centre won
    end: Frame | None = None  # left the main loop, or that loop's head if it was never left
    division: Frame | None = None  # divides most often, as the one for the means does
    values: dict[float, Frame] = {}  # by a centre's coordinate: what first stored it
    not_finite: Frame | None = None  # what first stored a NaN or an infinity in a centre
    of_pass: frozenset[Frame] = frozenset()  # those that the first pass ran for each point
    driver: Frame | None = None  # in the method that was running from before that pass to after it


class Address(Struct, frozen=True):
    """Where in the heap the code keeps its centres."""

    path: str
    layout: str
    columns: tuple[int, ...]


class Run(Struct, frozen=True, eq=False):
    """The first state is the start, and neighbouring states differ in their centres.

    Centres that the last move left, and that no pass used, end the list with 0 passes.
    """

    points: Floats  # as the code held them; in the input's order where the kit gave them
    states: tuple[State, ...]
    places: Places = Places()
    complete: bool = True  # False if the record is full, and the run went on beyond it
    address: Address | None = None
    whole_centres: bool = False  # their type cannot hold fractions
    first_look: int = 0  # the one that followed its first subtraction
    turns: int = 0  # of the main loop in all, also beyond the record; 0 if none was found
    broke_off: bool = False  # the call failed before the main loop was left
