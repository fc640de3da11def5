"""The rules of the European map."""

from functools import cached_property
from types import MappingProxyType

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Outcome

from ....setup.counters import Counter
from .book import Book, Holdings, Zone, held, holds_all, soviet

_BENELUX = ("NL", "BE", "LU")
_BALKANS = ("HU", "RO", "YU")
_STAGING = ("EG", "PL", "RO", "CZ")
_POINTS = {  # 4.3
    **dict.fromkeys(("EG", "WG", "CZ", "HU", "YU"), 1),
    **dict.fromkeys(_BENELUX, 2),
    **dict.fromkeys(("FR", "CH", "IT"), 3),
}
_AT_HOME = {"CH": "3.2", "YU": "3.2", "IT": "3.5", "WG": "3.5", "HU": "3.6", "RO": "3.6"}


class PincherBook(Book):
    aerial_rule = "9.18"
    opening_air = 1
    most_markers = 5
    airlifts = MappingProxyType({"east": 1, "west": 2})
    neutrals = ("CH", "YU")
    limits = MappingProxyType({**dict.fromkeys(_BALKANS, _BALKANS), "CH": ("CH",), "IT": ("IT",)})
    limits_rule = "11.21"
    column_movement = True
    city_bridges = True
    rebuilds = True
    pools = ("pool french", "pool german", "pool overseas")
    western_drop_rule = "10.7"
    static_rule = "11.20"
    control_rule = "3.10"
    reserves_rule = "3.7"
    second_formations_rule = "10.3"
    second_formations_march = True
    soviet_edge = "edge-east"
    surcharges = "In West Germany, France, the Benelux or Italy a city adds 1 and a capital 2."
    terrain_notes = (
        ("polder", ["Flooded polder", "3 MP", "No effect"]),
        ("pass", ["Pass", "1 MP along it, until nuked", "As its hex"]),
        ("river", ["River in Europe", "+1 MP, but free at a city", "Attack halved"]),
    )

    @cached_property
    def _edges(self) -> list[tuple[frozenset[Hex], frozenset[Hex]]]:
        """9.16: regions that must draw on their own map edge."""
        return [
            (self.countries("IT"), self.marked("supply-italy")),
            (self.marked("north-of-kiel-canal"), self.marked("supply-denmark")),
        ]

    def western_sources(self, game: Holdings, at: Hex) -> frozenset[Hex]:
        for region, edge in self._edges:
            if at in region:
                return edge
        return super().western_sources(game, at)

    def holds_source(self, game: Holdings, side: Side, at: Hex) -> bool:
        if side == "west" and any(at in edge for _, edge in self._edges):  # 9.16
            return at not in game.enemy_hexes(side)
        return super().holds_source(game, side, at)

    def worth(self, at: Hex) -> int:
        return _POINTS.get(self.board.cells[at].country, 0)

    def surcharge(self, at: Hex) -> int:
        if self.board.cells[at].country not in ("WG", "FR", "IT", *_BENELUX):
            return 0
        return 2 if at in self.capitals else 1

    def air_dice(self, game: Holdings, side: Side) -> int:
        return 1

    @cached_property
    def _belgrade(self) -> frozenset[Hex]:
        """4.4. A pack's area may leave it out."""
        return self.place("Belgrade", "Beograd")

    def _barred(self, game: Holdings) -> bool:
        return bool(self._belgrade) and not holds_all(game, "east", self._belgrade)

    def proviso(self, game: Holdings) -> str:
        return "A win on points also needs Belgrade, which holds out." if self._barred(game) else ""

    def soviet_win(self, game: Holdings, last_turn: bool) -> Outcome | None:
        bern = self.countries("CH") & game.neutral_hexes
        if holds_all(game, "east", self.capitals - bern):
            return soviet("every capital in Europe", "4.5")
        score = self.score(game)
        if last_turn and not self._barred(game) and score >= self.needed(game):
            points = f"{score} victory points"
            return soviet(f"Belgrade and {points}" if self._belgrade else points, "4.3")
        return None

    def set_up_zone(self, counter: Counter) -> Zone | None:
        nation, traits = counter.nation, counter.traits
        if counter.hex not in self.land:
            return self.within((*_STAGING, "HU"), "3.8") if nation == "SU" else None
        if "berlin" in traits:
            return Zone(self.place("Berlin"), "in Berlin", "3.3")
        if "austria" in traits:
            return self.within(["SZ"], "3.6") if nation == "SU" else self.within(["AT"], "3.3")
        if "hungary" in traits:
            return self.within(["HU"], "3.6")
        if nation in _AT_HOME:
            return self.within([nation], _AT_HOME[nation])
        if counter.side == "west":
            return self.within(("WG", "FR", *_BENELUX), "3.5")
        return self.within((*_STAGING, "HU") if nation == "SU" else _STAGING, "3.8")

    def arrival_zone(self, game: Holdings, counter: Counter) -> Zone | None:
        if counter.arrival == "second formations":  # Sandown 14.10
            return Zone(held(game, "east", self.soviet_sources), "on the east edge", "10.3")
        if counter.arrival in ("pool french", "pool german"):
            cities = held(game, "west", filter(game.is_city, self.countries(counter.nation)))
            return Zone(cities, "in un-nuked cities that you hold in their own country", "10.4")
        if counter.arrival == "pool overseas":
            sources = self.ports(game).union(self.lasting_sources, *(e for _, e in self._edges))
            # 9.5, 10.5: an empty edge hex works again, but not on the enemy's coast or in his city.
            hostile = held(game, "east", sources & (self.coasts["west"] | self.cities))
            hexes = frozenset(at for at in sources - hostile if self.holds_source(game, "west", at))
            return Zone(hexes, "in a working port or on the Italian or Danish supply edge", "10.5")
        return None
