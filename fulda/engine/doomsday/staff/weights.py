"""What the staff cares about, in points. One point of a combat's spread is worth about one."""

from typing import NamedTuple

from fulda.engine.core.sides import Side


class Temper(NamedTuple):
    """How a side trades blood for ground."""

    own_losses: float
    """What its own losses count for, against the enemy's."""
    caution: float
    """How much it minds the attacks that a position invites."""
    ground: float
    """Clearing the enemy from a hex."""
    pin: float
    """Making a Fresh enemy roll its D10, and so lose its next phase (7.7.6)."""
    pull: float
    """For each movement point nearer the goal."""
    edge: float
    """The lead that its usual attack has on a Fresh unit in the open, size aside."""


TEMPERS: dict[Side, Temper] = {
    "east": Temper(own_losses=0.8, caution=0.35, ground=3.0, pin=0.8, pull=0.9, edge=1.0),
    "west": Temper(own_losses=1.2, caution=0.6, ground=1.0, pin=1.8, pull=0.5, edge=2.0),
}

VICTORY_POINT = 6.0
SOURCES = 40.0
"""A side's last supply source, whose loss ends the game (3.14)."""
ORDERED = 20.0
"""A place that the player has named."""
HQ_RAID = 3.0
SACKING = 3.0
"""An airfield, or a POMCUS site."""
PROVOCATION = 8.0
"""Bringing France into the war."""

STRANDED = 7.0
"""For each unit left with no line of communication."""
CROWDED = 2.5
"""A stack that would be over the limit if all of it were Spent."""
OVERSTACKED = 100.0
COVER = 0.25
"""For each point of the terrain's defence, threatened or not."""
WORKS = 0.5
"""For each loss that fieldworks would pay."""
SCREEN = 0.12
"""For each enemy size point whose way to an objective a unit is the first to bar."""
RALLY = 5.0
REFIT = 0.9
"""For each step of Primary equipment."""
CADRE = 3.0
"""Over a brigade, since its division's line runs through it."""
WEAR = 0.4
"""The equipment and support that any attack uses up."""
WORTH_MOVING = 0.3
AN_ASSAULT = 18
"""The size sent against a defended objective: three divisions."""

LAST_SUPPLY = 40.0
SCARCE_SUPPLY = 2.0
SPARE_SUPPLY = 0.3
"""These three are the price of a Supply Point."""
