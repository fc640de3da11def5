"""What a `Search` of much of the map would find, in a third of its time.

All the hexes of equal cost take their next step together. That pays only where there are many of
them, so a unit's reach, and anything with fractions, is left to `Search`.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from ..core.board import Hex
from .areas import Area, Grid, Links
from .paths import FAR


class Fares:
    """The hexsides that can be crossed, sorted by their cost in whole points."""

    def __init__(self, grid: Grid, links: Mapping[int, Links]) -> None:
        self.grid, self._links = grid, links

    @classmethod
    def of(cls, grid: Grid, ways: Mapping[Hex, Mapping[Hex, int]]) -> "Fares":
        steps: dict[int, dict[Hex, list[Hex]]] = defaultdict(lambda: defaultdict(list))
        for at, onward in ways.items():
            for to, cost in onward.items():
                steps[cost][at].append(to)
        return cls(
            grid, {cost: Links(grid, each.__getitem__, each) for cost, each in steps.items()}
        )

    def slowed(self, by: int) -> "Fares":
        """With so much more for every step."""
        return Fares(self.grid, {cost + by: links for cost, links in self._links.items()})

    def rings(
        self, starts: Area, most: int, tolls: Mapping[int, Area] | None = None
    ) -> Iterator[tuple[int, int]]:
        """Each cost, with the bits of the hexes first reached at it.

        `tolls` are paid on leaving a hex that is not a start.
        """
        tolled = [(toll, (area - starts).bits) for toll, area in (tolls or {}).items()]
        arriving, leaving, left = {0: starts.bits}, dict[int, int](), self.grid.everywhere.bits
        while arriving or leaving:
            spent = min([*arriving, *leaving])
            if ring := arriving.pop(spent, 0) & left:
                left ^= ring
                yield spent, ring
            for toll, bits in tolled:
                if (held := ring & bits) and spent + toll < most:
                    leaving[spent + toll] = leaving.get(spent + toll, 0) | held
                ring ^= held
            ring |= leaving.pop(spent, 0)
            for cost, links in self._links.items() if ring else ():
                if spent + cost <= most and (onward := links.step(ring) & left):
                    arriving[spent + cost] = arriving.get(spent + cost, 0) | onward

    def costs(self, starts: Iterable[Hex], most: int = FAR) -> dict[Hex, int]:
        """Of every hex in reach, the starts included, nearest first."""
        found = dict[Hex, int]()
        for spent, ring in self.rings(self.grid.area(starts), most):
            found.update(dict.fromkeys(Area(self.grid, ring), spent))
        return found


class Costs(dict[Hex, int]):
    """The cost of each hex in some `rings`, or `beyond`. Read it by subscript only.

    For a wide field of which few hexes are read: it goes no further than it is asked about.
    """

    def __init__(self, grid: Grid, rings: Iterator[tuple[int, int]], beyond: int) -> None:
        self._places, self._rings, self._beyond = grid.places, rings, beyond
        self._spent, self._within = [0], [0]

    def __missing__(self, at: Hex) -> int:
        within, bit, found = self._within, 1 << self._places[at], self._beyond
        while not within[-1] & bit and (ring := next(self._rings, None)):
            self._spent.append(ring[0])
            within.append(within[-1] | ring[1])
        if within[-1] & bit:
            found = self._spent[bisect_left(within, bit, key=bit.__and__)]
        self[at] = found
        return found
