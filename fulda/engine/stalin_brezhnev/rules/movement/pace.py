"""A kind of movement, and what each step of it costs."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.wargame.paths import Search, Table

from ...setup.charts import MP

WORST_RIVER = 2 * MP
"""How much more than its best a rolled crossing can cost."""


_KEPT_SKIES = 8


class Leg(NamedTuple):
    cost: int
    """Terrain and river, on the best roll."""
    crossing: bool = False
    """A river cost is paid, so enemy air charges for the hexside too."""
    rolled: bool = False

    def price(self, worst: bool, strafed: bool) -> int:
        """Enemy air charges for the hex and the hexside: Brezhnev 6.4; Stalin 6.5."""
        cost = self.cost + WORST_RIVER if worst and self.rolled else self.cost
        if not strafed:
            return cost
        return cost + 2 * MP if self.crossing else cost + MP


class Legs:
    """The legs out of each hex, worked out as searches come to them."""

    def __init__(self, work: Callable[[Hex], Mapping[Hex, Leg]]) -> None:
        self.out_of = Table(work)
        self.ways = lru_cache(_KEPT_SKIES)(self._ways)

    def _ways(self, worst: bool, air: frozenset[Hex]) -> Mapping[Hex, Mapping[Hex, int]]:
        """What each leg costs, on the best roll or the worst, with enemy air over these hexes."""
        calm = self.ways(worst, frozenset()) if air else None

        def costs(at: Hex) -> Mapping[Hex, int]:
            if calm is not None and air.isdisjoint(calm[at]):
                return calm[at]
            return {to: leg.price(worst, to in air) for to, leg in self.out_of[at].items()}

        return Table(costs)


@lru_cache(8)
def zone_tolls(zones: frozenset[Hex]) -> Mapping[Hex, int]:
    return dict.fromkeys(zones, MP)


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
    barred: frozenset[Hex]
    zones: frozenset[Hex] = frozenset()
    """Hexes that cost a point to enter and a point to leave."""
    air: frozenset[Hex] = frozenset()
    flies: bool = False
    """Passes over what it could not stop in, and takes control only where it lands."""
    least: int = MP
    """The cheapest leg, which bounds a search."""
    warning: str = ""
    """A consequence of using it, for which no order by intent may choose it."""
    crowds: Crowds = field(default_factory=Crowds)

    def bars(self, at: Any) -> bool:
        return at in self.barred or (at in self.crowds.hexes and self.crowds.full(at))

    __contains__ = bars
    """For the search, which takes the pace as the hexes that it bars."""

    def cost(self, path: Sequence[Hex], worst: bool = False) -> int:
        """Costs add up: Brezhnev 12.18; Stalin 11.17. Zones charge to enter and to leave:
        Brezhnev 9.3; Stalin 8.3.
        """
        ways, toll = self.legs.ways(worst, self.air), zone_tolls(self.zones).get
        return sum([ways[at][to] + toll(at, 0) + toll(to, 0) for at, to in pairwise(path)])

    def allows(self, path: Sequence[Hex]) -> bool:
        return all(
            to in self.legs.out_of[origin] and not self.bars(to) for origin, to in pairwise(path)
        )

    def search(
        self, start: Hex, budget: int, worst: bool, floor: Callable[[Hex], int] | None = None
    ) -> Search[int]:
        ways, tolls = self.legs.ways(worst, self.air), zone_tolls(self.zones)
        return Search(
            ways, {start: 0}, budget, barred=self, entering=tolls, leaving=tolls, floor=floor
        )
