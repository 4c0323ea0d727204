"""What a parameter or a field can be given, going by its type and its name."""

import re
from collections.abc import Iterator
from itertools import product

from msgspec import Struct

from kmeans_kit.binding.names import says
from kmeans_kit.binding.project import Declared
from kmeans_kit.binding.types import NUMBERS, REALS, TRUTHS, WHOLE, Types, element
from kmeans_kit.java_code import Method, Variable

MOST_PARAMETERS = 8
AXIS = re.compile(r"^c?[xy](?=s?$|[A-Z_])|[XY](?=s?$)")  # as in xs, yWerte or startX
SEED = "java.util.Arrays.deepHashCode(points)"
BY_TYPE = {"Random": ["random"], "String": ["file"], "BufferedImage": ["image"]}
BY_TYPE |= {type: ["tolerance"] for type in REALS}
JAVA = {  # any other role is the name of the adapter's variable
    "points": "data",
    "start": "centres",
    "y": "column(points, 1)",
    "start-y": "column(start, 1)",
    "image": "picture(points)",
    "file": '"data.txt"',
    "seed": SEED,
    "random": f"new java.util.Random({SEED})",
    "restarts": "2",
    "dimensions": "points[0].length",
    "size": "points.length",
    "names": "names(points)",
}


class Argument(Struct, frozen=True):
    variable: Variable
    role: str  # empty for an object or a constant
    java: str
    shown: str  # in the report
    guessed: bool = False  # the code may mean something else by it
    made: "Use | None" = None  # the constructor of an object that the adapter creates


class Use(Struct, frozen=True):
    """One call, and what each of its parameters is given."""

    owner: Declared
    method: Method
    arguments: tuple[Argument, ...]
    per_point: int = 0  # if it adds a single point: as how many parameters

    def with_inner(self) -> Iterator["Use"]:
        yield self
        for argument in self.arguments:
            yield from argument.made.with_inner() if argument.made else ()

    @property
    def roles(self) -> list[str]:
        return [each.role for use in self.with_inner() for each in use.arguments if each.role]

    def spelled(self) -> str:
        name = f"new {self.owner.name}" if self.method.name == "<init>" else self.method.name
        return f"{name}({', '.join(each.shown for each in self.arguments)})"


def uses_of(owner: Declared, method: Method, types: Types, inner: bool = False) -> list[Use]:
    """All ways to call it. An `inner` call makes an argument, and gets no objects in turn."""
    if len(method.parameters) > MOST_PARAMETERS:
        return []
    choices = (arguments_for(each, types, inner) for each in method.parameters)
    uses = (Use(owner, method, arguments) for arguments in product(*choices))
    return [use for use in uses if len(set(use.roles)) == len(use.roles)]


def arguments_for(variable: Variable, types: Types, inner: bool = False) -> list[Argument]:
    """The likeliest first. Where a name does not tell the role, the probe will."""
    if variable.type in TRUTHS:
        return [Argument(variable, "", "false", "false", not says(variable.name, "verbose"))]
    if variable.type == "String" and says(variable.name, "metric"):
        words = re.findall(r'"\w+"', types.project.texts[types.entry.file.path])
        return [Argument(variable, "", w, w) for w in words if says(w[1:-1], "euclidean")][:1]
    if element(variable.type) in NUMBERS and (axis := AXIS.search(variable.name)):
        x, y = ("start", "start-y") if says(variable.name, "start") else ("points", "y")
        role = y if "y" in axis[0].lower() else x
        return [Argument(variable, role, JAVA[role], variable.name)]
    roles = _roles(variable, types)
    if not (roles or inner):
        return _objects(variable, types)
    may_be_anything = variable.type in REALS and not says(variable.name, "tolerance")
    return [
        Argument(variable, role, JAVA.get(role, role), role, may_be_anything or role == "restarts")
        for role in roles
    ]


def _roles(variable: Variable, types: Types) -> list[str]:
    def named(*roles: str) -> list[str]:
        return [role for role in roles if says(variable.name, role)][:1]

    type, point = variable.type, types.points(variable.type)
    if point and (point.maker or not point.fields) and "Set<" not in type:
        if named("spare"):
            return ["spare", "points"]
        return named("start", "points") or ["points", "start"]
    if variable.name.lower() == "n" and type in WHOLE:
        return ["k", "size", "limit"]
    if type in WHOLE and named("seed", "restarts") == ["restarts"]:
        return ["limit", "restarts"]  # `tries` and `runs` may mean rounds; the probe tells
    if type in WHOLE:
        return named("seed", "limit", "k", "dimensions", "size") or ["k", "limit"]
    if type == "int[]":
        return ["points"] if named("pixels") else named("assignments")
    if element(type) == "String":
        return ["names"] if named("assignments") else []
    return BY_TYPE.get(type, [])


def _objects(variable: Variable, types: Types) -> list[Argument]:
    """A constant of an enum, a data set around the points, or an object that needs nothing."""
    declared = types.implementation(variable.type)
    if declared is None:
        return []
    name = declared.java.name
    if constants := [f.name for f in declared.java.fields if f.static and f.type == declared.name]:
        chosen = max(constants, key=lambda each: says(each, "euclidean"))
        java = f'get(type("{name}"), "{chosen}")'
        return [Argument(variable, "", java, chosen, not says(chosen, "euclidean"))]
    constructors = (each for each in types.project.methods(declared) if each.name == "<init>")
    uses = [use for each in constructors for use in uses_of(declared, each, types, inner=True)]
    uses = [use for use in uses if {"points", "file"} & set(use.roles)] or uses[:1]
    return [
        Argument(variable, "", f'make("{name}"{listed(use)})', use.spelled(), made=use)
        for use in uses
    ]


def listed(use: Use) -> str:
    """What `make` and `call` end with."""
    return "".join(f", {each.java}" for each in use.arguments)
