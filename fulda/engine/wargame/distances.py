"""What a `Search` of the whole empty map would find, in a third of its time.

All the hexes of equal cost take their next step together. That pays only where there are many of
them, so a unit's reach, and anything with tolls or fractions, is left to `Search`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from ..core.board import Hex
from .areas import Area, Grid, Links
from .paths import FAR


class Fares:
    """The hexsides that can be crossed, sorted by their cost in whole points."""

    def __init__(self, grid: Grid, links: Mapping[int, Links]) -> None:
        self._grid, self._links = grid, links

    @classmethod
    def of(cls, grid: Grid, ways: Mapping[Hex, Mapping[Hex, int]]) -> "Fares":
        steps: dict[int, dict[Hex, list[Hex]]] = defaultdict(lambda: defaultdict(list))
        for at, onward in ways.items():
            for to, cost in onward.items():
                steps[cost][at].append(to)
        return cls(
            grid, {cost: Links(grid, each.__getitem__, each) for cost, each in steps.items()}
        )

    def costs(self, starts: Iterable[Hex], most: int = FAR) -> dict[Hex, int]:
        """Of every hex in reach, the starts included, nearest first."""
        grid, found = self._grid, dict[Hex, int]()
        due, left = {0: grid.area(starts).bits}, grid.everywhere.bits
        while due:
            spent = min(due)
            ring = due.pop(spent) & left
            left ^= ring
            found.update(dict.fromkeys(Area(grid, ring), spent))
            for cost, links in self._links.items():
                if spent + cost <= most and (onward := links.step(ring) & left):
                    due[spent + cost] = due.get(spent + cost, 0) | onward
        return found
