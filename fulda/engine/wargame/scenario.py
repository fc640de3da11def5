"""What follows from a wargame's map and counters alone."""

from collections.abc import Mapping
from functools import cached_property

from ..core import scenario
from ..core.board import Hex
from ..core.sides import Side
from .areas import Grid


class Scenario(scenario.Scenario):
    owner: Mapping[Hex, Side]
    """Who holds each hex at the start. Sea and neutral hexes may be left out."""

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.board)

    @cached_property
    def ranks(self) -> Mapping[str, int]:
        """The order of units in a stack. It is fixed, so that storing a game changes nothing."""
        return {handle: rank for rank, handle in enumerate(self.counters)}
