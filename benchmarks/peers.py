"""What a course would use instead: javac with JUnit, Gradle with JUnit, bare javac and java."""

import os
import shutil
import subprocess
from pathlib import Path

from benchmarks.submissions import ROOT
from kmeans_kit.java_code import Shape
from kmeans_kit.jvm.jdk import find_jdk
from kmeans_kit.tasks.kmeans.inputs.suite import suite
from kmeans_kit.tasks.kmeans.judging.reference import reference

JUNIT = "org.junit.platform:junit-platform-console-standalone:1.14.5"
QUICK = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx256m"]
JDK = find_jdk().home
ENVIRONMENT = os.environ | {"JAVA_HOME": str(JDK)}
MAINS = {
    "bare": ["Fixtures"],
    "junit": [
        *("org.junit.platform.console.ConsoleLauncher", "execute", "-c", "KMeansTest"),
        *("--disable-banner", "--details=summary", "-e", "junit-jupiter"),
    ],
}
BUILD = """
plugins { id 'java' }
dependencies { testImplementation files('%s') }
test { useJUnitPlatform(); systemProperty 'fixtures', '%s'; jvmArgs(%s) }
"""


def run(*command: object, **options: object) -> int:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": ENVIRONMENT}
    return subprocess.run([*map(str, command)], **(quiet | options)).returncode


class Peers:
    """The tests are compiled once, so only the submission is compiled each time."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.folder = folder
        folder.mkdir()
        run("mvn", "dependency:copy", f"-Dartifact={JUNIT}", f"-DoutputDirectory={folder}")
        self.junit = next(folder.glob("junit*.jar"))
        self.fixtures = folder / "fixtures.txt"
        self.fixtures.write_text(_fixtures(seed))
        self.tests = folder / "tests.jar"
        self.solution = Path(shutil.copytree(ROOT / "java_student/solution", folder / "solution"))
        sources = [*(ROOT / "benchmarks/peer").glob("*.java"), self.solution / "KMeans.java"]
        classes = folder / "classes"
        run(JDK / "bin/javac", "-cp", self.junit, "-d", classes, *sources, check=True)
        (classes / "KMeans.class").unlink()
        run(JDK / "bin/jar", "cf", self.tests, "-C", classes, ".", check=True)
        self.paths = {"javac": [], "bare": [self.tests], "junit": [self.junit, self.tests]}
        if any(self.check(self.solution, "train", runner) for runner in MAINS):
            raise RuntimeError("the peer fails the model solution")
        for name, path in self.paths.items():
            files = f"SharedClassListFile={folder / name}", f"SharedArchiveFile={folder / name}.jsa"
            options = [*QUICK, *(f"-XX:{file}" for file in files), "-cp", _joined(path)]
            run(JDK / "bin/java", "-Xshare:dump", *options, check=True)
        if any(self.check(self.solution, "tuned", runner) for runner in MAINS):
            raise RuntimeError("the tuned peer fails the model solution")

    def check(self, student: Path, settings: str = "tuned", runner: str = "junit") -> int:
        """`plain` is as courses run it; `tuned` adds quick-start flags and class-data sharing."""

        def options(name: str) -> list[str]:
            return {
                "plain": [],
                "train": [*QUICK, f"-XX:DumpLoadedClassList={self.folder / name}"],
                "tuned": [*QUICK, f"-XX:SharedArchiveFile={self.folder / name}.jsa", "-Xshare:on"],
            }[settings]

        out = self.folder / "out" / student.name
        launcher = [f"-J{option}" for option in options("javac")]
        failed = run(JDK / "bin/javac", *launcher, "-proc:none", "-d", out, student / "KMeans.java")
        java = [JDK / "bin/java", *options(runner), f"-Dfixtures={self.fixtures}"]
        return failed or run(*java, "-cp", _joined([*self.paths[runner], out]), *MAINS[runner])

    def gradle_project(self) -> Path:
        project = self.folder / "gradle"
        shutil.copytree(ROOT / "benchmarks/peer", project / "src/test/java")
        shutil.copytree(self.solution, project / "src/main/java")
        (project / "settings.gradle").touch()
        paths = self.junit.as_posix(), self.fixtures.as_posix()
        (project / "build.gradle").write_text(BUILD % (*paths, QUICK))
        return project


def _joined(path: list[Path]) -> str:
    return os.pathsep.join(map(str, path))


def _fixtures(seed: int) -> str:
    def table(rows: list) -> str:
        return ";".join(",".join(map(str, row)) for row in rows)

    lines = []
    for case in suite(seed, Shape()).cases:
        rounds, is_open = reference(case)
        last = rounds[-1]
        lines.append(f"{case.name} {case.limit} {'open' if is_open else 'exact'}")
        lines += map(
            table,
            (each.tolist() for each in (case.points, case.start, last.means, last.labels[None])),
        )
    return "\n".join(lines)
