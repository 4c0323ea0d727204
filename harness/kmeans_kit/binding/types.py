"""What a Java type can hold: numbers, points, lists of points."""

import re
from functools import cached_property

from msgspec import Struct

from kmeans_kit.binding.names import says
from kmeans_kit.binding.project import Declared, Project
from kmeans_kit.java_code import Method, Variable

REALS = {"double", "float", "Double", "Float"}
WHOLE = {"int", "long", "short", "Integer", "Long"}
NUMBERS = REALS | WHOLE
TRUTHS = {"boolean", "Boolean"}


def element(type: str) -> str:
    """What an array or a list holds; empty for any other type."""
    match = re.fullmatch(
        r"(.+)\[\]|(?:(?:Array|Linked)?List|\w*Set|Vector|Collection|Iterable)<(?:\?extends)?(.+)>",
        type,
    )
    return (match[1] or match[2]) if match else ""


def entry(type: str) -> tuple[str, str]:
    """The types of a map's keys and values; empty for any other type."""
    match = re.fullmatch(r"\w*Map<([^,]+),(.+)>", type)
    return (match[1], match[2]) if match else ("", "")


def coordinate(type: str) -> str:
    """The kind of number in an array, a list, or a map from names; empty for any other type."""
    keys, values = entry(type)
    held = values if keys == "String" else element(type)
    return held if held in NUMBERS else ""


class Point(Struct, frozen=True):
    """A type that holds one point: an array or a list of numbers, or a class."""

    fields: tuple[str, ...] = ()  # of the class: one for each axis, or one with all coordinates
    maker: str | None = None  # Java that makes one from `double[] p` and its index `i`
    whole: bool = False  # some coordinate holds only whole numbers
    guessed: bool = False  # some of the fields may be no coordinates

    @property
    def dimensions(self) -> int | None:
        return len(self.fields) if len(self.fields) > 1 else None

    @property
    def arguments(self) -> str:
        """What the adapter's `rows`, `labels` and `objects` end with."""
        return "".join(f', "{name}"' for name in self.fields)


_POINT_2D = Point(("x", "y"), "new java.awt.geom.Point2D.Double(p[0], p[1])")
JDK_POINTS = {
    "Point2D": _POINT_2D,
    "Point2D.Double": _POINT_2D,
    "Point": Point(("x", "y"), "new java.awt.Point((int) p[0], (int) p[1])", whole=True),
}


class Types:
    """Types as they are understood in one entry class."""

    def __init__(self, project: Project, entry: Declared) -> None:
        self.project = project
        self.entry = entry

    @cached_property
    def methods(self) -> list[Method]:
        """All that the entry class could call. The rest of a project has methods of like names."""
        classes = self.project.classes()
        files = self.project.needed([self.entry.file])
        abstract = [each for each in classes if each.file in files and each.java.abstract]
        heirs = [heir.file for each in abstract for heir in self.project.heirs(each)]
        files = self.project.needed([*files, *heirs])
        return [method for file in files for java in file.classes for method in java.methods]

    def own_class(self, type: str) -> Declared | None:
        """A type variable stands for its bound."""
        type = dict(self.entry.java.bounds).get(type, type)
        return self.project.find(type.split("<")[0].split(".")[-1], self.entry.file)

    def implementation(self, type: str) -> Declared | None:
        """The class to create for this type: itself, its only subclass, or the Euclidean one."""
        declared = self.own_class(type)
        if declared is None or not declared.java.abstract:
            return declared
        heirs = [each for each in self.project.heirs(declared) if not each.java.abstract]
        heirs = [each for each in heirs if says(each.name, "euclidean")] or heirs
        return heirs[0] if len(heirs) == 1 else None

    def fields(self, type: str) -> list[Variable]:
        declared = self.implementation(type)
        return [f for f in self.project.fields(declared) if not f.static] if declared else []

    def point(self, type: str) -> Point | None:
        if coordinate(type):
            return Point(whole=coordinate(type) in WHOLE)
        declared = self.implementation(type)
        if declared is None:
            return None if self.own_class(type) else JDK_POINTS.get(type)
        fields = self.fields(type)
        constructors = [m for m in self.project.methods(declared) if m.name == "<init>"]
        constructors.sort(key=lambda each: (not each.parameters, len(each.parameters)))
        coordinates, guessed = _coordinates(fields, constructors)
        if not coordinates:
            return None
        makers = (_maker(declared, each, coordinates) for each in constructors)
        return Point(
            tuple(field.name for field in coordinates),
            next(filter(None, makers), None),
            any((coordinate(field.type) or field.type) in WHOLE for field in coordinates),
            guessed,
        )

    def points(self, type: str) -> Point | None:
        """The type of point that this array or list holds."""
        return self.point(element(type)) if element(type) else None


def _coordinates(fields: list[Variable], constructors: list[Method]) -> tuple[list[Variable], bool]:
    """x and y, else an array of numbers, else the numbers that a constructor takes.

    So `Person(int id, int alter, double groesse)` with a further field `abstand` has two.
    The flag says that they are a guess.
    """
    numbers = [field for field in fields if field.type in NUMBERS and not _is_tag(field)]
    axes = sorted((f for f in numbers if says(f.name, "axis")), key=lambda f: f.name.lower())
    takes_vector = any(coordinate(each.type) for m in constructors for each in m.parameters)
    if len(axes) in (2, 3) and not (takes_vector and any(coordinate(f.type) for f in fields)):
        return axes, False
    for kinds in (REALS, WHOLE):
        vectors = [field for field in fields if coordinate(field.type) in kinds]
        if vectors:
            return [min(vectors, key=lambda field: says(field.name, "scratch"))], False
    taken = max((_numbers_taken(each) for each in constructors), key=len, default=[])
    if len(taken) > 1:
        by_name = [field for field in numbers if any(_alike(field, each) for each in taken)]
        numbers = by_name if len(by_name) == len(taken) else numbers[: len(taken)]
    return (numbers, len(numbers) > 2) if len(numbers) > 1 else ([], False)


def _is_tag(variable: Variable) -> bool:
    name = variable.name
    return variable.type in WHOLE and (says(name, "number") or says(name, "assignments"))


def _numbers_taken(constructor: Method) -> list[Variable]:
    return [each for each in constructor.parameters if each.type in NUMBERS and not _is_tag(each)]


def _alike(field: Variable, parameter: Variable) -> bool:
    """As `x` and `xNeu` are."""
    return field.name.lower() in parameter.name.lower()


def _maker(declared: Declared, constructor: Method, coordinates: list[Variable]) -> str | None:
    single = len(coordinates) == 1
    values = {f.name: "p" if single else f"p[{i}]" for i, f in enumerate(coordinates)}
    kinds = NUMBERS if any(field.type in WHOLE for field in coordinates) else REALS
    unused, to_set = list(values), set(values)
    arguments = [f'"{declared.java.name}"']
    for parameter in constructor.parameters:
        holds = coordinate(parameter.type) if single else parameter.type in kinds
        if holds and unused and not _is_tag(parameter):
            field = parameter.name if parameter.name in unused else unused[0]
            unused.remove(field)
            arguments.append(values[field])
            to_set.discard(parameter.name)
        elif parameter.type in NUMBERS and says(parameter.name, "weight"):
            arguments.append("1")
        elif parameter.type in WHOLE and says(parameter.name, "dimensions"):
            arguments.append("p.length")
        elif parameter.type in WHOLE:
            arguments.append("-1" if says(parameter.name, "assignments") else "i")
        elif parameter.type == "String":
            arguments.append('"P" + i')
        elif parameter.type in TRUTHS:
            arguments.append("false")
        else:
            return None
    # Where a parameter has not its field's name, it is only a guess that it goes there.
    made = f"make({', '.join(arguments)})"
    for field in sorted(to_set):
        made = f'set({made}, "{field}", {values[field]})'
    return made
