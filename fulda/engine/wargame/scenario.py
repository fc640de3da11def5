"""What follows from a wargame's map and counters alone."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType

from ..core import scenario
from ..core.board import Hex
from ..core.sides import Side
from .areas import Area, Grid
from .distances import Fares
from .memo import per_scenario
from .paths import Table


class Scenario(scenario.Scenario):
    owner: Mapping[Hex, Side] = MappingProxyType({})
    """Who holds each hex at the start. Sea and neutral hexes may be left out."""

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.board)

    @cached_property
    def sea(self) -> frozenset[Hex]:
        return frozenset(at for at, cell in self.board.cells.items() if cell.terrain == "sea")

    @per_scenario(200)
    def area(self, hexes: frozenset[Hex]) -> Area:
        return self.grid.area(hexes)

    def approaches(self) -> Mapping[Hex, Mapping[Hex, int]]:
        """For each hex, what it costs to enter from each neighbour: by default, 1 from land."""
        around = self.board.neighbours
        return Table(lambda at: {before: 1 for before in around[at] if before not in self.sea})

    @per_scenario(48)
    def distances(self, goal: frozenset[Hex]) -> Mapping[Hex, int]:
        """The cost from each hex to the nearest of the goal, on an empty map."""
        return self._fares().costs(goal - self.sea)

    @per_scenario()
    def _fares(self) -> Fares:
        ways = self.approaches()
        return Fares.of(self.grid, {at: ways[at] for at in self.board.cells.keys() - self.sea})

    @cached_property
    def ranks(self) -> Mapping[str, int]:
        """The order of units in a stack. It is fixed, so that storing a game changes nothing."""
        return {handle: rank for rank, handle in enumerate(self.counters)}
