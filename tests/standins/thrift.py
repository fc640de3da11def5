"""What a worker spends to stay small and durable, and a test run need not."""

import gc

from fulda.engine import registry
from fulda.play import memory
from fulda.store import sqlite


def install():
    memory.tune()
    # Tests go to and fro among all the scenarios.
    registry._loaded._Cache__maxsize = 8 * registry.KEPT_HEXES
    # No test cuts the power.
    sqlite._SCHEMA = sqlite._SCHEMA.replace("synchronous = FULL", "synchronous = OFF")


def keep_what_is_loaded():
    """So that the collector never walks the modules and the collected tests again."""
    gc.freeze()
