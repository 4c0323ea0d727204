"""The inputs of a question: making them, making them smaller, and writing them in Java."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Inputs = dict[str, Any]  # by parameter name: whole numbers, and numpy arrays
Simplify = Callable[[Inputs], Iterator[Inputs]]

PLAIN = 20  # whole numbers up to this size are easy to work with by hand


def quarters(random: np.random.Generator, *shape: int) -> NDArray[np.float64]:
    """Multiples of 0.25 from -20 to 20: not whole, yet exact in `float` as in `double`."""
    return random.integers(-80, 81, shape) / 4


def doubles(values: object) -> NDArray[np.float64]:
    return np.array(values, dtype=np.float64)


def line(*values: float) -> NDArray[np.float64]:
    """Points in one dimension."""
    return doubles(values)[:, None]


def fewer_rows(*names: str) -> Simplify:
    """Takes the same rows out of all these arrays. Two stay, since one alone teaches little."""
    return lambda inputs: _without(inputs, names, axis=0, least=2)


def fewer_columns(*names: str) -> Simplify:
    return lambda inputs: _without(inputs, names, axis=-1, least=1)


def _without(inputs: Inputs, names: tuple[str, ...], axis: int, least: int) -> Iterator[Inputs]:
    size = inputs[names[0]].shape[axis]
    step = min(size // 2, size - least)
    while step > 0:
        for first in range(0, size, step):
            gone = slice(first, first + step)
            yield inputs | {name: np.delete(inputs[name], gone, axis) for name in names}
        step //= 2


def lower(name: str) -> Simplify:
    """Counts a whole number down towards 1."""
    return lambda inputs: (inputs | {name: value} for value in range(1, inputs[name]))


def plainer(*names: str) -> Simplify:
    """Makes the numbers in these arrays whole and small. Those that differ keep differing."""

    def values(inputs: Inputs) -> set[float]:
        return {value for name in names for value in inputs[name].flat}

    def candidates(inputs: Inputs) -> Iterator[Inputs]:
        awkward = sorted(value for value in values(inputs) if value % 1 or abs(value) > PLAIN)
        for divisor in (1000, 10, 2, 1) if awkward else ():
            # Adding 0.0 turns -0 into 0.
            yield inputs | {name: np.trunc(inputs[name] / divisor) + 0.0 for name in names}
        for value in awkward:
            for plain in (int(value / 2), int(value)):
                yield inputs | {
                    name: np.where(inputs[name] == value, plain, inputs[name]) for name in names
                }

    def simpler(inputs: Inputs) -> Iterator[Inputs]:
        before = values(inputs)
        for candidate in candidates(inputs):
            after = values(candidate)
            if after != before and len(after) == len(before):
                yield candidate

    return simpler


def for_adapter(inputs: Inputs) -> Inputs:
    """The worker takes two dimensions at most, so each table in a list of tables becomes a row."""
    return {
        name: value.reshape(len(value), -1) if np.ndim(value) > 2 else value
        for name, value in inputs.items()
    }


def as_lists(inputs: Inputs) -> dict[str, Any]:
    return {name: np.asarray(value).tolist() for name, value in inputs.items()}


def to_paste(inputs: Inputs, statements: str) -> str:
    """A block for `main` that declares the inputs, under names that `main` is unlikely to use."""
    lines = []
    for name, value in inputs.items():
        array = np.asarray(value)
        kind = ("double" if array.dtype.kind == "f" else "int") + "[]" * array.ndim
        literal = json.dumps(array.tolist()).replace("[", "{").replace("]", "}")
        literal = re.sub(r"(?<![\d.])(\d{1,9})\.0\b", r"\1", literal)
        lines.append(f"{kind} {name} = {literal};")
    block = "\n".join(["{", *(f"  {line}" for line in [*lines, *statements.splitlines()]), "}"])
    names = [*inputs, *re.findall(r"(?m)^\S+ (\w+) =", statements)]
    variables = re.compile(rf"(?<![.\w])({'|'.join(names)})\b")
    return variables.sub(lambda name: f"test{name[0][0].upper()}{name[0][1:]}", block)
