"""Runs the kit on Windows builds of Python, the JDK and every wheel, under Wine.

`.ci/run` installs Wine, and that Python with its JDK in the folder that KMEANS_KIT_WINDOWS names.
"""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from support import ROOT, missing, program

TIMEOUT = 300  # seconds; only against a hang


def on_windows(argument):
    """Wine shows the whole file system as drive Z."""
    if isinstance(argument, Path) and argument.is_absolute():
        return "Z:" + str(argument).replace("/", "\\")
    return str(argument)


class Windows:
    """A virtual environment with the kit, in a Wine prefix of its own. Arguments may be Paths."""

    def __init__(self, tools, folder):
        self.prefix = folder / "prefix"
        self.home = home = folder / "Jürgen Groß"
        for each in (self.prefix, self.home):
            each.mkdir()
        unused = shutil.ignore_patterns("jmods", "src.zip")
        shutil.copytree(tools / "Library/lib/jvm", home / "jdk", ignore=unused)  # for the umlauts
        self.packages = home / "venv/Lib/site-packages"
        self.python_exe = home / "venv/Scripts/python.exe"
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            # Microsoft's C runtime, since Wine's lacks what numpy calls. No debugger, .NET or HTML.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe=d;mscoree=d;mshtml=d",
            "JAVA_HOME": on_windows(home / "jdk"),
            "KMEANS_KIT_CACHE": on_windows(home / "cache"),
        }

    def wine(self, *command, cwd=None, **variables):
        """Runs to the end. The output is in bytes, as a pipe gets it."""
        with self._started(command, cwd, variables) as process:
            out, err = process.communicate(timeout=TIMEOUT)
        err = re.sub(rb"wine: Read access denied for device .*\n", b"", err)  # it means drive Z
        return subprocess.CompletedProcess(command, process.returncode, out, err)

    def python(self, *arguments, **options):
        return self.wine(self.python_exe, *arguments, **options)

    def kit(self, *arguments, **options):
        """As `support.kit`."""
        done = self.python("-m", "kmeans_kit", *arguments, **options)
        done.stdout, done.stderr = (
            output.decode().replace("\r\n", "\n") for output in (done.stdout, done.stderr)
        )
        return done

    @contextmanager
    def running(self, *arguments, cwd=None, **variables):
        """The kit as a Popen with pipes of bytes. `press_ctrl_c` or leaving the block ends it."""
        console = Path(__file__).with_name("console.py")
        command = [self.python_exe, console, "-m", "kmeans_kit", *arguments]
        with self._started(command, cwd, variables) as process:
            yield process

    def press_ctrl_c(self, process):
        """Returns the exit status, and the rest of the output and of standard error."""
        out, err = process.communicate(b"ctrl-c\n", timeout=TIMEOUT)
        return process.returncode, out.decode(), err.decode()

    def processes(self, name):
        """Ours that have this in their command line: `host.py` finds the workers."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                ours = process.environ().get("WINEPREFIX") == str(self.prefix)
                if ours and name in " ".join(process.cmdline()):
                    found.append(process)
        return found

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.1)

    def boot(self):
        """Else each command would start Wine's services, which would then keep its pipes open."""
        self._quietly(program("wineserver"), "-p")
        self._quietly(program("wine"), "winecfg", "-v", "win10")

    def shut_down(self):
        """Ends the programs of this prefix, and no others."""
        self._quietly(program("wineserver"), "-k")
        self._quietly(program("wineserver"), "-w")

    def _quietly(self, *command):
        nothing = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        subprocess.run(command, env=self.environment, timeout=TIMEOUT, **nothing)

    @contextmanager
    def _started(self, command, cwd, variables):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [program("wine"), *map(on_windows, command)]
        environment = self.environment | {
            name: on_windows(value) for name, value in variables.items()
        }
        with subprocess.Popen(command, cwd=cwd or self.home, env=environment, **pipes) as process:
            try:
                yield process
            except BaseException:
                self.shut_down()  # whatever hangs must not hold up the other tests
                self.boot()
                raise


def install_kit(windows, tools):
    made = windows.wine(tools / "python.exe", "-m", "venv", "--without-pip", "venv")
    assert made.returncode == 0, made.stderr
    platform = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.12"]
    target = ["--target", windows.packages, "--reinstall-package", "kmeans-kit"]
    install = [program("uv"), "pip", "install", "-q", *platform, *target]
    subprocess.run([*install, ROOT, "pytest", "hypothesis"], check=True)


def fill_wines_gaps(windows):
    """Windows 10 has three things that Debian's Wine 8 lacks."""
    # Python does without these two.
    without = "import _winapi, sys; vars(_winapi).pop('CopyFile2', 0); sys.modules['_wmi'] = None"
    (windows.packages / "wine.pth").write_text(without)
    # Wheels written in Rust take random bytes from here. An older function gives the same.
    exports = windows.prefix / "exports.def"
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    library = windows.prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    link = [program("ld"), "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports]
    subprocess.run(link, check=True)


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    tools = Path(os.environ.get("KMEANS_KIT_WINDOWS") or missing("needs KMEANS_KIT_WINDOWS"))
    windows = Windows(tools, tmp_path_factory.mktemp("wine"))
    try:
        windows.boot()
        install_kit(windows, tools)
        fill_wines_gaps(windows)
        yield windows
    finally:
        windows.shut_down()


@pytest.fixture
def folder(tmp_path):
    """To work in, with a space and umlauts in its name."""
    (tmp_path / "Übung für Jörg").mkdir()
    return tmp_path / "Übung für Jörg"
