"""When the bot was away, so that clocks can forgive it."""

from collections.abc import Iterable

from pydantic import Field

from .documents import Document
from .transaction import Transaction

PREFIX = "uptime:"
BEAT_SECONDS = 30
GAP_SECONDS = 3 * BEAT_SECONDS
"""A longer silence is downtime, from its very start."""
MAX_GAPS = 500


class Uptime(Document):
    last_beat: float
    gaps: list[tuple[float, float]] = Field(default_factory=list)


def beat(tx: Transaction, platform: str, unbroken: bool = False) -> None:
    """Record that a worker is serving `platform`, and with `unbroken` has been all along."""
    record = tx.load(Uptime, PREFIX + platform) or Uptime(last_beat=tx.now)
    if tx.now - record.last_beat > GAP_SECONDS and not unbroken:
        record.gaps = [*record.gaps, (record.last_beat, tx.now)][-MAX_GAPS:]
    record.last_beat = max(record.last_beat, tx.now)
    tx.save(PREFIX + platform, record)


def downtime(
    tx: Transaction, platform: str, since: float, also: Iterable[tuple[float, float]] = ()
) -> float:
    """Seconds between `since` and now with no worker, or within `also`. None is counted twice."""
    gaps = list(also)
    if record := tx.peek(Uptime, PREFIX + platform):
        gaps += record.gaps
        if tx.now - record.last_beat > GAP_SECONDS:
            gaps.append((record.last_beat, tx.now))
    total, reached = 0.0, since
    for start, end in sorted(gaps):
        total += max(0.0, min(end, tx.now) - max(start, reached))
        reached = max(reached, end)
    return total
