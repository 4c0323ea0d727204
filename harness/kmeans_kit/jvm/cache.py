"""Keeps the compiled helper in the user's cache, for each JDK and version of the kit.

There are two folders for each: the plain helper, which the first check leaves, and a copy with an
archive of the JVM's classes, which archiving.py adds later. A folder appears whole, by a rename,
and never changes. So commands can share the cache without waiting for each other.
"""

import os
import shutil
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from kmeans_kit.jvm import helper
from kmeans_kit.jvm.jdk import Jdk, cache_folder
from kmeans_kit.jvm.process import OPTIONS

ARCHIVE = "classes.jsa"
KEPT_FOLDERS = 12


def plain_folder(jdk: Jdk) -> Path:
    library = jdk.library.stat()
    digest = sha256(ascii((jdk.home, library.st_size, int(library.st_mtime), OPTIONS)).encode())
    for path in helper.ingredients():
        digest.update(path.read_bytes())
    return cache_folder() / "helpers" / f"java{jdk.version}-{digest.hexdigest()[:16]}"


def archived_folder(plain: Path) -> Path:
    return plain.with_name(f"{plain.name}-archived")


def jvm_options(folder: Path) -> list[str]:
    return [f"-XX:SharedArchiveFile={ARCHIVE}"] if (folder / ARCHIVE).exists() else []


def is_intact(folder: Path, thorough: bool) -> bool:
    try:
        return _seal(folder, thorough) in (folder / "seal").read_text("utf-8").splitlines()
    except (OSError, ValueError):
        return False


def store(built: Path, folder: Path) -> None:
    """Puts a copy in the place of a missing or damaged folder. OSError if that cannot be done."""
    draft = folder.with_name(f"{folder.name}-draft-{os.urandom(4).hex()}")
    draft.mkdir()
    try:
        copy_files(built, draft)
        seals = [_seal(draft, thorough=False), _seal(draft, thorough=True)]
        (draft / "seal").write_text("\n".join(seals), "utf-8")
        if folder.exists() and not is_intact(folder, thorough=True):
            shutil.rmtree(folder)
        draft.rename(folder)
    except OSError:
        if not is_intact(folder, thorough=True):  # else another command was quicker
            raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    _prune(folder.parent)


def copy_files(source: Path, target: Path) -> None:
    """With their times, since the JVM drops its archive when a jar's time has changed."""
    for path in _files(source):
        shutil.copy2(path, target)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix in {".jar", ".jsa", ".adapter"})


def _seal(folder: Path, thorough: bool) -> str:
    """The archive is too large to read at every start, so only a thorough seal covers its bytes."""
    facts = []
    for path in _files(folder):
        checksum = zlib.crc32(path.read_bytes()) if thorough or path.name != ARCHIVE else 0
        facts.append((path.name, path.stat().st_size, int(path.stat().st_mtime), checksum))
    return ascii(facts)


def _prune(parent: Path) -> None:
    with suppress(OSError):
        for old in sorted(parent.glob("java*"), key=os.path.getmtime)[:-KEPT_FOLDERS]:
            shutil.rmtree(old)
