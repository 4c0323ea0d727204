"""Makes as much of a submission compile as can be, so that one broken method is not a zero."""

from kmeans_kit.compiling.compiler import Compiler

__all__ = ["Compiler"]
