"""How large one submission may be. Past a limit it is refused at once."""

from kmeans_kit.wording import KitError, text

MEGABYTE = 1_000_000
SOURCE_BYTES = 1 * MEGABYTE
ALL_SOURCES_BYTES = 10 * MEGABYTE
WORKSPACE_BYTES = 20 * MEGABYTE  # an Online-IDE export, which may hold pictures
ARCHIVE_BYTES = 200 * MEGABYTE  # all archives that are opened, and what a tar unpacks to
FILES = 20_000
ARCHIVE_ENTRIES = 100_000  # with those that are passed over, such as a .git folder's
ARCHIVE_DEPTH = 3
FOLDER_DEPTH = 40
DATA_FILES = 30  # kept for a program to read; past these four limits nothing is refused
DATA_BYTES = MEGABYTE // 5  # kept of each
ALL_DATA_BYTES = 1 * MEGABYTE
DATA_READ_BYTES = 10 * MEGABYTE
DOCUMENTS = 20  # copied for the teacher to read; further ones are only named
DOCUMENT_BYTES = 50 * MEGABYTE


class Allowance:
    """What one submission has left."""

    def __init__(self) -> None:
        self.files = FILES
        self.source_bytes = ALL_SOURCES_BYTES
        self.archive_bytes = ARCHIVE_BYTES
        self.entries = ARCHIVE_ENTRIES

    def count_file(self, path: str) -> None:
        self.files -= 1
        if self.files < 0:
            raise KitError(text("intake.too-many-files", limit=FILES))
        if path.count("/") > FOLDER_DEPTH:
            raise KitError(text("intake.folders-too-deep", limit=FOLDER_DEPTH))

    def count_entries(self, count: int) -> None:
        self.entries -= count
        if self.entries < 0:
            raise KitError(text("intake.too-many-files", limit=ARCHIVE_ENTRIES))

    def count_source(self, path: str, size: int) -> None:
        if size > SOURCE_BYTES:
            limit = SOURCE_BYTES // MEGABYTE
            raise KitError(text("intake.source-too-large", file=path, limit=limit))
        self.source_bytes -= size
        if self.source_bytes < 0:
            raise KitError(text("intake.sources-too-large", limit=ALL_SOURCES_BYTES // MEGABYTE))

    def count_archive(self, path: str, size: int) -> None:
        self.archive_bytes -= size
        if self.archive_bytes < 0:
            limit = ARCHIVE_BYTES // MEGABYTE
            raise KitError(text("intake.archive-too-large", file=path, limit=limit))
