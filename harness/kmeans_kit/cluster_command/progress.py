"""A progress bar on standard error, if that is a terminal and the table is large."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import click

from kmeans_kit.wording import Language, text

FEWEST_POINTS = 1000  # with fewer, the work is done before anyone has read the bar

Tick = Callable[[], object]


class ProgressBar(NamedTuple):
    points: int
    language: Language

    @contextmanager
    def bar(self, stage: str, ticks: int) -> Iterator[Tick]:
        hidden = self.points < FEWEST_POINTS or not sys.stderr.isatty()
        label = text(f"cluster.stage-{stage}").say(self.language)
        with click.progressbar(length=ticks, label=label, file=sys.stderr, hidden=hidden) as bar:
            yield lambda: bar.update(1)
            bar.update(ticks - bar.pos)  # some methods need fewer
