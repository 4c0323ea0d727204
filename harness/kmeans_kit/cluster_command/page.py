"""`--html`: the page that steps through a k-Means run."""

import numpy as np

from kmeans_kit.cluster_command.inputs import ClusterInputs
from kmeans_kit.cluster_command.result_tables import class_table, cluster_table
from kmeans_kit.cluster_command.study import Study
from kmeans_kit.cluster_command.worked_solution import introduction
from kmeans_kit.cluster_command.writer import Writer
from kmeans_kit.records import Ending, Replay, Step
from kmeans_kit.report.drawing import Axis, Captions
from kmeans_kit.report.page import stepper_page
from kmeans_kit.wording import Language
from kmeans_ref.lloyd import Run


def as_page(study: Study, run: Run, language: Language) -> str:
    inputs, words = study.inputs, Writer(language)
    steps = tuple(Step(step.assignments.tolist(), step.centres.tolist()) for step in run.history)
    ending: Ending = "rest" if run.converged else "limit"
    replay = Replay(inputs.points.tolist(), run.start.tolist(), steps, (), ending)

    about = introduction(study, language)
    euclidean = study.request.metric == "euclidean"
    if inputs.scaled:
        about.append(words.word("page-scaled"))
    if not euclidean:
        about.append(words.word("page-manhattan"))
    tables = [cluster_table(study.result, inputs, words)]
    if classes := class_table(study.result, inputs, words):
        tables.append(classes)
    captions = Captions(_axes(inputs), inputs.names, euclidean)
    return stepper_page(replay, inputs.title, language, captions, about=about, tables=tables)


def _axes(inputs: ClusterInputs) -> list[Axis]:
    """Labelled in the table's units, also where the points are scaled."""
    table = inputs.table
    if not inputs.scaled:
        return [Axis(name) for name in table.columns]
    return [
        Axis(name, float(values.min()), float(np.ptp(values)) or 1)
        for name, values in zip(table.columns, table.points.T, strict=True)
    ]
