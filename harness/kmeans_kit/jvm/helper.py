"""The kit's Java helper: what it is made of, and the folder in which a first worker compiles it.

    sources/   the helper's Java files
    output/    where the worker's javac writes; the only folder that a worker may ever write to
    classes/   where that worker then loads the helper from
    helper.jar the same classes for all later workers, beside jpype.jar

Java gets only relative paths, since it mangles umlauts on some systems.
"""

import os
import shutil
from pathlib import Path

from kmeans_kit.jvm.process import package_folder

HERE = Path(__file__).parent
FIRST_OPTIONS = [f"-Djava.class.path=classes{os.pathsep}jpype.jar"]


def sources() -> list[Path]:
    return sorted(HERE.glob("kmeanskit/*.java"))


def task_adapters() -> list[Path]:
    return sorted(HERE.parent.glob("tasks/*/*Adapter.java"))


def jpype_jar() -> Path:
    return package_folder("jpype") / "org.jpype.jar"


def ingredients() -> list[Path]:
    """A change to any of these outdates the cache."""
    return [*sources(), *task_adapters(), *sorted(HERE.glob("rehearsal/*")), jpype_jar()]


def lay_out(folder: Path) -> None:
    for name in ("sources", "output", "classes"):
        (folder / name).mkdir()
    for source in sources():
        shutil.copyfile(source, folder / "sources" / source.name)
    shutil.copyfile(jpype_jar(), folder / "jpype.jar")


def collect(folder: Path) -> None:
    """Takes the compiled classes. With `output` goes the worker's right to write, for good."""
    from zipfile import ZipFile

    package = Path(shutil.move(folder / "output/kmeanskit", folder / "classes"))
    shutil.rmtree(folder / "output")
    with ZipFile(folder / "helper.jar", "w", strict_timestamps=False) as jar:
        for path in sorted(package.glob("*.class")):
            jar.write(path, f"kmeanskit/{path.name}")
