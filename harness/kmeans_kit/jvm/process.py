"""Starts a worker process, exchanges bytes with it, and keeps the wall clock."""

import math
import os
import subprocess
import sys
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from threading import Thread

from kmeans_kit.jvm.jdk import Jdk
from kmeans_kit.wording import KitError, text

START_SECONDS = 120
ADDRESS_SPACE_KB = 2_500_000  # a JVM reserves far more than it uses, and so do the code's threads
TICK_SECONDS = 0.5
LAST_WORDS_SECONDS = 2  # to read what a dead worker wrote, if another process has kept its pipe
CLASS_PATH = os.pathsep.join(["helper.jar", "jpype.jar"])
MEMORY_OPTIONS = ["-XX:+UseSerialGC", "-Xms64m", "-Xmx256m", "-Xmn32m"]
OPTIONS = [
    *MEMORY_OPTIONS,
    f"-Djava.class.path={CLASS_PATH}",
    "--enable-native-access=ALL-UNNAMED",
    # Quick to start.
    "-XX:TieredStopAtLevel=1",
    "-Djdk.reflect.useNativeAccessorOnly=true",
    "-Dsun.reflect.inflationThreshold=2147483647",
    # The same results on every machine, and however warm the JVM is.
    "-XX:ActiveProcessorCount=2",
    "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:MaxJavaStackTraceDepth=8192",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Dfile.encoding=UTF-8",
    "-Djava.awt.headless=true",
    # No files, no signal handlers.
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-XX:+SuppressFatalErrorMessage",
    "-XX:-CreateCoredumpOnCrash",
    "-Xrs",
]


class WorkerLost(Exception):
    """The worker died, or hung until the wall clock ended it. This says nothing about the code."""


def clean_environment() -> dict[str, str]:
    """Without the user's secrets, and without JAVA_TOOL_OPTIONS and its like."""
    needed = ("SYSTEMROOT", "TEMP", "TMP", "LD_LIBRARY_PATH")
    kept = {name: os.environ[name] for name in needed if name in os.environ}
    kept["LC_ALL"] = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    kept["MALLOC_ARENA_MAX"] = "2"  # else glibc reserves 64 MB for each thread
    return kept


def require_address_space() -> None:
    """With too little, Java fails at odd moments, and the student's code would get the blame."""
    if sys.platform != "win32":
        import resource

        limit, _ = resource.getrlimit(resource.RLIMIT_AS)
        if limit != resource.RLIM_INFINITY and limit // 1024 < ADDRESS_SPACE_KB:
            raise KitError(text("jvm.address-space", limit=limit // 1024, needed=ADDRESS_SPACE_KB))


def package_folder(name: str) -> Path:
    """Where this package is installed, found without importing it."""
    spec = find_spec(name)
    if not spec or not spec.origin:
        raise ModuleNotFoundError(name)
    return Path(spec.origin).parent.parent


class Process:
    def __init__(self, jdk: Jdk, helper: Path, options: Sequence[str], locked: bool = True) -> None:
        names = ["jpype", "py_landlock"] if sys.platform == "linux" else ["jpype"]
        packages = os.pathsep.join(str(package_folder(name)) for name in names)
        python = sys.executable
        arguments = [str(jdk.home), str(jdk.library), packages, "locked" if locked else "open"]
        environment = clean_environment()
        if sys.platform == "win32":
            environment["PATH"] = str(jdk.home / "bin")  # the C runtime that jvm.dll needs
            # A virtual environment's python.exe only launches this one, which is the one to kill.
            python = getattr(sys, "_base_executable", python)
        host = [python, "-I", "-S", str(Path(__file__).with_name("host.py"))]
        self._popen = subprocess.Popen(
            [*host, *arguments, *OPTIONS, *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=helper,
            env=environment,
            start_new_session=True,  # Ctrl-C is the parent's to handle
        )
        self.pid = self._popen.pid
        self.ready = False
        self._deadline = math.inf
        self._last_errors: deque[bytes] = deque(maxlen=30)
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()
        Thread(target=self._keep_time, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._popen.poll() is None

    def wait_until_ready(self) -> None:
        if not self.ready:
            self._exchange(b"", START_SECONDS)
            self.ready = True

    def ask(self, request: bytes, seconds: float) -> bytes:
        self.wait_until_ready()
        return self._exchange(len(request).to_bytes(4, "little") + request, seconds)

    def interrupt(self) -> None:
        self._popen.kill()

    def kill(self) -> None:
        self._popen.kill()
        self._popen.wait()
        for pipe in filter(None, [self._popen.stdin, self._popen.stdout]):
            with suppress(OSError):  # it is broken
                pipe.close()

    def _exchange(self, message: bytes, seconds: float) -> bytes:
        assert self._popen.stdin
        self._deadline = time.monotonic() + seconds
        try:
            self._popen.stdin.write(message)
            self._popen.stdin.flush()
            return self._read(int.from_bytes(self._read(4), "little"))
        except (OSError, ValueError, EOFError):
            self.kill()
            self._listener.join(LAST_WORDS_SECONDS)
            raise WorkerLost(b"".join(self._last_errors).decode(errors="replace").strip()) from None
        except BaseException:
            self.kill()  # its reply would be taken for the next request's
            raise
        finally:
            self._deadline = math.inf

    def _listen(self) -> None:
        """A full pipe would stop the JVM, and on Windows 4 KB fill it."""
        assert self._popen.stderr
        with self._popen.stderr as lines:
            for line in lines:
                self._last_errors.append(line)

    def _keep_time(self) -> None:
        while self.alive:
            time.sleep(TICK_SECONDS)
            if time.monotonic() > self._deadline:
                self.interrupt()

    def _read(self, size: int) -> bytes:
        assert self._popen.stdout
        data = self._popen.stdout.read(size)
        if len(data) < size:
            raise EOFError
        return data
