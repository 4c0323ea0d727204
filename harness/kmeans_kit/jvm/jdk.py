"""Finds a JDK by reading its files, without starting anything, or offers to download one."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kmeans_kit.wording import KitError, Language, text

OLDEST = 17
LONG_TERM = "25"  # the release that is offered for download, and that the CI files name
# As JPype does: on macOS, loading libjvm without libjli can end in Apple's "No Java runtime".
LIBRARIES = ["lib/server/libjvm.so", "lib/libjli.dylib", "bin/server/jvm.dll"]

# Where installers, version managers and IDEs put a JDK. Eclipse's is a plug-in called JustJ.
JUSTJ = "plugins/org.eclipse.justj.openjdk.*/jre"
IN_APPLICATIONS = [
    "Applications/*.app/Contents/jbr/Contents/Home",
    "Applications/BlueJ*.app/Contents/PlugIns/*/Contents/Home",
    "Applications/BlueJ*/BlueJ.app/Contents/PlugIns/*/Contents/Home",
    f"Applications/Eclipse*.app/Contents/Eclipse/{JUSTJ}",
]
IN_HOME = [
    ".jdks/*",
    ".sdkman/candidates/java/*",
    "Library/Java/JavaVirtualMachines/*/Contents/Home",
    ".local/share/JetBrains/Toolbox/apps/*/jbr",
    "AppData/Local/Programs/*/jbr",
    "AppData/Local/Programs/Eclipse Adoptium/*",
    "AppData/Local/BlueJ/jdk",
    "AppData/Local/Programs/BlueJ/jdk",
    *IN_APPLICATIONS,
    "bluej/jdk",
    f".p2/pool/{JUSTJ}",
    f"eclipse/{JUSTJ}",
    f"eclipse/*/eclipse/{JUSTJ}",
]
IN_PROGRAM_FILES = [
    *(f"{vendor}/*" for vendor in ("Java", "Eclipse Adoptium", "Microsoft", "Zulu", "BellSoft")),
    "Amazon Corretto/*",
    "JetBrains/*/jbr",
    "BlueJ/jdk",
    f"[Ee]clipse*/{JUSTJ}",
]
IN_ROOT = [
    "usr/lib/jvm/*",
    "usr/lib64/jvm/*",
    "usr/share/bluej/jdk",
    "opt/*/jbr",
    f"opt/eclipse/{JUSTJ}",
    "snap/intellij-idea*/current/jbr",
    "Library/Java/JavaVirtualMachines/*/Contents/Home",
    "opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home",
    "usr/local/opt/openjdk*/libexec/openjdk.jdk/Contents/Home",
    *IN_APPLICATIONS,
]
ROOT = Path("/")


class NoJava(KitError):
    """There is no JDK that the kit can use."""


class Jdk(NamedTuple):
    home: Path
    version: int
    library: Path

    def tool(self, name: str) -> Path:
        return self.home / "bin" / (f"{name}.exe" if sys.platform == "win32" else name)


def cache_folder() -> Path:
    if chosen := os.environ.get("KMEANS_KIT_CACHE"):
        return Path(chosen).absolute()
    from platformdirs import user_cache_path

    return user_cache_path("kmeans-kit", appauthor=False)


def find_jdks() -> Iterator[Jdk]:
    """Best first: the one in JAVA_HOME, then the newest, which accepts the most code."""
    home = os.environ.get("JAVA_HOME", "").strip('" ')
    if home and (chosen := jdk_in(Path(home))):
        yield chosen
    found = filter(None, map(jdk_in, _candidates()))
    yield from sorted(found, key=lambda jdk: -jdk.version)


def find_jdk() -> Jdk:
    for jdk in find_jdks():
        return jdk
    raise NoJava(text("jvm.no-java", oldest=OLDEST))


def jdk_in(home: Path) -> Jdk | None:
    """None unless this folder holds a Java that is new enough and has a compiler."""
    with suppress(OSError):
        home = home.resolve()
        library = next(filter(Path.is_file, (home / name for name in LIBRARIES)), None)
        if library:
            jdk = Jdk(home, _version(home), library)
            # ct.sym is the compiler's data. BlueJ's JDK on macOS has that, but no `javac` command.
            compiles = jdk.tool("javac").is_file() or (home / "lib/ct.sym").is_file()
            return jdk if compiles and jdk.version >= OLDEST else None
    return None


def offer_download(language: Language) -> bool:
    """Asks, if somebody is there to answer. True if there is a JDK now."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    folder = cache_folder() / "jdks"
    question = text("jvm.offer-download", version=LONG_TERM, folder=folder)
    print(question.say(language), end=" ", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in {"y", "yes", "j", "ja"}:
        return False
    import cjdk

    try:
        home = cjdk.java_home(vendor="adoptium", version=LONG_TERM, cache_dir=folder)
        (folder / "chosen").write_text(str(home), "utf-8")
    except (cjdk.CjdkError, OSError) as problem:
        raise KitError(text("jvm.download-failed", reason=problem)) from problem
    return True


def _candidates() -> Iterator[Path]:
    for folder in filter(Path.is_absolute, map(Path, os.get_exec_path())):
        if javac := shutil.which("javac", path=folder):
            yield Path(javac).resolve().parent.parent
    yield from _matches(Path.home(), IN_HOME)
    if programs := os.environ.get("PROGRAMFILES"):
        yield from _matches(Path(programs), IN_PROGRAM_FILES)
    yield from _matches(ROOT, IN_ROOT)
    with suppress(OSError, ValueError):
        yield Path((cache_folder() / "jdks/chosen").read_text("utf-8"))


def _matches(folder: Path, patterns: list[str]) -> Iterator[Path]:
    for pattern in patterns:
        with suppress(OSError):
            yield from sorted(folder.glob(pattern), reverse=True)


def _version(home: Path) -> int:
    """0 if it cannot be told. BlueJ's JDK on macOS has no `release` file."""
    if (home / "release").is_file():
        facts = (home / "release").read_bytes()
    else:
        from zipfile import BadZipFile, ZipFile

        try:
            with ZipFile(home / "lib/jrt-fs.jar") as jar:
                facts = jar.read("META-INF/MANIFEST.MF")
        except (BadZipFile, KeyError):
            return 0
    version = re.search(rb'^(?:JAVA_VERSION="?|Implementation-Version: )(\d+)', facts, re.MULTILINE)
    return int(version[1]) if version else 0
