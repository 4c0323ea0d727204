from pathlib import Path

from kmeans_kit.judge.task import OWN_FIXTURES, Findings, Subject, Task
from kmeans_kit.program import Contract, Signature
from kmeans_kit.tasks.kmeans.given_start import examine_given_start, prepare


def examine(subject: Subject) -> Findings:
    failed = TASK.all_failed(subject.exercise)
    if subject.binding.shape.start:
        return examine_given_start(subject, failed)
    from kmeans_kit.tasks.kmeans.own_start.examination import examine_own_start

    return examine_own_start(subject, failed)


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
    checks={
        "assignment": 4,
        "update": 4,
        "stopping": 3,
        "dimensions": 1,
        "limit": 1,
        "reporting": 1,
        "empty-cluster": 2,
        "ties-and-duplicates": 1,
        "large-values": 1,
        "points-intact": 1,
        "fresh-state": 1,
        OWN_FIXTURES: 2,
    },
    examine=examine,
    prepare=prepare,
    steps={
        "assignment": ("dimensions", "ties-and-duplicates", "large-values"),
        "update": ("empty-cluster",),
        "stopping": ("limit", "reporting"),
    },
)
