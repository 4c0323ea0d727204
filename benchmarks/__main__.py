import compileall
import random
import tempfile
from functools import cache
from pathlib import Path

import click

from benchmarks import classroom, reference
from benchmarks.checker import Race, Timing
from benchmarks.submissions import ROOT

PARTS = ("cold", "programs", "watch", "gradle", "grade", "serve", "reference")


def show(timing: Timing) -> None:
    what, ours, peers = timing
    ratios = [f"{name} {time:.4g} s = {time / ours:.1f}x" for name, time in peers.items()]
    click.echo(f"{what:<44} {ours:>8.3g} s   {' | '.join(ratios)}")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--seed", type=int, default=lambda: random.randrange(10**6))
@click.option("--size", "sizes", multiple=True, default=[30, 200, 2000], help="Of a class.")
def main(parts: tuple[str, ...], seed: int, sizes: tuple[int, ...]) -> None:
    """Prints the kit's time, each peer's time, and how many times faster the kit is."""
    click.echo(f"seed {seed}")
    for package in ("harness", "python_ref"):  # as pip does; PYTHONDONTWRITEBYTECODE may be set
        compileall.compile_dir(ROOT / package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        race = cache(lambda: Race(Path(folder), seed, sizes))
        for part in parts or PARTS:
            if part == "reference":
                for what, ours, theirs in reference.measure():
                    show((what, ours, {"scikit-learn": theirs}))
            elif part == "serve":
                click.get_current_context().invoke(classroom.main, seed=seed)
            else:
                for timing in getattr(race(), part)():
                    show(timing)


main()
