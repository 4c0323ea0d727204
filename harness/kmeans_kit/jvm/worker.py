"""A warm JVM for one submission after another, replaced whenever it is lost or spoilt.

Whatever is slow to import is imported only once the JVM is on its way.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from threading import Lock
from typing import TYPE_CHECKING, Self

from kmeans_kit.jvm.jdk import Jdk, find_jdk, find_jdks
from kmeans_kit.jvm.launcher import Launcher
from kmeans_kit.jvm.process import WorkerLost, require_address_space
from kmeans_kit.wording import KitError, text

if TYPE_CHECKING:
    from pathlib import Path

    from kmeans_kit.calls import Call, Outcome
    from kmeans_kit.java_code import CompileError, Operation, Outline
    from kmeans_kit.jvm.session import Session
    from kmeans_kit.records import Source


class Worker:
    """Returns while the JVM is still starting. Raises NoJava if there is no JDK.

    Several workers can leave compiling to one `compiler`, so that javac has to warm up only once.
    """

    def __init__(self, compiler: Worker | None = None) -> None:
        require_address_space()
        self._launcher = Launcher(find_jdk())
        self._process = self._launcher.start(thorough=False)
        self._connected: Session | None = None
        self._has_answered = False
        self._retired = False
        self._compiler = compiler or self
        self._javac: Session  # the one that has parsed this submission
        self._turn = Lock()  # for the workers that share this one as their compiler

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._process.kill()
        self._launcher.close()

    def interrupt(self) -> None:
        """Makes the check that another thread is running raise WorkerLost."""
        self._process.interrupt()

    def retire(self) -> None:
        """As `interrupt`, and so does every further try."""
        self._retired = True
        self.interrupt()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def java_version(self) -> int:
        return self._launcher.jdk.version

    def fill_cache(self) -> Path:
        """Builds now all that later workers start from, and returns its folder."""
        self._ready()
        return self._launcher.archive_now()

    def outline(self, sources: Sequence[Source]) -> tuple[Outline, ...]:
        """Starts a new submission, and parses its files."""
        if self._connected and self._connected.spoilt:
            self._restart(self._launcher.jdk, thorough=False)
        with self._compiler._turn:
            self._javac = self._compiler._ready()
            outlines = self._javac.outline(sources, owner=id(self))
        self._ready()
        self._has_answered = self._compiler._has_answered = True
        return outlines

    def compile(self, paths: Sequence[str]) -> CompileError | None:
        """Compiles these files of the submission, in place of any compiled before."""
        with self._compiler._turn:
            compiled = self._javac.compile(paths, owner=id(self))
        if not compiled.error:
            self._session.load(compiled)
        return compiled.error

    def errors(self, sources: Sequence[Source]) -> list[CompileError]:
        """All that the compiler finds in files without syntax errors. Nothing is kept."""
        with self._compiler._turn:
            return self._javac.errors(sources)

    def operations(self, sources: Sequence[Source]) -> list[list[Operation]]:
        """Those in each of these files, with their operands' types."""
        with self._compiler._turn:
            return self._javac.operations(sources)

    def run(self, adapter: str, calls: Sequence[Call]) -> list[Outcome]:
        """Calls the compiled code through an adapter, given as Java source."""
        return self._session.run(adapter, calls)

    def parameters(self, adapter: str, method: str) -> tuple[str, ...] | None:
        """The inputs that an adapter's method takes, or None if it has no such method."""
        return self._session.parameters(adapter, method)

    @property
    def _session(self) -> Session:
        """Waits for the JVM's start."""
        if not self._connected:
            from kmeans_kit.jvm.session import Session

            self._connected = Session(self._process, self._launcher.finish_start(self._process))
        return self._connected

    def _ready(self) -> Session:
        if self._process.alive:
            with suppress(WorkerLost):
                return self._session
        first = self._launcher.jdk
        # A JDK that has judged anything stays, so that the whole class gets the same one.
        jdks = [first, first] if self._has_answered else list(dict.fromkeys([first, *find_jdks()]))
        reasons = []
        for jdk in jdks:
            self._restart(jdk, thorough=True)  # a damaged cache may be why it died
            try:
                return self._proven()
            except WorkerLost as lost:
                reasons.append(str(lost))
        raise KitError(text("jvm.does-not-start", home=first.home, reason=reasons[0]))

    def _proven(self) -> Session:
        """A JVM that dies even of an empty class is the machine's fault, and no student's."""
        from kmeans_kit.records import Source

        self._session.outline([Source("Empty.java", "class Empty {}")])
        self._session.compile(["Empty.java"])
        return self._session

    def _restart(self, jdk: Jdk, thorough: bool) -> None:
        self._process.kill()
        self._connected = None
        if jdk != self._launcher.jdk:
            self._launcher.close()
            self._launcher = Launcher(jdk)
        self._launcher.archive_later()  # a long command has many more starts to gain from it
        self._process = self._launcher.start(thorough)
        if self._retired:  # asked last, since another thread may have said so meanwhile
            self._process.kill()
            raise WorkerLost
