"""What a worker spends to stay small and durable, and a test run need not."""

import gc
from functools import cache, lru_cache

from fulda.engine import registry
from fulda.engine.cases import position
from fulda.play import memory
from fulda.store import sqlite


def install():
    memory.tune()
    # Tests go to and fro among all the scenarios.
    registry._loaded._Cache__maxsize = 8 * registry.KEPT_HEXES
    position._loaded = lru_cache(32)(position._loaded.__wrapped__)
    for title in registry.TITLES.values():
        title.files = cache(title.files)
    # No test cuts the power.
    sqlite._SCHEMA = sqlite._SCHEMA.replace("synchronous = FULL", "synchronous = OFF")


def keep_what_is_loaded():
    """So that the collector never walks the modules and the collected tests again."""
    gc.freeze()
