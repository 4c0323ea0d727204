"""Writes adapters: for a plan, or as a draft for the teacher to fill in."""

from collections.abc import Iterable, Sequence

from kmeans_kit.binding.arguments import listed
from kmeans_kit.binding.contract import spelled
from kmeans_kit.binding.plans import Plan
from kmeans_kit.binding.project import Declared
from kmeans_kit.binding.results import Output
from kmeans_kit.java_code import Method
from kmeans_kit.wording import Language, Text, text

INPUTS = {
    "points": "double[][]",
    "start": "double[][]",
    "k": "int",
    "limit": "int",
    "tolerance": "double",
}
VARIABLES = {"points": "data", "start": "centres", "spare": "spare"}  # in the code's type of point


def write_adapter(plan: Plan, outputs: Sequence[Output]) -> str:
    results = ", ".join(f'"{output.role}", {output.java}' for output in outputs)
    return _adapter(_inputs(plan), [*_calls(plan), f"return result({results});"])


def write_survey(plan: Plan, outputs: Sequence[Output]) -> str:
    """Its `fit` lists what each output holds, or gives null if the code returned null."""
    lines = _calls(plan)
    if plan.methods[-1].returns not in ("", "void"):
        lines.append("if (returned == null) return null;")
    lines.append(f"Object[] seen = new Object[{len(outputs)}];")
    for index, output in enumerate(outputs):
        lines.append(f"try {{ seen[{index}] = {output.java}; }} catch (Exception unfit) {{ }}")
    return _adapter(_inputs(plan), [*lines, "return seen;"])


def _inputs(plan: Plan) -> list[str]:
    return [name for name in INPUTS if name in plan.inputs or name == "points"]


def _calls(plan: Plan) -> list[str]:
    lines = [f"Object {VARIABLES[r]} = {_points(plan, r)};" for r in VARIABLES if r in plan.inputs]
    if "assignments" in plan.inputs:
        lines.append("int[] assignments = new int[points.length];")
    name = plan.types.entry.java.name
    lines.append(f'Object model = type("{name}"), returned = null;')
    on_object: list[str] = []
    for setting, value in plan.settings:
        target = f'type("{setting.owner.java.name}")' if setting.field.static else "model"
        line = f'set({target}, "{setting.field.name}", {value.java});'
        (lines if setting.field.static else on_object).append(line)
    for use in plan.uses:
        call = f'call(model, "{use.method.name}"'
        if use.method.name == "<init>":
            lines += [f'model = make("{name}"{listed(use)});', *on_object]
        elif use.per_point > 1:
            axes = "".join(f", p[{axis}]" for axis in range(use.per_point))
            lines.append(f"for (double[] p : {use.roles[0]}) {call}{axes});")
        elif use.per_point:
            lines.append(f"for (Object p : list({use.arguments[0].java})) {call}, p);")
        else:
            lines.append(f"returned = {call}{listed(use)});")
    return lines


def _points(plan: Plan, role: str) -> str:
    point = plan.point(role)
    if not plan.types.points(plan.inputs[role].type):
        return "packed(points)" if plan.takes_pixels else f"column({role}, 0)"
    is_scrap = role == "spare" or (role == "points" and plan.takes_pixels)
    rows = "copied(points)" if is_scrap else role
    return f"objects({rows}, (p, i) -> {point.maker}{point.arguments})" if point.fields else rows


def spell_call(plan: Plan) -> str:
    call = "; ".join(use.spelled() for use in plan.uses)
    call = call if call.startswith("new ") else f"{plan.types.entry.name}.{call}"
    settings = (f"{each.field.name} = {value.shown}" for each, value in plan.settings)
    return "; ".join([*settings, call])


def describe(plan: Plan, outputs: Sequence[Output] = ()) -> Text:
    places = dict.fromkeys(output.place for output in outputs)
    named = ", ".join(f"`{place}`" for place in places if place)
    kind = "members" if outputs else "watched"
    if "" in places:
        kind = "both" if named else "returned"
    return text(f"check.called-{kind}", call=spell_call(plan), members=named)


def draft_adapter(classes: Sequence[Declared], language: Language) -> str:
    """It compiles as it is, and then asks for review, since no class has a method `TODO`."""
    lines = [f"// {line}" for line in text("check.draft").say(language).splitlines()]
    for declared in classes:
        lines += ["//", f"// {declared.name}"]
        lines += [f"//   {field.type} {field.name}" for field in declared.java.fields]
        lines += [f"//   {spell(method, declared.name)}" for method in declared.java.methods]
    lines += [
        f'Object model = type("{classes[0].name if classes else "TODO"}");',
        'call(model, "TODO", points, k);',
        'return result("assignments", call(model, "TODO"), "centres", rows(get(model, "TODO")));',
    ]
    return _adapter(["points", "k"], lines, "Glue")


def spell(method: Method, class_name: str) -> str:
    parameters = (f"{each.type} {each.name}" for each in method.parameters)
    return "static " * method.static + spelled(method.name, parameters, method.returns, class_name)


def _adapter(inputs: Iterable[str], lines: list[str], parent: str = "Guesses") -> str:
    parameters = ", ".join(f"{INPUTS[name]} {name}" for name in inputs)
    body = "".join(f"        {line}\n" for line in lines)
    return (
        f"import kmeanskit.{parent};\n\npublic class Adapter extends {parent} {{\n"
        f"    public Object fit({parameters}) {{\n{body}    }}\n}}\n"
    )
