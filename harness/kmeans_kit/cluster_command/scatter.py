"""The picture of the clusters: points, centres, and Voronoi cells or a mixture's ellipses."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes

from kmeans_kit.cluster_command.methods import METRICS, Clustering
from kmeans_kit.cluster_command.study import Study
from kmeans_kit.cluster_command.writer import Writer
from kmeans_kit.report.harmless import label
from kmeans_ref.arguments import Floats

MARKERS = "os^Dv<>ph"  # shapes tell clusters apart in a black-and-white copy
MOST_CELLS = 50
MOST_NUMBERED = 15  # so many points are labelled P1, P2, ...
MOST_NAMED = 30  # and so many with the names that their table has
MOST_WIDENING = 4  # of one axis, to give it the scale of the other
GRID = 300


def colour(cluster: int) -> Any:
    """The palette has pairs of a strong and a pale colour. The ten strong ones come first."""
    pair, is_pale = cluster % 10, cluster % 20 >= 10
    return colormaps["tab20"](2 * pair + int(is_pale))


class View:
    """Maps points to the page: as they are, or from above two columns to their widest plane."""

    def __init__(self, study: Study) -> None:
        self.inputs = study.inputs
        self.dimensions = self.inputs.points.shape[1]
        self.mean = self.inputs.points.mean(axis=0)
        offsets = self.inputs.points - self.mean
        spreads, directions = np.linalg.eigh(offsets.T @ offsets)
        self.plane = directions[:, ::-1][:, :2]
        self.shares = spreads[::-1][:2] / (spreads.sum() or 1)

    def __call__(self, points: Floats) -> Floats:
        if self.dimensions > 2:
            return np.asarray((points - self.mean) @ self.plane)
        own = self.inputs.in_own_units(points)
        return np.pad(own, ((0, 0), (0, 2 - self.dimensions)))


def draw_clusters(axes: Axes, study: Study, result: Clustering, words: Writer) -> None:
    inputs, view = study.inputs, View(study)
    shown, many = view(inputs.points), len(inputs.points) > 2000
    x, y = shown.T
    for cluster in range(result.k):
        axes.scatter(
            x[result.assignments == cluster],
            y[result.assignments == cluster],
            s=3 if many else 26,
            color=colour(cluster),
            marker=MARKERS[cluster % len(MARKERS)],
            linewidths=0,
            rasterized=many,
            label=f"{words.word('cluster')} {cluster}" if result.k <= 10 else None,
        )
    _mark(axes, view(result.centres), "x", words.word("centre"))
    if len(inputs.new_points):
        _mark(axes, view(inputs.as_clustered(inputs.new_points)), "+", words.word("new-point"))
    if len(shown) <= (MOST_NAMED if inputs.table.labels else MOST_NUMBERED):
        _name_points(axes, study, shown)
    if result.fit:
        for cluster, covariance in enumerate(result.fit.mixture.covariances):
            _ellipses(axes, view, result.centres[cluster], covariance, colour(cluster))
    _frame(axes, study, view, words)
    if result.run and view.dimensions <= 2 and 1 < result.k <= MOST_CELLS:
        _cells(axes, study, result)
    title = [words.word(f"method-{result.method}"), f"k = {result.k}"]
    if study.request.metric != "euclidean":
        title.append(words.word(f"metric-{study.request.metric}"))
    if inputs.scaled:
        title.append(words.word("scaled-short"))
    axes.set_title(", ".join(title))
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.13), ncols=4, frameon=False)


def _mark(axes: Axes, places: Floats, marker: str, name: str) -> None:
    x, y = places.T
    axes.scatter(x, y, s=90, marker=marker, color="black", linewidths=1.6, label=name)


def _name_points(axes: Axes, study: Study, shown: Floats) -> None:
    places: dict[tuple[float, float], list[str]] = {}
    for name, (x, y) in zip(study.inputs.names, shown, strict=True):
        places.setdefault((x, y), []).append(label(name))
    for place, names in places.items():
        axes.annotate(", ".join(names), place, (4, 6), textcoords="offset points", fontsize=8)


def _frame(axes: Axes, study: Study, view: View, words: Writer) -> None:
    names = [label(name) for name in study.inputs.table.columns]
    if view.dimensions > 2:
        shares = enumerate(view.shares, start=1)
        names = [words.word("component", number=i, share=round(100 * s)) for i, s in shares]
    axes.set_xlabel(names[0])
    axes.margins(0.08)
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    if view.dimensions == 1:
        axes.set(xlim=(left, right), ylim=(-1, 1), yticks=[])
        return
    axes.set_ylabel(names[1])
    width, height = right - left, top - bottom
    if view.dimensions > 2 or not study.inputs.scaled:
        # Equal distances should look equal, unless that squeezes the points into a strip.
        even_width = max(width, height * 4 / 3)
        if even_width > MOST_WIDENING * min(width, height * 4 / 3):
            axes.set_xlabel(f"{names[0]}   ({words.word('uneven-axes')})")
        else:
            width, height = even_width, even_width * 3 / 4
    x, y = (left + right) / 2, (bottom + top) / 2
    axes.set(xlim=(x - width / 2, x + width / 2), ylim=(y - height / 2, y + height / 2))


def _cells(axes: Axes, study: Study, result: Clustering) -> None:
    """A cell is where no other centre is nearer; tracing that works for every metric."""
    x, y = np.meshgrid(np.linspace(*axes.get_xlim(), GRID), np.linspace(*axes.get_ylim(), GRID))
    grid = np.column_stack([x.ravel(), y.ravel()])[:, : result.centres.shape[1]]
    distances = METRICS[study.request.metric](study.inputs.as_clustered(grid), result.centres)
    distances += np.arange(result.k) * 1e-9 * distances.max()  # ties go to the lowest index
    nearest, second = np.sort(distances, axis=1)[:, :2].T
    for cluster, own in enumerate(distances.T):
        lead = (np.where(own == nearest, second, nearest) - own).reshape(x.shape)
        if lead.max() > 0:
            axes.contourf(x, y, lead, [0, np.inf], colors=[colour(cluster)], alpha=0.12, zorder=0)
        if lead.min() < 0 < lead.max():
            axes.contour(x, y, lead, [0], colors="0.35", linewidths=0.8, zorder=0.5)


def _ellipses(axes: Axes, view: View, mean: Floats, covariance: Floats, ink: Any) -> None:
    """At one and at two standard deviations; on a line, a bell curve."""
    centre = view(mean[None])
    arms = view(mean + np.linalg.cholesky(covariance).T) - centre
    if view.dimensions == 1:
        steps = np.linspace(-3, 3, 100)
        axes.plot(centre[0, 0] + steps * arms[0, 0], 0.7 * np.exp(-(steps**2) / 2), color=ink)
        return
    _, lengths, directions = np.linalg.svd(arms, full_matrices=False)
    angles = np.linspace(0, 2 * np.pi, 100)
    outline = np.column_stack([np.cos(angles), np.sin(angles)]) * lengths @ directions
    for deviations in (1, 2):
        axes.fill(*(centre + deviations * outline).T, facecolor=(ink, 0.1), edgecolor=ink, zorder=0)
