"""What the staff is shown of a finished game, and what it makes of it."""

from typing import NamedTuple

from .board import Hex
from .events import Battle
from .sides import Side


class Reading(NamedTuple):
    """How well the east stands, from public facts."""

    worth: float
    """In log odds, from an arbitrary zero."""
    chance: float | None


class Sheet(NamedTuple):
    """One that was run."""

    side: Side
    text: str
    commanded: frozenset[str] | None
    battles: list[str]
    """Their results, by which a replay that has strayed is known."""


class Leg(NamedTuple):
    """Sheets that followed one another from a whole state, dice and all."""

    state: str
    sheets: list[Sheet]


class Fortune(NamedTuple):
    side: Side | None
    at: Hex | None
    battle: Battle
    luck: float
    """What the east gained by this result, over the mean of those that the dice could give."""


class Review(NamedTuple):
    """One side's turn. Its figures are for the east, in chances or else in worth."""

    fortunes: list[Fortune]
    staff: float
    """The mean of where the staff's usual play led, from the same start."""
    error: float
    """The standard error of that mean."""
    plans: list[str]
    """What the staff did in the first of its tries, phase by phase."""
    orders: list[str]
