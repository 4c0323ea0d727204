"""Keeps a server's memory flat on Linux.

glibc gives each thread a heap of its own, and keeps in it the most that the thread ever needed.
With a thread for each JVM, 30 MB in use grew to 150 MB within a few hundred checks.
"""

import ctypes
import sys

M_ARENA_MAX = -8  # from malloc.h
LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
GLIBC = LIBC if hasattr(LIBC, "malloc_trim") else None


def share_one_heap() -> None:
    """Holds for the threads that start afterwards."""
    if GLIBC:
        GLIBC.mallopt(M_ARENA_MAX, 1)


def give_back_free_memory() -> None:
    if GLIBC:
        GLIBC.malloc_trim(0)
