"""Settings for a process that keeps large maps loaded and draws on several threads."""

import ctypes
import gc
import platform

_ALLOCATIONS = 50_000
_M_MMAP_THRESHOLD, _M_TRIM_THRESHOLD, _M_ARENA_MAX = -3, -1, -8
_MEGABYTE = 1 << 20


def tune() -> None:
    # At the default of 700 allocations, one long sheet has every loaded map walked many times.
    gc.set_threshold(_ALLOCATIONS)
    if platform.libc_ver()[0] == "glibc":
        # Or else each thread keeps, for good, as much as its largest picture took.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 32 * _MEGABYTE)  # So that pictures reuse the gaps.
        mallopt(_M_TRIM_THRESHOLD, 16 * _MEGABYTE)
