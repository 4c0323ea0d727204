"""Whether the kernel stands behind the guard. host.py is where a worker locks itself in."""

import sys


def has_kernel_lock() -> bool:
    """Whether it refuses a worker both files and TCP."""
    if sys.platform != "linux":
        return False
    from py_landlock import LandlockError, get_abi_version
    from py_landlock.abi import MIN_NET_ABI

    try:
        return bool(get_abi_version() >= MIN_NET_ABI)
    except LandlockError:
        return False
