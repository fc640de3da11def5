"""Section 9: supply, as both books have it."""

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side

from .game import StalinGame


class Supply(StalinGame):
    def supply_exception(self, handle: str, at: Hex) -> bool | None:
        counter = self.counters[handle]
        always = (
            self.state.turn <= 1  # 5.5
            or self.country(at) == counter.nation  # 9.14
            or at in self.book(at).coasts[counter.side]  # Pincher 9.20, Sandown 9.18, 9.19
            or "berlin" in counter.traits  # Pincher 9.19
            or self.units[handle].dropped  # 10.2
        )
        return always or None

    def sources(self, handle: str) -> frozenset[Hex]:
        return self.sources_at(handle, self.units[handle].hex or min(self.scenario.overland))

    def sources_at(self, handle: str, at: Hex) -> frozenset[Hex]:
        """Stalin 9.15; Pincher 9.17; Sandown 9.16."""
        book = self.book(at)
        return (
            book.soviet_sources
            if self.side_of(handle) == "east"
            else book.western_sources(self, at)
        )

    def holds_source(self, side: Side, at: Hex) -> bool:
        return self.book(at).holds_source(self, side, at)
