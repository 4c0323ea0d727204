"""A warm JVM for one submission after another, replaced whenever it is lost or spoilt."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from kmeans_kit.jvm import cache
from kmeans_kit.jvm.jdk import find_jdk
from kmeans_kit.jvm.process import Process, WorkerLost
from kmeans_kit.jvm.session import Session
from kmeans_kit.program import Call, CompileError, Outcome, Outline
from kmeans_kit.records import Source
from kmeans_kit.wording import KitError, text

START_ATTEMPTS = 3


class Worker:
    """Returns while the JVM is still starting. Raises NoJava if there is no JDK."""

    def __init__(self) -> None:
        self._jdk = find_jdk()
        self._cleanup = ExitStack()
        self._temporary: Path | None = None
        self._session = self._start(thorough=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._session.process.kill()
        self._cleanup.close()
        self._temporary = None

    def interrupt(self) -> None:
        """Makes the check that another thread is running raise WorkerLost."""
        self._session.process.interrupt()

    @property
    def pid(self) -> int:
        return self._session.process.pid

    def outline(self, sources: Sequence[Source]) -> tuple[Outline, ...]:
        """Starts a new submission, and parses its files."""
        if self._session.spoilt:
            self._restart(thorough=False)
        return self._ready().outline(sources)

    def compile(self, paths: Sequence[str]) -> CompileError | None:
        """Compiles these files of the submission, in place of any compiled before."""
        return self._session.compile(paths)

    def run(self, adapter: str, calls: Sequence[Call]) -> list[Outcome]:
        """Calls the compiled code through an adapter, given as Java source."""
        return self._session.run(adapter, calls)

    def parameters(self, adapter: str, method: str) -> tuple[str, ...] | None:
        """The inputs that an adapter's method takes, or None if it has no such method."""
        return self._session.parameters(adapter, method)

    def _ready(self) -> Session:
        reason = ""
        for _ in range(START_ATTEMPTS):
            if not self._session.process.alive:
                self._restart(thorough=True)  # a damaged cache may be why it died
            try:
                self._session.process.wait_until_ready()
            except WorkerLost as lost:
                reason = str(lost)
            else:
                return self._session
        raise KitError(text("jvm.does-not-start", home=self._jdk.home, reason=reason))

    def _restart(self, thorough: bool) -> None:
        self._session.process.kill()
        self._session = self._start(thorough)

    def _start(self, thorough: bool) -> Session:
        helper = self._temporary
        if not helper:
            try:
                helper = cache.helper(self._jdk, thorough)
            except OSError:
                helper = self._temporary = self._cleanup.enter_context(cache.stopgap(self._jdk))
        return Session(Process(self._jdk, helper, cache.jvm_options(helper)), helper)
