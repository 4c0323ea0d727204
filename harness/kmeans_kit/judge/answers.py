"""Which results of a call are right."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from kmeans_kit.records import Comparison
from kmeans_kit.wording import text

TOLERANCE = 1e-5  # relative, and absolute near 0; some eighty roundings of a `float`


class Answer(ABC):
    """Which results of one call are right, or which ones a mistake would give."""

    @abstractmethod
    def allows(self, actual: Any) -> bool: ...

    @abstractmethod
    def has_form(self, actual: Any) -> bool:
        """False for null, a wrong length and the like."""

    @abstractmethod
    def compare(self, actual: Any) -> tuple[Comparison, ...]: ...


class OneOf(Answer):
    """Numbers or arrays that are all right, up to rounding and, if `unordered`, to their order."""

    def __init__(self, *options: Any, unordered: bool = False) -> None:
        self.options = [np.asarray(option) for option in options]
        self.unordered = unordered

    def allows(self, actual: Any) -> bool:
        return self.has_form(actual) and any(self._is(each, actual) for each in self.options)

    def has_form(self, actual: Any) -> bool:
        try:
            array = np.asarray(actual)
        except ValueError:  # rows of unequal length
            return False
        return array.dtype.kind in "if" and array.shape == self.options[0].shape

    def compare(self, actual: Any) -> tuple[Comparison, ...]:
        label = text("questions.result" if len(self.options) == 1 else "questions.one-result")
        return (Comparison(label, self.options[0].tolist(), actual, differs=True),)

    def _is(self, option: Any, actual: Any) -> bool:
        if self.unordered:
            option, actual = sorted(option.tolist()), sorted(actual)
        return bool(np.allclose(actual, option, TOLERANCE, TOLERANCE, equal_nan=True))


def lowest(values: Any) -> list[int]:
    """The indices of all that tie for the lowest value, up to rounding."""
    return [int(i) for i in np.flatnonzero(np.isclose(values, np.min(values), TOLERANCE, 0))]
