"""Makes a failing input small, by trying smaller ones on the student's code.

The input in hand always fails, and each step makes it strictly simpler, so the search can end at
any time. From the points 4, 9, 1, 7 it tries 1, 7 and 4, 9, and goes on from the first that fails.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
BATCH = 4  # inputs per round trip to the worker
TRIES = 240  # a count, not a time, so that every machine shows the same input


def shrink(
    failing: T,
    passes: Sequence[Callable[[T], Iterable[T]]],
    still_failing: Callable[[list[T]], Iterable[T]],
    most_tries: int = TRIES,
) -> T:
    """Each pass yields inputs that are strictly simpler than the one it gets, boldest first."""
    tries = 0
    improved = True
    while improved:
        improved = False
        for simpler in passes:
            candidates = iter(simpler(failing))
            while tries < most_tries and (batch := list(islice(candidates, BATCH))):
                tries += len(batch)
                found = next(iter(still_failing(batch)), None)
                if found is not None:
                    failing, improved, candidates = found, True, iter(simpler(found))
    return failing
