"""The places where called code could show its result. The probe picks by what they hold."""

from collections.abc import Iterator

from msgspec import Struct

from kmeans_kit.binding.names import says
from kmeans_kit.binding.plans import Plan
from kmeans_kit.binding.types import TRUTHS, WHOLE, Point, element, entry


class Output(Struct, frozen=True):
    role: str  # assignments, centres, iterations or converged
    java: str  # reads it, in the adapter
    place: str  # its name in the report; empty for the return value
    type: str
    claimed: bool = True  # its name or its type says that it has this role
    whole: bool = False  # centres that can hold only whole numbers
    repaints: bool = False  # read from pixels that each got their centre's colour
    offered: bool = True  # and not just a field, which saves watching the code if it is right

    @property
    def shows_clusters(self) -> bool:
        return self.role in ("assignments", "centres")

    @property
    def from_getter(self) -> bool:
        return self.place.endswith("()")


def find_outputs(plan: Plan) -> list[Output]:
    """The likeliest first."""
    found = [output for place in _places(plan) for output in _read(*place, plan)]
    found.sort(key=lambda output: not output.claimed)
    found += [
        Output(role, reader, name, type, False, whole, offered=False)
        for java, name, type in _fields(plan)
        for role, reader, _, whole in _clusters(java, type, plan)
    ]
    if plan.takes_pixels:
        for java, place in ("handed(data)", plan.inputs["points"].name), ("returned", ""):
            for role, reader in ("assignments", "shades"), ("centres", "palette"):
                read = f"{reader}({java})"
                found.append(Output(role, read, place, "", False, whole=True, repaints=True))
    return found


def _places(plan: Plan) -> Iterator[tuple[str, str, str]]:
    """Java, name and type: of an array to fill, the return value and its parts, and getters."""
    types, work = plan.types, plan.methods[-1]
    if array := plan.inputs.get("assignments"):
        yield "assignments", array.name, array.type
    yield "returned", "", work.returns
    if types.own_class(work.returns) != types.entry:
        for field in types.fields(work.returns):
            yield f'part(returned, "{field.name}")', field.name, field.type
    for method in types.project.methods(types.entry):
        only_reads = not (method.parameters or method.sets or method.fills or method.private)
        if only_reads and says(method.name, "getter") and (method.static or not work.static):
            yield f'call(model, "{method.name}")', f"{method.name}()", method.returns


def _fields(plan: Plan) -> Iterator[tuple[str, str, str]]:
    for field in plan.types.project.fields(plan.types.entry):
        if (field.static or not plan.methods[-1].static) and not says(field.name, "scratch"):
            yield f'get(model, "{field.name}")', field.name, field.type
    if start := plan.inputs.get("start"):  # it may move them in place
        yield "handed(centres)", start.name, start.type


def _read(java: str, place: str, type: str, plan: Plan) -> Iterator[Output]:
    name = place.strip("()")
    if says(name, "scratch"):
        return
    limit = plan.inputs["limit"].name.lower() if "limit" in plan.inputs else None
    is_limit = name.lower().removeprefix("get") == limit  # `iterations` may be either
    if type in WHOLE and says(name, "iterations") and not is_limit:
        yield Output("iterations", java, place, type)
    if type in TRUTHS and says(name, "converged"):
        yield Output("converged", java, place, type)
    for role, reader, telling, whole in _clusters(java, type, plan):
        yield Output(role, reader, place, type, telling or not name or says(name, role), whole)


def _clusters(java: str, type: str, plan: Plan) -> Iterator[tuple[str, str, bool, bool]]:
    """Role, Java, whether the type alone tells the role, and whether centres are whole."""
    types, given = plan.types, plan.point("points")

    def labels(groups: str, member: Point) -> str:
        # Objects that the code made itself are matched with the input by their coordinates.
        originals = "data" if member == given else "points"
        return f"labels({groups}, {originals}{member.arguments})"

    keys, values = entry(type)
    item = element(type) or values
    if element(type) in WHOLE:
        yield "assignments", java, False, False
    if element(item) in WHOLE:  # the indices of each cluster's points
        yield "assignments", f"labels({java}, data)", False, False
    if values in WHOLE and (key := types.point(keys)):
        yield "assignments", labels(java, key), False, False
    if member := types.points(item):
        yield "assignments", labels(java, member), True, False
        if centre := types.point(keys):
            yield "centres", f"rows(keys({java}){centre.arguments})", True, centre.whole
    # The fields of a cluster class. At rest, `previousMembers` looks just like `members`.
    for field in (each for each in types.fields(item) if not says(each.name, "scratch")):
        part = f'each({java}, "{field.name}")'
        if member := types.points(field.type):
            yield "assignments", labels(part, member), True, False
        elif centre := types.point(field.type):
            telling = says(field.name, "centres")
            yield "centres", f"rows({part}{centre.arguments})", telling, centre.whole
    if point := types.point(item):
        yield "centres", f"rows({java}{point.arguments})", False, point.whole
