"""Charts for a worksheet, as PNG, SVG or PDF."""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kmeans_kit.cluster_command.choice import Choice
from kmeans_kit.cluster_command.dendrogram import draw_dendrogram
from kmeans_kit.cluster_command.request import refusal
from kmeans_kit.cluster_command.scatter import colour, draw_clusters
from kmeans_kit.cluster_command.study import Study
from kmeans_kit.cluster_command.writer import Writer
from kmeans_kit.report.numbers import number
from kmeans_kit.wording import Language

Chart = Callable[[Axes], None]


def save_charts(study: Study, path: Path, language: Language) -> None:
    charts = _charts(study, Writer(language))
    names = list(study.request.chart or charts)
    # Silhouettes help to choose k, unless a dendrogram does that better.
    if not study.request.chart and (not study.choice or study.result.merges):
        names = [name for name in names if name != "silhouette"]
    wanted = [chart for name in dict.fromkeys(names) for chart in charts[name]]
    if not wanted:
        raise refusal("no-silhouette")
    columns = len(wanted) if len(wanted) <= 3 else 2
    rows = math.ceil(len(wanted) / columns)
    # Without parse_math, a column's name with dollar signs stays text.
    with matplotlib.rc_context({"text.parse_math": False, "font.size": 9}):
        figure = Figure((5.4 * columns, 4.9 * rows), layout="constrained")
        for place, draw in enumerate(wanted, start=1):
            draw(figure.add_subplot(rows, columns, place, box_aspect=3 / 4, anchor="N"))
        figure.savefig(path, dpi=150, bbox_inches="tight")


def _charts(study: Study, words: Writer) -> dict[str, list[Chart]]:
    charts: dict[str, list[Chart]] = defaultdict(list)
    for result in filter(None, (study.result, study.compared)):
        charts["clusters"].append(partial(draw_clusters, study=study, result=result, words=words))
    if study.choice:
        by_k = partial(_by_k, choice=study.choice, words=words)
        charts["elbow"].append(partial(by_k, what="criteria" if study.result.fit else "elbow"))
        charts["silhouette"].append(partial(by_k, what="silhouette"))
    if study.silhouettes:
        charts["silhouette"].append(partial(_silhouettes, study=study, words=words))
    if study.result.merges:
        charts["dendrogram"].append(partial(draw_dendrogram, study=study, words=words))
    return charts


def _by_k(axes: Axes, choice: Choice, what: str, words: Writer) -> None:
    curves, marked = {
        "elbow": ({"inertia": "J"}, choice.elbow),
        "silhouette": ({"silhouette": words.word("silhouette")}, choice.best_silhouette),
        "criteria": ({"bic": "BIC", "aic": "AIC"}, choice.proposed),
    }[what]
    ks = [candidate.k for candidate in choice.candidates]
    for (field, name), style in zip(curves.items(), ("o-", "s--"), strict=False):
        values = [np.nan if c.collapsed else getattr(c, field) for c in choice.candidates]
        axes.plot(ks, np.array(values, dtype=float), style, label=name)
    axes.axvline(marked, color="0.35", linestyle=":", label=f"k = {marked}")
    axes.set(title=words.word(f"chart-{what}"), xlabel="k", ylabel=", ".join(curves.values()))
    axes.set_xticks(ks[:: len(ks) // 20 + 1])
    axes.legend(frameon=False)


def _silhouettes(axes: Axes, study: Study, words: Writer) -> None:
    assert study.silhouettes and study.silhouette is not None
    labels, values = study.silhouettes
    top, middles = 0.0, {}
    for cluster in np.unique(labels).tolist():
        own = np.sort(values[labels == cluster])[::-1]
        edges = top + np.arange(len(own) + 1)
        axes.stairs(own, edges, orientation="horizontal", fill=True, color=colour(cluster))
        middles[cluster] = edges.mean()
        top = edges[-1] + len(values) / 40
    mean = words.word("mean", value=number(study.silhouette, 3))
    axes.axvline(study.silhouette, color="black", linestyle="--", linewidth=1, label=mean)
    axes.set_yticks(list(middles.values()), list(map(str, middles)))
    axes.set(xlim=(min(0, values.min()) - 0.05, 1), ylim=(top, -len(values) / 40))
    axes.set(xlabel=words.word("silhouette"), ylabel=words.word("cluster"))
    axes.set_title(words.word("chart-silhouettes", k=study.result.k))
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.13), frameon=False)
