"""Each way of calling the kit, beside the peer that would do the same job."""

import json
import os
import random
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import count
from pathlib import Path

from benchmarks.peers import ENVIRONMENT, Peers, run
from benchmarks.submissions import EXAMPLES, ROOT, variation, write_class
from benchmarks.timing import seconds, seconds_and_megabytes

KIT = [str(Path(sys.executable).with_name("kmeans-kit"))]
SAMPLE = 30  # submissions on which a peer is timed
Timing = tuple[str, float, dict[str, float]]  # what, our seconds, each peer's seconds


class Race:
    def __init__(self, folder: Path, seed: int, sizes: tuple[int, ...]) -> None:
        self.folder, self.seed, self.chance = folder, seed, random.Random(seed)
        self.sizes = sizes
        self.peers = Peers(folder / "peers", seed)
        self.right = self.student("right/helpers")
        run(*KIT, "prepare", check=True)

    def student(self, example: str) -> Path:
        folder = self.folder / Path(example).name
        folder.mkdir(exist_ok=True)
        self.save(folder, example)
        return folder

    def save(self, folder: Path, example: str = "right/helpers") -> None:
        source = variation(EXAMPLES / f"{example}.java", self.chance)
        (folder / "KMeans.java").write_text(source, "utf-8")

    def check(self, student: Path, status: int = 0, **options: object) -> None:
        if run(*KIT, "check", student, "--seed", self.seed, **options) != status:
            raise RuntimeError(f"wrong exit status for {student}")

    def against_junit(self, student: Path) -> dict[str, float]:
        return {
            "JUnit": seconds(lambda: self.peers.check(student, "plain")),
            "JUnit, tuned": seconds(lambda: self.peers.check(student)),
        }

    @cached_property
    def junit(self) -> dict[str, float]:
        return self.against_junit(self.right)

    def cold(self) -> Iterator[Timing]:
        caches = (self.folder / f"cache-{number}" for number in count())
        # As in CI, where nothing goes on in the background to slow the next measurement.
        empty = (ENVIRONMENT | {"KMEANS_KIT_CACHE": str(cache), "CI": "true"} for cache in caches)
        first = seconds(lambda: self.check(self.right, env=next(empty)), 3)
        yield "check with an empty cache", first, self.junit
        bare = seconds(lambda: self.peers.check(self.right, runner="bare"))
        passing = seconds(lambda: self.check(self.right))
        yield "cold check, passes", passing, self.junit | {"bare, tuned": bare}
        for what, example in (
            ("one mistake", "wrong/manhattan-instead"),
            ("three mistakes", "wrong/bundle-manhattan-first-round-origin"),
            ("unexplained", "wrong/unlisted-largest-difference"),
            ("endless loop", "wrong/endless-loop-prints"),
            ("out of memory", "wrong/out-of-memory-hoarding"),
        ):
            student = self.student(example)
            ours = seconds(lambda student=student: self.check(student, 1))
            yield f"cold check, {what}", ours, self.against_junit(student)
        every = self.folder / "all-tasks"
        run(*KIT, "init", every, "--solution", "--tasks", "all", check=True)
        yield "cold check, all seven tasks", seconds(lambda: self.check(every)), {}
        plugin = [sys.executable, "-m", "pytest", "--kmeans", self.right]
        ours = seconds(lambda: run(*plugin, cwd=self.right, check=True))
        yield "pytest plugin", ours, self.junit

    def programs(self) -> Iterator[Timing]:
        """Code that can only be watched. No peer can judge it, so JUnit's usual time stands in."""
        right = (ROOT / "benchmarks/Program.java").read_text("utf-8")
        wrong = right.replace("dx * dx + dy * dy", "Math.abs(dx) + Math.abs(dy)")
        program = self.folder / "Program.java"
        for what, source, status in (("passes", right, 0), ("one mistake", wrong, 1)):
            program.write_text(source, "utf-8")
            ours = seconds(lambda status=status: self.check(program, status))
            yield f"cold check of a watched program, {what}", ours, self.junit

    def watch(self) -> Iterator[Timing]:
        command = [*KIT, "check", str(self.right), "--watch", "--format", "json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as watching:

            def save_to_verdict() -> None:
                self.save(self.right)
                if json.loads(watching.stdout.readline())["verdict"] != "passed":
                    raise RuntimeError("watch mode fails a right solution")

            try:
                watching.stdout.readline()
                ours = seconds(save_to_verdict, 15)
            finally:
                watching.terminate()
        yield "watch re-check", ours, self.junit

    def gradle(self) -> Iterator[Timing]:
        if not shutil.which("gradle"):
            print("gradle is not on PATH: left out", file=sys.stderr)
            return
        project = self.peers.gradle_project()
        gradle = ["gradle", "--offline", "--configuration-cache", "-g", self.folder / "gradle"]
        ours = [*gradle, "-p", ROOT, "check", f"-Psubmission={self.right}", f"-Pkit={KIT[0]}"]

        def theirs() -> None:
            self.save(project / "src/main/java")
            run(*gradle, "-p", project, "test", check=True)

        try:
            for _ in range(2):  # the first time warms the daemon
                times = seconds(lambda: run(*ours, check=True), 5), seconds(theirs, 5)
        finally:
            run("gradle", "-g", self.folder / "gradle", "--stop")
        yield "gradle check", times[0], {"Gradle with JUnit": times[1]}

    def grade(self) -> Iterator[Timing]:
        for size in self.sizes:
            students = write_class(self.folder / f"class-{size}", size, self.chance)
            out = self.folder / f"marks-{size}"
            command = [*KIT, "grade", students[0].parent, "--out", out, "--seed", self.seed]
            ours, megabytes = seconds_and_megabytes([*map(str, command)])
            again = seconds(lambda command=command: run(*command, check=True), 1)
            peers = {
                name: self.class_seconds(students[:SAMPLE], settings) * size / SAMPLE
                for name, settings in (("JUnit", "plain"), ("JUnit, tuned", "tuned"))
            }
            sample = f", peers timed on {SAMPLE}" if size > SAMPLE else ""
            yield f"grade {size:,} ({megabytes:.0f} MB{sample})", ours, peers
            yield f"grade {size:,} again, into the same folder", again, peers

    def class_seconds(self, students: list[Path], settings: str) -> float:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return seconds(
                lambda: list(pool.map(lambda s: self.peers.check(s, settings), students)), 1
            )
