"""A table's true classes against the clusters, which were found without them."""

import re
from collections import Counter
from typing import NamedTuple

from kmeans_kit.cluster_command.methods import Clustering
from kmeans_kit.tables import PointTable

MOST_CLASSES = 20
_CLASS_COLUMN = re.compile(r"class|klasse|label|target|species|art|sorte|group|gruppe", re.I)


class Classes(NamedTuple):
    column: str
    names: list[str]  # in the order in which the table has them
    counts: list[list[int]]  # a row a cluster, a column a class


def classes_against(clustering: Clustering, table: PointTable) -> Classes | None:
    """From an unused column of a few repeated values: one named like a class, else the last."""
    most = min(MOST_CLASSES, len(table.points) // 2)
    columns = [
        (name, cells)
        for name, cells in zip(table.set_aside, table.labels, strict=True)
        if 2 <= len(set(cells) - {""}) <= most
    ]
    if not columns:
        return None
    named = (column for column in columns if _CLASS_COLUMN.fullmatch(column[0]))
    column, cells = next(named, columns[-1])
    names = list(dict.fromkeys(cells))
    pairs = Counter(zip(clustering.assignments.tolist(), cells, strict=True))
    counts = [[pairs[cluster, name] for name in names] for cluster in range(clustering.k)]
    return Classes(column, names, counts)
