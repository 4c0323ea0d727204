"""Archives the classes that a check loads, so that later JVMs start in a third of the time.

No check needs the archive, so none waits for it: a worker that had to do without runs this module
as a process of its own, with the JDK's folder as the argument.
"""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from kmeans_kit.calls import Call, Launch
from kmeans_kit.jvm import cache, helper
from kmeans_kit.jvm.jdk import Jdk, jdk_in
from kmeans_kit.jvm.process import (
    CLASS_PATH,
    MEMORY_OPTIONS,
    START_SECONDS,
    Process,
    WorkerLost,
    clean_environment,
)
from kmeans_kit.jvm.session import Session
from kmeans_kit.records import Source
from kmeans_kit.wording import KitError

CLASS_LIST = "classes.txt"


def archive(jdk: Jdk, wait: bool) -> Path:
    """Adds the archived folder beside the plain one. OSError if the cache cannot take it."""
    plain = cache.plain_folder(jdk)
    archived = cache.archived_folder(plain)
    if cache.is_intact(archived, thorough=True):
        return archived
    with TemporaryDirectory(prefix="kmeans-kit-", ignore_cleanup_errors=True) as folder:
        cache.copy_files(plain, Path(folder))  # first, since a lock would revive a deleted cache
        with FileLock(plain.parent / "lock", blocking=wait):
            if not cache.is_intact(archived, thorough=True):
                _list_classes(jdk, Path(folder))
                _dump_classes(jdk, Path(folder))
                cache.store(Path(folder), archived)
    return archived


def _list_classes(jdk: Jdk, folder: Path) -> None:
    process = Process(jdk, folder, [f"-XX:DumpLoadedClassList={CLASS_LIST}"], locked=False)
    try:
        _rehearse(Session(process, folder))
    except WorkerLost as lost:
        raise ChildProcessError(str(lost)) from lost
    finally:
        process.kill()


def _rehearse(session: Session) -> None:
    """Goes through what checks commonly do, so that the JVM lists the classes they need."""
    for path in helper.task_adapters():
        with suppress(KitError):  # it is reported when its task is used
            session.precompile(path.read_text("utf-8"))
    sample = (helper.HERE / "rehearsal/Sample.java").read_text("utf-8")
    adapter = (helper.HERE / "rehearsal/Adapter.java").read_text("utf-8")
    for source in ["class A { int a }", "class A { int a = b; int c = 0.5; }", sample]:
        session.outline([Source("Sample.java", source)])
        compiled = session.compile(["Sample.java"])
    session.load(compiled)
    inputs = {"points": [[0, 1], [2, 3]]}
    for watch in (False, True):
        calls = [Call("run", inputs | {"way": way}, 10_000, watch=watch) for way in range(6)]
        session.run(adapter, calls)
    session.run("", [Call("", {}, 10_000, launch=Launch("Sample", fallback=b"1.5 2"))])


def _dump_classes(jdk: Jdk, folder: Path) -> None:
    """Where a JDK cannot do this, the folder is stored without an archive, and not tried again."""
    files = [f"-XX:SharedClassListFile={CLASS_LIST}", f"-XX:SharedArchiveFile={cache.ARCHIVE}"]
    options = [*MEMORY_OPTIONS, "--enable-native-access=ALL-UNNAMED", "-XX:-UsePerfData"]
    try:
        subprocess.run(
            [jdk.tool("java"), "-Xshare:dump", *files, *options, "-cp", CLASS_PATH],
            cwd=folder,
            env=clean_environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=START_SECONDS,
            check=True,
        )
        (folder / cache.ARCHIVE).chmod(0o644)  # Windows would not delete it as Java leaves it
    except (OSError, subprocess.SubprocessError):
        (folder / cache.ARCHIVE).unlink(missing_ok=True)


if __name__ == "__main__":
    if chosen := jdk_in(Path(sys.argv[1])):
        archive(chosen, wait=False)
