"""All the places where called code could show its result. The probe picks by what they hold."""

from collections.abc import Iterator

from msgspec import Struct

from kmeans_kit.binding.names import says
from kmeans_kit.binding.plans import Plan
from kmeans_kit.binding.types import TRUTHS, WHOLE, Point, element, entry

MOST_OUTPUTS = 40


class ResultPlace(Struct, frozen=True):
    java: str  # reads it, in the adapter
    type: str
    name: str  # empty for the return value
    offered: bool  # returned or behind a getter, and so not just a working variable
    private: bool = False


class Output(Struct, frozen=True):
    role: str  # assignments, centres, iterations or converged
    java: str
    place: ResultPlace
    claimed: bool  # its name or its type says that it has this role
    whole: bool = False  # centres that can hold only whole numbers
    repaints: bool = False  # read from pixels that each got their centre's colour

    @property
    def shows_clusters(self) -> bool:
        return self.role in ("assignments", "centres")

    @property
    def is_answer(self) -> bool:
        """The code hands it out as its result, so it counts even where it is wrong."""
        return self.claimed and self.place.offered


def find_outputs(plan: Plan) -> list[Output]:
    found = [output for place in _places(plan) for output in _read(place, plan)]
    for tag in plan.point("points").tags:
        place = ResultPlace("data", "", tag, offered=False)
        found.append(Output("assignments", f'each(data, "{tag}")', place, says(tag, "assignments")))
    if "start" in plan.inputs:  # it may move them in place
        start, place = (
            plan.point("start"),
            ResultPlace("centres", "", plan.inputs["start"].name, False),
        )
        java = f"rows(handed(centres){start.arguments})"
        found.append(Output("centres", java, place, not any(o.claimed for o in found), start.whole))
    found.sort(key=lambda output: not output.claimed)
    return [*_repainted(plan), *found][:MOST_OUTPUTS]


def _repainted(plan: Plan) -> Iterator[Output]:
    if plan.takes_pixels:
        given = plan.inputs["points"]
        for java, name in ("handed(data)", given.name), ("returned", ""):
            place, claimed = ResultPlace(java, given.type, name, offered=False), bool(name)
            yield Output("assignments", f"shades({java})", place, claimed, repaints=True)
            yield Output("centres", f"palette({java})", place, claimed, whole=True, repaints=True)


def _places(plan: Plan) -> Iterator[ResultPlace]:
    """The likeliest first."""
    types, work = plan.types, plan.methods[-1]
    if array := plan.inputs.get("assignments"):  # for the code to fill
        yield ResultPlace("assignments", "int[]", array.name, offered=True)
    yield ResultPlace("returned", work.returns, "", offered=True)
    if types.own_class(work.returns) != types.entry:
        for field in types.fields(work.returns):
            yield ResultPlace(
                f'part(returned, "{field.name}")', field.type, field.name, offered=True
            )
    for method in types.project.methods(types.entry):
        only_reads = not (method.sets or method.fills or method.calls - {"clone"})
        if (
            method != work
            and not (method.parameters or method.private)
            and (method.static or not work.static)
            and (only_reads or says(method.name, "getter"))
        ):
            yield ResultPlace(
                f'call(model, "{method.name}")', method.returns, f"{method.name}()", True
            )
    for field in types.project.fields(types.entry):
        if field.static or not work.static:
            yield ResultPlace(
                f'get(model, "{field.name}")', field.type, field.name, False, field.private
            )


def _read(place: ResultPlace, plan: Plan) -> Iterator[Output]:
    name = place.name.strip("()")
    scratch = says(name, "scratch")
    limit = plan.inputs["limit"].name.lower() if "limit" in plan.inputs else None
    is_limit = name.lower().removeprefix("get") == limit  # `iterations` may be either
    if place.type in WHOLE and says(name, "iterations") and not (scratch or is_limit):
        yield Output("iterations", place.java, place, claimed=True)
    if place.type in TRUTHS and says(name, "converged") and not scratch:
        yield Output("converged", place.java, place, claimed=True)
    for role, java, telling, whole in _clusters(place.java, place.type, plan):
        claimed = (telling or not name or says(name, role)) and not says(name, "amount")
        yield Output(role, java, place, claimed and not scratch, whole)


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
    for field in sorted(types.fields(item), key=lambda field: says(field.name, "scratch")):
        part, telling = f'each({java}, "{field.name}")', not says(field.name, "scratch")
        if member := types.points(field.type):
            yield "assignments", labels(part, member), telling, False
        elif element(field.type) in WHOLE and not says(field.name, "centres"):
            yield "assignments", f"labels({part}, data)", telling and "Set<" in field.type, False
        elif centre := types.point(field.type):
            telling = telling and says(field.name, "centres")
            yield "centres", f"rows({part}{centre.arguments})", telling, centre.whole
    if point := types.point(item):
        yield "centres", f"rows({java}{point.arguments})", False, point.whole
        for tag in point.tags:
            yield "assignments", f'each({java}, "{tag}")', False, False
