"""Starts worker processes from the best that the cache holds, and leaves it fuller."""

import os
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread

from kmeans_kit.jvm import cache, helper
from kmeans_kit.jvm.jdk import Jdk
from kmeans_kit.jvm.process import START_SECONDS, Process
from kmeans_kit.wording import KitError, text


class Launcher:
    """For one worker and one JDK."""

    def __init__(self, jdk: Jdk) -> None:
        self.jdk = jdk
        self._plain = cache.plain_folder(jdk)
        self._archived = cache.archived_folder(self._plain)
        self._folder = self._plain  # in which the last process was started
        self._cleanup = ExitStack()
        self._own: Path | None = None  # a helper in a temporary folder, if the cache had none
        self._compiling = False
        self._wants_archive = False
        self._has_asked_for_archive = False

    def start(self, thorough: bool) -> Process:
        """Returns at once. A thorough start checks every byte of the cache first."""
        cached = (each for each in (self._archived, self._plain) if cache.is_intact(each, thorough))
        folder = next(cached, self._own)
        self._compiling = folder is None
        self._folder = folder or self._new_folder()
        options = helper.FIRST_OPTIONS if self._compiling else cache.jvm_options(self._folder)
        return Process(self.jdk, self._folder, options)

    def finish_start(self, process: Process) -> Path:
        """Waits until the process takes requests, and returns the folder of its helper."""
        process.wait_until_ready()
        if self._compiling:
            helper.collect(self._folder)
            self._own, self._compiling = self._folder, False
            with suppress(OSError):  # a full or read-only cache only costs time
                self._store(self._own)
            process.ask(b"", START_SECONDS)
        self._wants_archive = self._folder != self._archived
        return self._folder

    def archive_now(self) -> Path:
        from kmeans_kit.jvm.archiving import archive

        self._has_asked_for_archive = True
        if self._own and not self._plain.exists():
            self._store(self._own)  # this time, to say why it fails
        return archive(self.jdk, wait=True)

    def archive_later(self) -> None:
        """In a process that may outlast the command by a few seconds; in CI, not at all."""
        if self._wants_archive and not self._has_asked_for_archive and not os.environ.get("CI"):
            self._has_asked_for_archive = True
            if self._plain.exists():
                with suppress(OSError):
                    _start_archiving(self.jdk, cache_folder=self._plain.parent.parent)

    def close(self) -> None:
        self.archive_later()
        self._cleanup.close()
        self._own = None

    def _store(self, built: Path) -> None:
        self._plain.parent.mkdir(parents=True, exist_ok=True)
        cache.store(built, self._plain)

    def _new_folder(self) -> Path:
        from tempfile import TemporaryDirectory

        try:
            temporary = TemporaryDirectory(prefix="kmeans-kit-", ignore_cleanup_errors=True)
            folder = Path(self._cleanup.enter_context(temporary))
            helper.lay_out(folder)
        except OSError as problem:
            raise KitError(text("jvm.no-room", reason=problem.strerror or problem)) from problem
        return folder


def _start_archiving(jdk: Jdk, cache_folder: Path) -> None:
    """It holds none of the command's pipes, its console or its folder, so nobody waits for it."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "kmeans_kit.jvm.archiving", jdk.home],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=Path(sys.executable).parent,
        env=os.environ | {"KMEANS_KIT_CACHE": str(cache_folder)},
        start_new_session=True,
        creationflags=flags,
    )
    Thread(target=process.wait, daemon=True).start()  # a long command would keep a zombie
