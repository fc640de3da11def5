"""A limit on one command's work. It is counted, never timed, so that a seed gives one game.

A unit is about a microsecond; a search spends 2 to 5 on a hex. What is spent must follow from
the position and the orders alone, so work that an earlier command may have cached is charged all
the same.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")

COMMAND = 2_000_000
"""What one command may spend before it is refused. In `stalin-campaign`, a long sheet from the
staff takes about 40,000, and `hold` orders for an army of 116 units up to 390,000."""
_REMEMBERED = 16


class Overworked(Exception):
    """Not a `Refusal`, which a sheet would take for the fault of one line, and go on."""


@dataclass
class Meter:
    allowed: float
    spent: int = 0
    refuses: bool = True
    paid_for: LRUCache[Hashable, Any] = field(default_factory=lambda: LRUCache(_REMEMBERED))


_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)


@contextmanager
def allowing(units: float) -> Iterator[Meter]:
    """Count the work done inside, apart from any outer count. Outside, work is free."""
    token = _meter.set(meter := Meter(units))
    try:
        yield meter
    finally:
        _meter.reset(token)


def spend(units: int) -> None:
    if meter := _meter.get():
        meter.spent += units
        if meter.refuses and meter.spent > meter.allowed:
            raise Overworked


def once(key: Hashable, work: Callable[[], T]) -> T:
    """Work that the command has lately done, and paid for, is not done again."""
    if not (meter := _meter.get()):
        return work()
    if key not in meter.paid_for:
        meter.paid_for[key] = work()
    result: T = meter.paid_for[key]
    return result


def stop_refusing() -> None:
    """A die or a secret is about to be seen, and a refusal would tell of it. The count restarts."""
    if (meter := _meter.get()) and meter.refuses:
        meter.spent, meter.refuses = 0, False


def is_spent() -> bool:
    meter = _meter.get()
    return bool(meter and meter.spent > meter.allowed)
