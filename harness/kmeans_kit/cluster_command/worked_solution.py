"""A study as a worked solution: what was read, each step, the result."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from kmeans_kit.cluster_command.choice import Choice
from kmeans_kit.cluster_command.methods import METRICS, SAMPLE, Clustering
from kmeans_kit.cluster_command.result_tables import LISTED, class_table, cluster_table, members
from kmeans_kit.cluster_command.study import Study
from kmeans_kit.cluster_command.writer import Writer, point
from kmeans_kit.report.harmless import label
from kmeans_kit.report.numbers import number
from kmeans_kit.tables.columns import counts_rows
from kmeans_kit.wording import Language
from kmeans_ref.elbow import relative_drops
from kmeans_ref.lloyd import Run

LONG = 60  # lines of iterations, beyond which the centres are left out
SLIGHT = 0.05  # a column with a range below this share of the widest hardly counts
WEAK = 0.25  # a silhouette below this shows no structure


def as_text(study: Study, language: Language) -> str:
    out = Writer(language)
    _data(out, study)
    if study.choice:
        _choice(out, study, study.choice)
    _method(out, study)
    if study.result.run:
        _iterations(out, study, study.result.run)
    if study.result.merges:
        _merges(out, study)
    _clusters(out, study, study.result)
    _ratings(out, study)
    if study.compared:
        out.gap()
        out.say("compared", k=study.compared.k)
        _clusters(out, study, study.compared)
    _points(out, study)
    if len(study.inputs.new_points):
        _new_points(out, study)
    return str(out)


def summary(study: Study, language: Language) -> str:
    """What a table of clusters alone would not tell."""
    out = Writer(language)
    _data(out, study)
    _method(out, study)
    if not study.result.converged:
        out.say("not-converged", count=study.result.iterations)
    return str(out)


def introduction(study: Study, language: Language) -> list[str]:
    """The method and what was read, for the page."""
    out = Writer(language)
    _method(out, study)
    _data(out, study)
    return out.sentences


def _data(out: Writer, study: Study) -> None:
    inputs, table = study.inputs, study.inputs.table
    out.say("points", title=inputs.title, count=len(table.points))
    if inputs.example:
        out.say(f"about-{inputs.example}")
    out.say("used", columns=", ".join(map(label, table.columns)))
    if table.set_aside:
        out.say("set-aside", columns=", ".join(map(label, table.set_aside)))
    if table.title_rows:
        out.say("title-rows", rows=", ".join(map(str, table.title_rows)))
    if table.header_row is None:
        out.say("no-header")
    for name, values, order in zip(table.columns, table.points.T, table.orders, strict=True):
        if order:
            codes = ", ".join(f"{word} = {code}" for code, word in enumerate(order))
            out.say("codes", column=label(name), codes=codes)
        elif len(values) > 4 and len(table.columns) > 1 and counts_rows(values):
            out.say("counts-rows", column=label(name))
    if inputs.scaled:
        out.say("scaled")
        return
    spans = np.ptp(table.points, axis=0)
    slight = [
        name
        for name, span in zip(table.columns, spans, strict=True)
        if 0 < span < SLIGHT * spans.max()
    ]
    if slight:
        out.say("outweighed", columns=", ".join(map(label, slight)))


def _choice(out: Writer, study: Study, choice: Choice) -> None:
    drops = relative_drops([candidate.inertia for candidate in choice.candidates])
    percents = [None, *(f"{round(100 * drop)} %" for drop in drops)]
    rows = []
    for tried, drop in zip(choice.candidates, percents, strict=True):
        remark = out.word("collapsed") if tried.collapsed else ""
        rows.append([tried.k, tried.inertia, drop, tried.silhouette, tried.bic, tried.aic, remark])
    out.table(["k", "J", out.word("drop"), out.word("silhouette"), "BIC", "AIC", ""], rows)
    if choice.points < len(study.inputs.points):
        out.say("choice-sample", count=choice.points)
    if study.result.fit:
        out.say("proposed-mixture", k=choice.proposed, criterion=study.request.criterion.upper())
    else:
        out.say("proposed", k=choice.proposed, elbow=choice.elbow, best=choice.best_silhouette)
        if max(candidate.silhouette or 0 for candidate in choice.candidates) < WEAK:
            out.say("weak")
    if max(choice.proposed, choice.best_silhouette) == study.request.max_k:
        out.say("more-k")


def _method(out: Writer, study: Study) -> None:
    request = study.request
    out.gap()
    metric, linkage = out.word(f"metric-{request.metric}"), out.word(f"linkage-{request.linkage}")
    out.say(f"heading-{request.method}", k=study.result.k, metric=metric, linkage=linkage)
    if study.inputs.start is None and request.method != "agglomerative":
        start = out.word(f"start-{request.start or 'kmeans++'}")
        out.say("drawn", start=start, tries=request.tries, seed=request.seed)


def _iterations(out: Writer, study: Study, run: Run) -> None:
    if study.inputs.scaled:
        out.say("steps-scaled")
    heads = [*map(out.word, ("iteration", "cluster", "members", "moved-centre")), "J"]
    numbers = range(1, run.iterations + 1)
    start = [
        [out.word("start") if cluster == 0 else None, cluster, None, point(centre), None]
        for cluster, centre in enumerate(run.start)
    ]
    if study.request.steps:
        out.table(["", out.word("cluster"), "", out.word("centre"), ""], start)
        for iteration in numbers:
            out.say("iteration-number", number=iteration)
            _distances(out, study, run, iteration)
            out.table(heads, _moves(study, run, iteration))
    elif run.iterations * len(run.start) <= LONG or len(study.inputs.points) <= LISTED:
        moves = [row for iteration in numbers for row in _moves(study, run, iteration)]
        out.table(heads, [*start, *moves])
    else:
        rows: list[list[object]] = [[1, None, run.history[0].inertia]]
        for iteration, (before, step) in enumerate(pairwise(run.history), start=2):
            rows.append([iteration, (step.assignments != before.assignments).sum(), step.inertia])
        out.table([out.word("iteration"), out.word("changed"), "J"], _ends(rows))


def _ends(rows: list[list[object]]) -> list[list[object]]:
    return rows if len(rows) <= LISTED else [*rows[:10], ["..."] * len(rows[0]), *rows[-10:]]


def _moves(study: Study, run: Run, iteration: int) -> Iterator[list[object]]:
    """A row for each cluster. The first also has the iteration and its J."""
    step = run.history[iteration - 1]
    for cluster, centre in enumerate(step.centres):
        cells = [cluster, members(study.inputs, step.assignments, cluster), point(centre)]
        yield [iteration, *cells, step.inertia] if cluster == 0 else [None, *cells, None]


def _distances(out: Writer, study: Study, run: Run, iteration: int) -> None:
    names, points = study.inputs.names, study.inputs.points
    centres = run.history[iteration - 2].centres if iteration > 1 else run.start
    table = METRICS[study.request.metric](points, centres)
    assignments = run.history[iteration - 1].assignments
    rows = []
    for name, position, distances, cluster in zip(names, points, table, assignments, strict=True):
        tied = (distances == distances[cluster]).sum() > 1
        remark = out.word("tie") if tied else ""
        rows.append([label(name), point(position), *distances, cluster, remark])
    to = [out.word("distance-to", cluster=cluster) for cluster in range(len(centres))]
    out.table([out.word("point"), out.word("position"), *to, out.word("cluster"), ""], rows)


def _merges(out: Writer, study: Study) -> None:
    merges = study.result.merges
    steps = [out.word("step-number", number=step) for step in range(1, len(merges) + 1)]
    names = [*map(label, study.inputs.names), *steps]
    rows: list[list[object]] = [
        [step, f"{names[merge.left]} + {names[merge.right]}", merge.height, merge.size]
        for step, merge in enumerate(merges, start=1)
    ]
    out.table([out.word(name) for name in ("step", "merged", "height", "members")], _ends(rows))


def _clusters(out: Writer, study: Study, result: Clustering) -> None:
    inputs, fit = study.inputs, result.fit
    if not result.converged:
        out.say("not-converged", count=result.iterations)
    elif result.method != "agglomerative":
        out.say(f"converged-{result.method}", count=result.iterations)
    clusters = cluster_table(result, inputs, out)
    out.table(clusters.heads, clusters.rows)
    if classes := class_table(result, inputs, out):
        out.lines.append(f"{classes.title}:")
        out.table(classes.heads, classes.rows)
    if fit:
        scores = {"likelihood": fit.log_likelihood, "bic": fit.bic, "aic": fit.aic}
        out.say("scores", **{name: number(score) for name, score in scores.items()})
        if fit.collapsed:
            out.say("has-collapsed")
    if result.run and not result.sizes.all():
        if not study.request.reseed:
            out.say("has-empty")
        elif result.converged:
            out.say("stays-empty")


def _ratings(out: Writer, study: Study) -> None:
    out.say("inertia", value=number(study.result.inertia))
    if study.sum_of_variances is None:
        out.say("no-variances")
    else:
        out.say("variances", value=number(study.sum_of_variances))
    if study.silhouette is not None:
        name = "sampled-silhouette" if len(study.inputs.points) > SAMPLE else "mean-silhouette"
        out.say(name, value=number(study.silhouette), count=SAMPLE)


def _points(out: Writer, study: Study) -> None:
    inputs, result = study.inputs, study.result
    if len(inputs.points) > LISTED:
        out.gap()
        out.say("see-csv")
        return
    rows = []
    for index, name in enumerate(inputs.names):
        shares = point(result.fit.memberships[index].round(3)) if result.fit else None
        position = point(inputs.table.points[index])
        rows.append([label(name), position, result.assignments[index], shares])
    out.table([out.word(name) for name in ("point", "position", "cluster", "memberships")], rows)


def _new_points(out: Writer, study: Study) -> None:
    rows = []
    for index, position in enumerate(study.inputs.new_points):
        near = [] if study.neighbours is None else study.neighbours[index].tolist()
        neighbours = ", ".join(label(study.inputs.names[each]) for each in near)
        rows.append([point(position), study.new_clusters[index], neighbours])
    out.table([out.word(name) for name in ("new-point", "cluster", "neighbours")], rows)
