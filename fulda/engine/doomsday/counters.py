"""What is printed on the ground and air counters."""

from typing import Literal

from pydantic import Field

from ..core import forces
from ..core.board import Hex
from ..core.datafiles import Record, WordList

Slot = Literal["primary", "secondary"]
SLOTS: tuple[Slot, Slot] = ("primary", "secondary")
Entry = Literal[
    "start", "source", "territorial", "reforger", "france", "pool", "airmobile", "spetsnaz"
]


class Sourced(Record):
    """A row that says whether the rulebook prints it, or which parts of it."""

    source: Literal["printed", "reconstructed"] = "reconstructed"
    printed: str = ""


class Counter(forces.Counter):
    """A unit, Cadre or HQ. docs/doomsday-data.md explains the columns."""

    kind: Literal["unit", "cadre", "corps", "army-group"] = "unit"
    size_points: int = Field(default=0, ge=0)
    primary: str = ""
    secondary: str = ""
    division: str = ""
    corps: str = ""
    range: int = Field(default=0, ge=0)
    commands: WordList = ()
    traits: WordList = ()
    turn: int = Field(default=0, ge=0)
    entry: Entry = "start"
    hex: Hex | None = None
    box: str = ""
    replaces: str = ""
    printed: WordList = ()

    @property
    def is_hq(self) -> bool:
        return self.kind in ("corps", "army-group")

    def carries(self, slot: Slot) -> str:
        return self.primary if slot == "primary" else self.secondary


class Aircraft(Sourced):
    """A row of `aircraft.csv`. A rating of 0 bars the mission (1.3.1)."""

    removable = True

    handle: str = Field(pattern=r"^[A-Za-z0-9]{1,8}$")
    name: str = ""
    nation: str
    air: int = Field(default=0, ge=0)
    tactical: int = Field(default=0, ge=0)
    strategic: int = Field(default=0, ge=0)
    traits: WordList = ()
    half: bool = False
    """It is in the one-map scenarios too."""
    turn: int = Field(default=0, ge=0)
    """When it arrives; 0 if it is there from the start."""
