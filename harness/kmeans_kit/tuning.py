"""Settings that make a short run quicker, for a process in which only the kit works."""

import atexit
import gc
import os


def tune_python() -> None:
    # The cores belong to the JVMs: numpy's own threads would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Most objects are modules and fixtures, which live to the end: searching them finds no garbage.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
