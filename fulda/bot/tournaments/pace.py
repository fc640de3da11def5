"""How long a round takes. These are estimates from the design's three hand-offs a turn."""

from fulda.play.durations import DAY
from fulda.play.games.record import ClockRules

SITTINGS_A_TURN = 3


def longest(turns: int, clock: ClockRules) -> int:
    """A game in which every sitting takes all its time: the deadline, unless one is chosen."""
    sittings = turns * SITTINGS_A_TURN
    if clock.kind == "bank":
        return 2 * clock.seconds + sittings * clock.increment
    return sittings * clock.seconds


def likely(turns: int, clock: ClockRules, deadline: int) -> float:
    """At a sitting a day, or in half the time allowed if that is quicker."""
    return min(turns * SITTINGS_A_TURN * DAY, longest(turns, clock) / 2, deadline)
