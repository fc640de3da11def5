"""What changes in the diplomacy game."""

from typing import NamedTuple

from pydantic import BaseModel, Field

from ...core.sides import Side


class Choice(NamedTuple):
    card: int
    played: bool
    """Face up, for its effect; otherwise it is discarded (20.4.2)."""


class Diplomacy(BaseModel):
    influence: dict[str, int] = Field(default_factory=dict)
    """Boxes from the middle, toward the US. A marker that is not here is where it started."""
    committed: dict[str, Side] = Field(default_factory=dict)

    aside: dict[Side, int] = Field(default_factory=dict)
    """The card that only its owner knows to be out of the game (20.6.1)."""
    sealed: dict[Side, Choice] = Field(default_factory=dict)
    shown: dict[Side, Choice] = Field(default_factory=dict)
    """Turned over, and not yet resolved."""
    played: dict[Side, list[int]] = Field(default_factory=dict)
    discarded: dict[Side, list[int]] = Field(default_factory=dict)
    spoiled: dict[Side, int] = Field(default_factory=dict)
    """The card that gave way to general mobilization, and can only be discarded (20.4.4.8)."""

    first: Side | None = None
    """Who went into Iran first, during the turn in which both do (20.4.4.7)."""
    us_in_iran: int | None = None
    """The turn on which a US unit first entered it (20.3.8)."""
    conflict: bool = False
    reacted: bool = False
    """NATO has had its moves before the war (20.5.1.1, 20.5.5.1)."""
    rebellions: int = 0
    provoked: dict[str, Side] = Field(default_factory=dict)
    """Factions that have been hit in this phase, and the side that each will join (20.3.3.4)."""
