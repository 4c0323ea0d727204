"""The tree of an agglomerative clustering. Each merge is a bracket over its two parts.

Leaves stand at 0, 1, 2, ... in an order in which no lines cross, and a merge stands midway
between its parts. If the points A and B merge, and then C joins them:

       +--+--+       (1.25, second height)
     +-+-+   |       (0.5, first height)
     A   B   C
"""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.axes import Axes

from kmeans_kit.cluster_command.scatter import colour
from kmeans_kit.cluster_command.study import Study
from kmeans_kit.cluster_command.writer import Writer
from kmeans_kit.report.harmless import label
from kmeans_ref.agglomerative import Merge

LEAVES = 40  # a larger dendrogram shows only its top


class Bracket(NamedTuple):
    """Its four corners, from the left part up, across, and down to the right part."""

    cluster: int
    xs: list[float]
    ys: list[float]


def lay_out(merges: Sequence[Merge]) -> tuple[list[int], list[Bracket]]:
    """The clusters at the leaves from left to right, and the brackets of the last merges."""
    count = len(merges) + 1
    first_drawn = count + max(0, count - LEAVES)
    leaves: list[int] = []
    brackets: list[Bracket] = []

    def place(cluster: int) -> tuple[float, float]:
        if cluster < first_drawn:
            leaves.append(cluster)
            return len(leaves) - 1, 0
        merge = merges[cluster - count]
        (left, left_y), (right, right_y) = place(merge.left), place(merge.right)
        ys = [left_y, merge.height, merge.height, right_y]
        brackets.append(Bracket(cluster, [left, left, right, right], ys))
        return (left + right) / 2, merge.height

    place(count + len(merges) - 1)
    return leaves, brackets


def draw_dendrogram(axes: Axes, study: Study, words: Writer) -> None:
    result = study.result
    cluster_of = result.assignments.tolist()  # of each point, then of each merge; -1 above the cut
    for left, right, _, _ in result.merges:
        cluster_of.append(cluster_of[left] if cluster_of[left] == cluster_of[right] else -1)
    leaves, brackets = lay_out(result.merges)
    for bracket in brackets:
        own = cluster_of[bracket.cluster]
        axes.plot(bracket.xs, bracket.ys, color=colour(own) if own >= 0 else "0.4")

    names = [*study.inputs.names, *(f"({merge.size})" for merge in result.merges)]
    shown = [label(names[leaf]) for leaf in leaves]
    axes.set_xticks(range(len(leaves)), shown, rotation=90, fontsize=7)
    axes.tick_params(axis="x", length=0)
    if (height := _cut_height(study)) is not None:
        axes.axhline(height, color="black", linestyle="--", linewidth=1)
    axes.set_ylim(bottom=0)
    linkage = words.word(f"linkage-{study.request.linkage}")
    axes.set(title=words.word("chart-dendrogram", linkage=linkage), ylabel=words.word("height"))


def _cut_height(study: Study) -> float | None:
    """As given, or midway between the last merge that is made and the next."""
    result = study.result
    if study.request.height is not None or not 1 < result.k <= len(result.merges):
        return study.request.height
    last, following = result.merges[result.iterations - 1], result.merges[result.iterations]
    return (last.height + following.height) / 2 if last.height < following.height else None
