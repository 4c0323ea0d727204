"""Stands in for a `main`, where code takes a file's name or a picture, or keeps points or k to
itself. The call is then judged like a started program, on the points as the code holds them.
"""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from kmeans_kit.binding.adapters import write_adapter
from kmeans_kit.binding.plans import Plan, find_plans
from kmeans_kit.binding.project import Project
from kmeans_kit.binding.sample import Sample
from kmeans_kit.calls import Call, Outcome
from kmeans_kit.java_code import Outline
from kmeans_kit.jvm import Worker

MOST_PROGRAMS = 3  # each is started in many ways


def find_programs(files: Sequence[Outline], project: Project) -> list[Plan]:
    """`files` begin with the one that most looks like k-Means."""
    entries = [each for each in project.classes() if each.file in files[:1]]
    plans = [plan for each in entries for plan in find_plans(each, project, programs=True)]
    distinct = {write_adapter(plan, ()): plan for plan in plans if plan.is_plain and plan.inputs}
    return list(distinct.values())[:MOST_PROGRAMS]


def run_as_program(plan: Plan, worker: Worker, calls: Sequence[Call]) -> list[Outcome]:
    def with_inputs(call: Call) -> Call:
        k = (3, 2, 4)[call.seed % 3]
        sample = Sample.drawn(plan, 100, k, plan.dimensions or 4, call.seed)
        if call.seed % 4 == 3:  # copies of a few points, to provoke an empty cluster
            sample = Sample(sample.points[np.arange(100) % 11], 7)
        return replace(call, method="fit", inputs=sample.call(limit=100).inputs)

    return worker.run(write_adapter(plan, ()), [with_inputs(call) for call in calls])
