"""The files in an archive. They are read in memory, so their names can lead nowhere."""

import io
import lzma
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from threading import Lock
from typing import IO, Any

from kmeans_kit.intake.files import File, tidy
from kmeans_kit.intake.limits import MEGABYTE, SOURCE_BYTES, Allowance
from kmeans_kit.wording import KitError, text

UTF_8_NAME = 0x800
ZIP_ENTRY = b"PK\1\2"
DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,  # a password, or a method that zipfile lacks
    ValueError,
)
_ONE_READER = Lock()  # jobs share the export's zip, and zipfile does not promise that they may


@contextmanager
def refusing_damage(path: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise KitError(text("intake.broken-archive", file=path)) from error


def archive_files(data: bytes, path: str, allowance: Allowance) -> Iterator[File]:
    """Read each file before taking the next: a compressed tar cannot go back cheaply."""
    with refusing_damage(path):
        if data.startswith(b"PK"):  # the name may lie: people rename archives to get them accepted
            allowance.count_entries(data.count(ZIP_ENTRY))  # before zipfile lists them all
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                yield from zip_files(archive, path)
        else:
            yield from _tar_files(data, path, allowance)


def zip_files(archive: zipfile.ZipFile, path: str) -> Iterator[File]:
    for member in archive.infolist():
        if member.filename.endswith(("/", "\\")):
            yield File(_zip_name(member) + "/")
        elif stat.S_ISLNK(member.external_attr >> 16):
            yield File(_zip_name(member))
        else:
            yield File(_zip_name(member), member.file_size, partial(_unzip, archive, member, path))


def _zip_name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so; Windows writes code page 437."""
    try:
        flagged = member.flag_bits & UTF_8_NAME
        return tidy(member.filename if flagged else member.filename.encode("cp437").decode())
    except UnicodeError:
        return tidy(member.filename)


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise KitError(text("intake.unusual-zip", file=path))  # zipfile cannot bound their output
    with _ONE_READER, refusing_damage(path), archive.open(member) as stream:
        return stream.read(member.file_size + 1)  # one more, so that the checksum is compared


def _tar_files(data: bytes, path: str, allowance: Allowance) -> Iterator[File]:
    class Header(tarfile.TarInfo):
        """Counts each size before tarfile reads or skips that much, long names included."""

        def _proc_member(self, archive: tarfile.TarFile) -> Any:
            if self.size < 0 or (not self.isfile() and self.size > SOURCE_BYTES):
                raise ValueError(self.size)
            allowance.count_entries(1)
            allowance.count_archive(path, tarfile.BLOCKSIZE + self.size)
            return super()._proc_member(archive)  # type: ignore[misc]

    with tarfile.open(fileobj=io.BytesIO(data), tarinfo=Header) as archive:
        for member in archive:
            if member.isfile() and (stream := archive.extractfile(member)):
                yield File(tidy(member.name), member.size, partial(_untar, stream, path))
            elif not member.isdir():
                yield File(tidy(member.name))
        # tarfile stops quietly at a damaged header, and gzip's checksum comes at the very end.
        while rest := archive.fileobj.read(MEGABYTE):
            allowance.count_archive(path, len(rest))
            if rest.strip(b"\0"):
                raise tarfile.ReadError


def _untar(stream: IO[bytes], path: str) -> bytes:
    with refusing_damage(path):
        return stream.read()
