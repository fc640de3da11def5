"""What is printed on the ground and air counters."""

from typing import Literal

from pydantic import Field

from fulda.engine.core import forces
from fulda.engine.core.board import Hex
from fulda.engine.core.datafiles import Record, WordList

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
    """A unit, Cadre or HQ. data/README.md explains the columns."""

    kind: Literal["unit", "cadre", "corps", "army-group"] = "unit"
    """A Pact army's HQ is a `corps`. NORTHAG, CENTAG and GSFG are each an `army-group`."""
    size_points: int = Field(default=0, ge=0)
    primary: str = ""
    secondary: str = ""
    division: str = ""
    """The handle of its Cadre. A Cadre names itself."""
    corps: str = ""
    """The handle of the HQ of its stripe. With none, it traces to any HQ."""
    range: int = Field(default=0, ge=0)
    """The MP printed on a Cadre or an HQ."""
    commands: WordList = ()
    """The nations that an HQ activates, where that differs from 5.3 and 6.3."""
    traits: WordList = ()
    turn: int = Field(default=0, ge=0)
    """When it arrives. For `france`, the turns after France enters."""
    entry: Entry = "start"
    """How it comes into play."""
    hex: Hex | None = None
    """Where it starts or arrives. For `reforger`, its POMCUS site."""
    box: str = ""
    """The airfield box in which an `airmobile` unit waits."""
    replaces: str = ""
    """The forward unit whose place and markers it takes on arriving."""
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
