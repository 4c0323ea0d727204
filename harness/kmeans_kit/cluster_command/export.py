"""A study for other programs: JSON and CSV."""

import csv
import io
from typing import Any

import msgspec

from kmeans_kit.cluster_command.classes import classes_against
from kmeans_kit.cluster_command.inputs import ClusterInputs
from kmeans_kit.cluster_command.methods import Clustering
from kmeans_kit.cluster_command.study import Study
from kmeans_kit.report.harmless import inert


def as_json(study: Study) -> bytes:
    inputs, choice = study.inputs, study.choice
    data = {
        "schema": 1,
        **_clustering(study.result, inputs),
        "silhouette": study.silhouette,
        "sum_of_variances": study.sum_of_variances,
        "columns": inputs.table.columns,
        "set_aside": inputs.table.set_aside,
        "header_row": inputs.table.header_row,
        "title_rows": inputs.table.title_rows,
        "seed": study.request.seed,
    }
    if choice:
        data["choice"] = choice._asdict() | {"candidates": [c._asdict() for c in choice.candidates]}
    if study.compared:
        data["compared"] = _clustering(study.compared, inputs)
    if len(study.new_clusters):
        data["classified"] = study.new_clusters.tolist()
    if study.neighbours is not None:
        data["neighbours"] = study.neighbours.tolist()
    return msgspec.json.encode(data)


def _clustering(result: Clustering, inputs: ClusterInputs) -> dict[str, Any]:
    data = {
        "method": result.method,
        "k": result.k,
        "assignments": result.assignments.tolist(),
        "centres": inputs.in_own_units(result.centres).tolist(),
        "iterations": result.iterations,
        "converged": result.converged,
        "inertia": result.inertia,
    }
    if inputs.scaled:
        data["scaled_centres"] = result.centres.tolist()
    if classes := classes_against(result, inputs.table):
        data["classes"] = classes._asdict()
    if run := result.run:
        data["start"] = run.start.tolist()
        data["history"] = [
            {"centres": s.centres.tolist(), "inertia": s.inertia} for s in run.history
        ]
    if fit := result.fit:
        data |= {
            "weights": fit.mixture.weights.tolist(),
            "covariances": fit.mixture.covariances.tolist(),
            "memberships": fit.memberships.tolist(),
            "log_likelihood": fit.log_likelihood,
            "bic": fit.bic,
            "aic": fit.aic,
            "collapsed": fit.collapsed,
        }
    if result.method == "agglomerative":
        data["merges"] = [merge._asdict() for merge in result.merges]
    return data


def as_csv(study: Study) -> bytes:
    """Each point with its labels and its cluster. New points follow, without labels."""
    table, new = study.inputs.table, study.inputs.new_points
    points = table.points.tolist() + new.tolist()
    clusters = study.result.assignments.tolist() + study.new_clusters.tolist()
    labels = [[*map(inert, cells), *[""] * len(new)] for cells in table.labels]
    names = [*map(inert, table.set_aside + table.columns)]
    last = "cluster"
    while last in names:
        last = f"new_{last}"
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow([*names, last])
    for point, cluster, *own in zip(points, clusters, *labels, strict=True):
        writer.writerow([*own, *(repr(number).removesuffix(".0") for number in point), cluster])
    return file.getvalue().removesuffix("\n").encode()
