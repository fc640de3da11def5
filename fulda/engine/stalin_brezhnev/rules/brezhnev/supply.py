"""Section 10: where Brezhnev's War has its own rules of supply."""

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.wargame.derived import derived

from ...setup.brezhnev import WEST_GERMANY
from .game import BrezhnevGame, halved_up

GERMAN_SOURCE_HEXES = 3
_AMERICAN = ("US", "CA")


class Supply(BrezhnevGame):
    def supply_exception(self, handle: str, at: Hex) -> bool | None:
        nation = self.nation(handle)
        if self.state.turn <= 1:  # 5.5
            return True
        if nation in _AMERICAN and self.frankfurt_interim:  # 10.13
            return False
        always = (
            self.board.cells[at].country == nation  # 10.12
            or self.has(handle, "heliborne")  # 10.5
            or self.units[handle].dropped  # 11.4
            or (self.guards_apart and self.has(handle, "8ga"))  # 5.7
        )
        return always or None

    def sources(self, handle: str) -> frozenset[Hex]:
        """Each nation has only its own: 10.16."""
        nation, scenario = self.nation(handle), self.scenario
        if nation == WEST_GERMANY:  # 10.14
            return self._german_sources()
        frankfurt = scenario.outline.frankfurt
        standing = frankfurt in scenario.overland and self.state.frankfurt_out_until is None
        if nation in _AMERICAN and standing:  # 10.13
            return frozenset([frankfurt])
        return scenario.sources[nation]

    @derived
    def _german_sources(self) -> frozenset[Hex]:
        ours = self.cities("west")
        held = (ours.intersection(city.hexes) for city in self.scenario.german_cities)
        return frozenset[Hex]().union(*(city for city in held if len(city) >= GERMAN_SOURCE_HEXES))

    def on_capture(self, at: Hex, side: Side) -> None:
        state = self.state
        falls = at == self.scenario.outline.frankfurt and side == "east"
        if falls and state.frankfurt_out_until is None:
            die = self.roll()
            state.frankfurt_out_until = state.turn + halved_up(die)
            self.report(
                "frankfurt", "10.13", "west", at=at, die=die, until=state.frankfurt_out_until
            )
