"""One newsworthy thing, as data. Chat puts it into words."""

from typing import Literal

from pydantic import BaseModel, Field

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side

Kind = Literal[
    "fall",
    "crossing",
    "pocket",
    "shortage",
    "bomb",
    "nation",
    "objective",
    "landing",
    "victory",
    "repulse",
    "stand",
    "losses",
    "march",
    "arrival",
    "event",
]


class Fact(BaseModel):
    kind: Kind
    weight: float
    side: Side | None = None
    """Whose deed it is; of a pocket, a shortage or losses, whose misfortune."""
    at: Hex | None = None
    name: str = ""
    """Of the city, river or nation, or of the unit that was attacked."""
    force: str = ""
    """The name of the formation chiefly concerned, or of its one unit."""
    count: int = 0
    """Of units; of a fall, hexes; of an objective, points."""
    how: str = ""
    """Which sort of its kind, such as `retaken` or `defects`."""
    odds: str = ""
    text: str = ""
    """Of an `event`, the title's own sentence."""
    turn: int = 0
    moment: int = 0
    """The game's, so that a rollback can take it back."""


class Item(BaseModel):
    """The facts of one kind and side, weightiest first. They make one line."""

    facts: list[Fact] = Field(min_length=1)

    @property
    def lead(self) -> Fact:
        return self.facts[0]
