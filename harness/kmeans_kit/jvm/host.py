"""The worker process: locks itself in, starts the JVM, and passes requests to kmeanskit.Server.

It is run as a script with the bare standard library, in the helper's folder of the cache.
In a folder with `output`, it first compiles the helper: see helper.py.
Arguments: the JDK, its JVM library, where its packages are, `locked` or `open`, JVM options.
"""

import gc
import os
import signal
import sys
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

SYSTEM_LIBRARIES = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/nix/store", "/gnu/store"]
OUTPUT = Path("output")
JAVAC_OPTIONS = ["-proc:none", "-nowarn", "-encoding", "UTF-8", "-XDstringConcat=inline"]


def lock_in(java_home: Path, packages: list[str]) -> None:
    """From here on the kernel lets this process read the JDK and libraries, and nothing else."""
    if sys.platform != "linux":
        return
    from py_landlock import Landlock, LandlockError

    # Distributions keep parts of a JDK elsewhere, and link to them.
    linked = ["conf/logging.properties", "conf/security/java.security", "lib/tzdb.dat"]
    readable = [java_home, Path.cwd(), *((java_home / name).resolve().parent for name in linked)]
    readable += map(Path, [*packages, *SYSTEM_LIBRARIES, "/proc/self", "/sys/devices/system/cpu"])
    if java_home.parent.name == "lib":  # conda's JDK uses the libraries beside it
        readable.append(java_home.parent)
    try:
        rules = Landlock(strict=False).allow_read(*filter(Path.is_dir, readable))
        if OUTPUT.is_dir():  # it is gone before any student's code arrives
            rules.allow_write(OUTPUT)
        rules.apply()
    except LandlockError:
        return  # a kernel without Landlock leaves the guard inside the JVM, as other systems do


def start_jvm(jpype: Any, library: str, options: list[str]) -> None:
    """`jpype.startJVM` puts its jar's full path on the class path. With an umlaut in that, it
    writes a copy and gives up class sharing; the options name our copy by a relative path."""
    sys.modules["_jpype"].startup(library, tuple(options), False, False, False, None)
    jpype._core.initializeResources()


def compile_helper(jpype: Any) -> None:
    """Here rather than with the `javac` command, so that the student's code finds javac warm."""
    javac = jpype.JClass("javax.tools.ToolProvider").getSystemJavaCompiler()
    if javac is None:
        raise RuntimeError("this Java has no compiler")
    messages = jpype.JClass("java.io.ByteArrayOutputStream")()
    sources = map(str, sorted(Path("sources").iterdir()))
    if javac.run(None, messages, messages, *JAVAC_OPTIONS, "-d", str(OUTPUT), *sources):
        raise RuntimeError(str(messages)[:1000])


def take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Moves the pipes away from standard input and output, where the JVM would get at them.

    Whatever it prints would be taken for a reply. And on Windows it sets the mode of standard
    input as it starts, which waits for ever while another thread is reading from there.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def read_requests(pipe: BinaryIO, requests: "SimpleQueue[bytes]") -> None:
    """Ends the process once the parent is gone, however it went and whatever Java is doing."""
    while header := pipe.read(4):
        requests.put(pipe.read(int.from_bytes(header, "little")))
    os._exit(0)


def send(replies: BinaryIO, reply: bytes) -> None:
    replies.write(len(reply).to_bytes(4, "little"))
    replies.write(reply)
    replies.flush()


def main(java_home: str, library: str, packages: str, mode: str, *options: str) -> None:
    gc.disable()  # JPype would have Python collect each time that Java does
    # On Windows the parent cannot act on Ctrl-C while it waits for a reply. So that ends us too.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    incoming, replies = take_pipes()
    sys.path += packages.split(os.pathsep)
    sys.modules["numpy"] = None  # type: ignore[assignment]  # JPype would spend 0.1 s importing it
    import jpype

    if mode == "locked":
        lock_in(Path(java_home), packages.split(os.pathsep))
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=read_requests, args=[incoming, requests], daemon=True).start()
    start_jvm(jpype, library, list(options))
    if OUTPUT.is_dir():
        compile_helper(jpype)
        send(replies, b"")
        requests.get()  # the parent has collected the classes
    server = jpype.JClass("kmeanskit.Server")()
    send(replies, b"")
    while True:
        try:
            send(replies, bytes(memoryview(server.handle(requests.get()))))
        except jpype.JException as problem:
            raise RuntimeError(str(problem.stacktrace())[:2000]) from None


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except BaseException as problem:
        print(f"{type(problem).__name__}: {problem}", file=sys.stderr, flush=True)
    os._exit(1)  # an orderly exit would wait for Java's threads
