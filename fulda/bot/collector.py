"""Tunes Python's garbage collector for a process that keeps large maps loaded."""

import gc

_ALLOCATIONS = 50_000


def relax() -> None:
    """At the default of 700 allocations, a long sheet has every loaded map walked many times."""
    gc.set_threshold(_ALLOCATIONS)
