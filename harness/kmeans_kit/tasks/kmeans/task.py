from pathlib import Path

from kmeans_kit.java_code import Contract, Signature
from kmeans_kit.judge.task import Findings, Program, Task
from kmeans_kit.tasks.kmeans.checks import BUILDS_ON, CORE, WEIGHTS
from kmeans_kit.tasks.kmeans.examination import examine, prepare


def _examine_program(program: Program) -> Findings:
    from kmeans_kit.tasks.kmeans.programs.examination import examine_program  # seldom needed

    return examine_program(program)


TASK = Task(
    name="kmeans",
    contract=Contract(
        "KMeans",
        (
            Signature(("<init>",), ("double[][]",), "void"),
            Signature(("fit",), ("double[][]", "int"), "void"),
            Signature(("getAssignments",), (), "int[]"),
            Signature(("getCentres", "getCenters"), (), "double[][]"),
            Signature(("getIterations",), (), "int"),
            Signature(("hasConverged",), (), "boolean"),
        ),
        Path(__file__).with_name("Adapter.java").read_text("utf-8"),
    ),
    checks=WEIGHTS,
    examine=examine,
    prepare=prepare,
    steps={step: tuple(name for name in BUILDS_ON if BUILDS_ON[name] == step) for step in CORE},
    examine_program=_examine_program,
)
