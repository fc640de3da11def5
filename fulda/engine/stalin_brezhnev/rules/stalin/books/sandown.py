"""The rules of the Middle Eastern map."""

from functools import cached_property
from types import MappingProxyType

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Outcome

from ....setup.counters import Counter
from .book import Book, Holdings, Zone, held, holds_all, soviet

_HOME_BOUND = ("ET", "IR", "IQ", "IL", "JO", "KW", "LB", "SY")


class SandownBook(Book):
    aerial_rule = "9.17"
    opening_air = 2
    airlifts = MappingProxyType({"east": 1, "west": 1})
    limits = MappingProxyType({**{code: (code,) for code in _HOME_BOUND}, "TR": ("TR", "SU")})
    limits_rule = "11.20"
    most_divisions = 33
    pools = ("pool turkish", "pool us", "marines")
    western_drop_rule = "10.6"
    static_rule = "2.10"
    control_rule = "3.8"
    reserves_rule = "3.6"
    second_formations_rule = "10.9"
    soviet_edge = "edge-soviet"
    surcharges = "In the Middle East a non-Soviet city adds 1, an oil city 2 and a capital 3."
    terrain_notes = (
        ("road", ["Road", "½ MP along it, rivers included", "No effect"]),
        ("river", ["River in the Middle East", "+1 MP", "Attack halved"]),
    )

    @cached_property
    def oil(self) -> frozenset[Hex]:
        return self.marked("oil")

    @cached_property
    def _holy_land(self) -> list[frozenset[Hex]]:
        return [self.place("Jerusalem"), self.place("Tel Aviv")]

    def worth(self, at: Hex) -> int:
        return 5 if at in self.oil else 3 if at in self.capitals else 2  # 4.3

    def needed(self, game: Holdings) -> int:
        return super().needed(game) + game.state.swaps  # 4.4

    def surcharge(self, at: Hex) -> int:
        if self.board.cells[at].country == "SU":
            return 0
        return 3 if at in self.capitals else 2 if at in self.oil else 1

    def air_dice(self, game: Holdings, side: Side) -> int:
        """6.4."""
        if side == "east":
            return 2
        bases = len(held(game, "west", self.place("Famagusta", "Suez")))
        return bases + 1 if game.state.navy else bases  # 6.8

    def sudden_win(self, game: Holdings) -> Outcome | None:
        if all(holds_all(game, "east", city) for city in self._holy_land):
            return soviet("Jerusalem and Tel Aviv", "4.7")
        return None

    def soviet_win(self, game: Holdings, last_turn: bool) -> Outcome | None:
        if holds_all(game, "east", self.capitals):
            return soviet("every capital in the Middle East", "4.5")
        if holds_all(game, "east", self.oil):
            return soviet("every oil city", "4.5")
        if last_turn and (score := self.score(game)) >= self.needed(game):
            return soviet(f"{score} victory points in the Middle East", "4.3")
        if last_turn and held(game, "east", self.marked("canal-west", "canal-east")):
            return soviet("a bank of the Suez Canal", "4.8")
        return self.sudden_win(game)

    def western_win(self, game: Holdings) -> Outcome | None:
        if holds_all(game, "west", self.marked("road-entry-soviet")):
            reason = "The UN holds both roads into the Soviet Union."
            return Outcome(winner="west", reason=reason, rule="4.9")
        return None

    def set_up_zone(self, counter: Counter) -> Zone | None:
        nation = counter.nation
        if nation == "SU" and {"austria", "hungary"}.isdisjoint(counter.traits):  # 14.5
            hexes = self.countries("SU") | self.marked("black-sea")
            return Zone(hexes, "in the Soviet Union or one Black Sea coastal hex", "3.5")
        if counter.hex not in self.land:
            return None
        if "static" in counter.traits:
            return Zone(self.place("Famagusta"), "in Famagusta", "3.3")
        if nation == "UK":
            return Zone(self.around(self.place("Suez")), "in or next to Suez", "3.3")
        if nation in ("TR", "IL"):
            return self.within([nation], "3.3")
        return Zone(self.capitals & self.countries(nation), "in its own capital", "3.3")

    def arrival_zone(self, game: Holdings, counter: Counter) -> Zone | None:
        if counter.arrival == "second formations":
            hexes = self.soviet_sources.union(filter(game.is_city, self.countries("SU")))
            name = "in an un-nuked city or supply source in the Soviet Union"
            return Zone(held(game, "east", hexes), name, "10.9")
        if counter.arrival == "pool turkish":
            hexes = self.marked("edge-turkish").union(filter(game.is_city, self.countries("TR")))
            name = "in Turkish cities that you hold, or on Turkey's west edge"
            return Zone(held(game, "west", hexes), name, "10.4")
        if counter.arrival == "marines":
            return Zone(self.coasts["west"], "on any coast but the Black Sea or Caspian", "10.7")
        if counter.nation == "US":
            hexes = held(game, "west", self.ports(game) | self.lasting_sources)
            rule = "10.5" if counter.arrival == "pool us" else "14.6"
            return Zone(hexes, "in a working Middle Eastern port or southern road entry", rule)
        return None
