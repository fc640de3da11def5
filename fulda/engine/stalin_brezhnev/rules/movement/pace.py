"""A kind of movement, and what each step of it costs."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from fulda.engine.core.board import Hex

from ...setup.charts import MP

WORST_RIVER = 2 * MP
"""How much more than its best a rolled crossing can cost."""


class Leg(NamedTuple):
    to: Hex
    cost: int
    """Terrain and river, on the best roll."""
    crossing: bool = False
    """A river cost is paid, so enemy air charges for the hexside too."""
    rolled: bool = False


Legs = Mapping[Hex, Sequence[Leg]]


class Crowds(NamedTuple):
    """Friendly stacks. Whether the movers may pass through one is asked only on coming to it."""

    hexes: Collection[Hex] = ()
    full: Callable[[Hex], bool] = bool


@dataclass(frozen=True)
class Pace:
    """One kind of movement, as it applies to one stack now."""

    name: str
    rule: str
    allowance: int
    legs: Legs
    barred: Collection[Hex]
    zones: Collection[Hex] = ()
    """Hexes that cost a point to enter and a point to leave."""
    air: Collection[Hex] = ()
    flies: bool = False
    """Passes over what it could not stop in, and takes control only where it lands."""
    least: int = MP
    """The cheapest leg, which bounds a search."""
    warning: str = ""
    """A consequence of using it, for which no order by intent may choose it."""
    crowds: Crowds = field(default_factory=Crowds)

    def bars(self, at: Hex) -> bool:
        return at in self.barred or (at in self.crowds.hexes and self.crowds.full(at))

    def cost(self, origin: Hex, leg: Leg) -> int:
        tolls = (origin in self.zones) + (leg.to in self.zones)
        return leg.cost + MP * (tolls + (1 + leg.crossing) * (leg.to in self.air))

    def leg(self, origin: Hex, to: Hex) -> Leg | None:
        if self.bars(to):
            return None
        return next((leg for leg in self.legs[origin] if leg.to == to), None)

    def allows(self, path: Sequence[Hex]) -> bool:
        return all(self.leg(a, b) for a, b in pairwise(path))
