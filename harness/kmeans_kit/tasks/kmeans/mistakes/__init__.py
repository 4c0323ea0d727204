"""The catalogue of mistakes. A name explains a flaw that was seen; it never changes a mark."""

from kmeans_kit.tasks.kmeans.mistakes import assigning, moving, signs, stopping
from kmeans_kit.tasks.kmeans.mistakes.catalogue import CATALOGUE, NamedMistake, name

__all__ = ["CATALOGUE", "NamedMistake", "assigning", "moving", "name", "signs", "stopping"]
