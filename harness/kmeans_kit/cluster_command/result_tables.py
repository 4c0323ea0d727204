"""The tables that the text and the page both end with."""

import numpy as np

from kmeans_kit.cluster_command.classes import classes_against
from kmeans_kit.cluster_command.inputs import ClusterInputs
from kmeans_kit.cluster_command.methods import Clustering
from kmeans_kit.cluster_command.writer import Writer, as_cells, point
from kmeans_kit.report.drawing import TitledTable
from kmeans_kit.report.harmless import label
from kmeans_ref.arguments import Indices

LISTED = 30  # so many points are shown by name


def cluster_table(result: Clustering, inputs: ClusterInputs, words: Writer) -> TitledTable:
    names = ("cluster", "members", "centre", "scaled-centre", "weight", "deviations")
    mixture = result.fit.mixture if result.fit else None
    heads, *rows = as_cells(
        [words.word(name) for name in names],
        (
            [
                cluster,
                members(inputs, result.assignments, cluster),
                point(centre),
                point(result.centres[cluster]) if inputs.scaled else None,
                mixture.weights[cluster] if mixture else None,
                point(np.sqrt(mixture.covariances[cluster].diagonal())) if mixture else None,
            ]
            for cluster, centre in enumerate(inputs.in_own_units(result.centres))
        ),
    )
    return TitledTable(words.word("result"), heads, rows)


def class_table(result: Clustering, inputs: ClusterInputs, words: Writer) -> TitledTable | None:
    classes = classes_against(result, inputs.table)
    if not classes:
        return None
    heads, *rows = as_cells(
        [words.word("cluster"), *(label(name) or "-" for name in classes.names)],
        ([cluster, *counts] for cluster, counts in enumerate(classes.counts)),
    )
    return TitledTable(words.word("classes", column=label(classes.column)), heads, rows)


def members(inputs: ClusterInputs, assignments: Indices, cluster: int) -> str:
    """Their names or, in a large table, their number."""
    indices = np.flatnonzero(assignments == cluster).tolist()
    if len(assignments) > LISTED:
        return str(len(indices))
    return ", ".join(label(inputs.names[index]) for index in indices) or "-"
