import compileall
import random
import tempfile
from pathlib import Path

import click

from benchmarks import reference
from benchmarks.checker import Race, Row
from benchmarks.submissions import ROOT

PARTS = ("cold", "watch", "gradle", "grade", "reference")


def show(row: Row) -> None:
    what, ours, peers = row
    ratios = [f"{name} {time:.4g} s = {time / ours:.1f}x" for name, time in peers.items()]
    click.echo(f"{what:<44} {ours:>8.3g} s   {' | '.join(ratios)}")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--seed", type=int, default=lambda: random.randrange(10**6))
def main(parts: tuple[str, ...], seed: int) -> None:
    """Prints the kit's time, each peer's time, and how many times faster the kit is."""
    click.echo(f"seed {seed}")
    for package in ("harness", "python_ref"):  # as pip does; PYTHONDONTWRITEBYTECODE may be set
        compileall.compile_dir(ROOT / package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        race = Race(Path(folder), seed) if parts != ("reference",) else None
        for part in parts or PARTS:
            if part == "reference":
                for what, ours, theirs in reference.measure():
                    show((what, ours, {"scikit-learn": theirs}))
            else:
                for row in getattr(race, part)():
                    show(row)


main()
