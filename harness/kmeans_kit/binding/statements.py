"""The teacher's Java statements, as a class that is compiled with each submission."""

import re
from collections.abc import Iterable

from kmeans_kit.exercise import Start
from kmeans_kit.java_code import Shape
from kmeans_kit.records import Source

CLASS = "Statements"
TYPES = {"points": "double[][]", "start": "double[][]", "k": "int", "limit": "int"}


def as_class(start: Start, packages: Iterable[str]) -> Source:
    """Its first line is the statements' first, so that an error names the right one."""
    imports = "".join(f"import {name}.*; " for name in sorted({"java.util", *packages} - {""}))
    method = f"run({_parameters(start)})" if start.inputs else "main(String[] args)"
    head = f"{imports}public class {CLASS} {{ public static void {method} throws Throwable {{"
    return Source(f"{CLASS}.java", f"{head} {start.statements}\n}} }}\n")


def adapter(start: Start) -> str:
    """It returns no result, so the result is taken from the watched run."""
    call = f'call(type("{CLASS}"), "run", {", ".join(start.inputs)});'
    fit = f"public Object fit({_parameters(start)}) {{ {call} return result(); }}"
    return f"public class Adapter extends kmeanskit.Glue {{ {fit} }}\n"


def shape(start: Start) -> Shape:
    """Statements that pick `p[0]` and `p[1]` take two coordinates, and with `(int)` whole ones."""
    java = start.statements or ""
    picked = {int(index) for index in re.findall(r"\[\s*(\d)\s*\]", java)}
    dimensions = max(picked) + 1 if {0, 1} <= picked else None
    whole = bool(re.search(r"\(\s*int\s*\)", java))
    return Shape("start" in start.inputs, "limit" in start.inputs, dimensions, whole, whole)


def _parameters(start: Start) -> str:
    return ", ".join(f"{TYPES[name]} {name}" for name in start.inputs)
