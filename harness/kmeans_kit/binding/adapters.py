"""Writes adapters: for a plan, or as a draft for the teacher to fill in."""

from collections.abc import Iterable, Sequence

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
SEED = "java.util.Arrays.deepHashCode(points)"
ARGUMENTS = {
    **VARIABLES,
    "seed": SEED,
    "random": f"new java.util.Random({SEED})",
    "restarts": "2",
    "dimensions": "points[0].length",
    "size": "points.length",
    "names": "names(points)",
    "verbose": "false",
}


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
    return [name for name in INPUTS if name in plan.inputs]


def _calls(plan: Plan) -> list[str]:
    lines = [f"Object {VARIABLES[r]} = {_points(plan, r)};" for r in VARIABLES if r in plan.inputs]
    if "assignments" in plan.inputs:
        lines.append("int[] assignments = new int[points.length];")
    name = plan.types.entry.java.name
    lines.append(f'Object model = type("{name}"), returned = null;')
    on_object: list[str] = []
    for setting, role in plan.settings:
        target = f'type("{setting.owner.java.name}")' if setting.field.static else "model"
        line = f'set({target}, "{setting.field.name}", {_argument(plan, role)});'
        (lines if setting.field.static else on_object).append(line)
    for use in plan.uses:
        arguments = "".join(f", {_argument(plan, role)}" for role in use.roles)
        if use.method.name == "<init>":
            lines += [f'model = make("{name}"{arguments});', *on_object]
        else:
            lines.append(f'returned = call(model, "{use.method.name}"{arguments});')
    return lines


def _points(plan: Plan, role: str) -> str:
    point = plan.point(role)
    if role == "points" and plan.inputs[role].type == "int[]":
        return "packed(points)"
    is_scrap = role == "spare" or (role == "points" and plan.takes_pixels)
    rows = "copied(points)" if is_scrap else role
    return f"objects({rows}, (p, i) -> {point.maker}{point.arguments})" if point.fields else rows


def _argument(plan: Plan, role: str) -> str:
    if role == "strategy" and (chosen := plan.types.implementation(plan.inputs[role].type)):
        return f'make("{chosen.java.name}")'
    return ARGUMENTS.get(role, role)


def spell_call(plan: Plan) -> str:
    name = plan.types.entry.name
    calls = [f"{use.method.name}({', '.join(use.roles)})" for use in plan.uses]
    call = "; ".join(calls).replace("<init>", f"new {name}")
    call = call if call.startswith("new ") else f"{name}.{call}"
    return "; ".join([*(f"{each.field.name} = {role}" for each, role in plan.settings), call])


def describe(plan: Plan, outputs: Sequence[Output]) -> Text:
    places = dict.fromkeys(output.place.name for output in outputs)
    named = ", ".join(f"`{place}`" for place in places if place)
    kind = "members" if "" not in places else "both" if named else "returned"
    return text(
        f"check.called-{kind if outputs else 'watched'}", call=spell_call(plan), members=named
    )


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
