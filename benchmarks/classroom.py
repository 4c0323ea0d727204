"""`serve` under a whole class: `python -m benchmarks.classroom`. Requests stay on this computer."""

import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Barrier

import click
import psutil
import requests

from benchmarks.peers import Peers
from benchmarks.submissions import ORDINARY, RIGHT, RUNNING_AWAY, variation
from benchmarks.timing import seconds

RUNAWAYS_IN_30 = 4
RUSHES = 5
READINGS = 10


class Pupil:
    """A browser that has opened the page."""

    def __init__(self, url: str) -> None:
        self.url, self.session = url, requests.Session()
        self.session.trust_env = False  # no proxy
        self.session.get(url).raise_for_status()

    def check(self, source: str, right: bool) -> None:
        """Asks for the page, as the button does."""
        while True:
            answer = self.session.post(self.url + "check", files={"file": ("KMeans.java", source)})
            if answer.status_code != 429:
                break
            time.sleep(int(answer.headers["Retry-After"]))
        answer.raise_for_status()
        verdict = re.search(r'class="score ([\w-]+)"', answer.text)[1]
        if verdict != ("passed" if right else "failed"):  # a busy machine can end a slow check
            click.echo(f"WRONG VERDICT: {verdict} for {source.splitlines()[0]}")


@contextmanager
def served(folder: Path) -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "kmeans_kit", "serve", str(folder), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield (
                re.search(r"http://\S+", process.stdout.readline())[0],
                psutil.Process(process.pid),
            )
        finally:
            process.terminate()


def rush(pupils: list[Pupil], chance: random.Random) -> float:
    """All press Check at once. Returns the seconds until the last has an answer."""
    runaways = round(len(pupils) * RUNAWAYS_IN_30 / 30)
    pools = [RUNNING_AWAY] * runaways
    pools += [RIGHT if number % 3 else ORDINARY for number in range(len(pupils) - runaways)]
    chance.shuffle(pools)
    work = [(variation(chance.choice(pool), chance), pool is RIGHT) for pool in pools]
    together = Barrier(len(pupils) + 1)

    def press(pupil: Pupil, source: str, right: bool) -> None:
        together.wait()
        pupil.check(source, right)

    with ThreadPoolExecutor(len(pupils)) as threads:
        presses = [
            threads.submit(press, pupil, *each) for pupil, each in zip(pupils, work, strict=True)
        ]
        begun = time.perf_counter()
        together.wait()
        for each in presses:
            each.result()
        return time.perf_counter() - begun


def megabytes(server: psutil.Process) -> str:
    jvms = []
    for child in server.children(recursive=True):
        with suppress(psutil.Error):
            jvms.append(child.memory_info().rss)
    return (
        f"Python {server.memory_info().rss / 1e6:.0f} MB, {len(jvms)} JVMs {sum(jvms) / 1e6:.0f} MB"
    )


@click.command()
@click.option("--pupils", "size", default=30, show_default=True)
@click.option("--checks", default=5000, show_default=True)
@click.option("--seed", type=int, default=lambda: random.randrange(10**6))
def main(size: int, checks: int, seed: int) -> None:
    """Prints how long a class waits that checks all at once, and then the server's memory."""
    click.echo(f"seed {seed}")
    chance = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        peers = Peers(Path(folder) / "peers", seed)
        junit = seconds(lambda: peers.check(peers.solution, "plain"), 3)
        click.echo(f"one run of javac and JUnit: {junit:.2f} s")
        with served(Path(folder) / "class") as (url, server):
            pupils = [Pupil(url) for _ in range(size)]
            times = [rush(pupils, chance) for _ in range(RUSHES)]
            for what, wait in ("first", times[0]), ("median", statistics.median(times)):
                click.echo(f"{size} at once, {what}: {wait:.2f} s = {wait / junit:.1f} such runs")
            done = RUSHES * size
            for reading in range(1, READINGS + 1):
                while done < checks * reading / READINGS:
                    rush(pupils, chance)
                    done += size
                click.echo(f"after {done:,} checks: {megabytes(server)}")


if __name__ == "__main__":
    main()
