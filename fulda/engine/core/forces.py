"""Units and formations: what is printed on a counter, and where it is now."""

from typing import Literal

from pydantic import BaseModel, Field

from .board import Hex
from .datafiles import NameList, Record
from .sides import Side


class Counter(Record):
    """A row of `units.csv`. Rule systems add their factors."""

    removable = True

    handle: str = Field(pattern=r"^[A-Za-z0-9]{1,6}$")
    name: str
    side: Side
    nation: str
    formation: str = ""
    front: str = ""
    """In a game of several fronts, the one whose commander has it."""
    symbol: str
    size: str
    source: Literal["printed", "reconstructed"] = "reconstructed"


class Formation(Record):
    """A row of `formations.csv`."""

    removable = True

    handle: str
    name: str
    side: Side
    aliases: NameList = ()


class Unit(BaseModel):
    """A counter's state in a game. Rule systems add to it."""

    hex: Hex | None = None
    eliminated: bool = False
