"""Bytes to text, for every file that users bring."""

from charset_normalizer import from_bytes

ENCODINGS = ["utf_16", "utf_8", "cp1252", "latin_1"]  # UTF-16 counts only with a byte order mark


def decode(data: bytes) -> str:
    """In the first of the ENCODINGS that fits. Latin-1 fits any bytes."""
    # Code and numbers are no prose, so the library's rating of what looks like noise is ignored.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    return str(min(readings, key=lambda reading: ENCODINGS.index(reading.encoding)))
