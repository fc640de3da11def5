"""Sets of hexes that follow from the map alone, each kept once it has been asked for."""

from collections.abc import Mapping
from functools import cached_property

from fulda.engine.core.board import Hex
from fulda.engine.core.scenario import Front
from fulda.engine.wargame import scenario
from fulda.engine.wargame.memo import per_scenario

from .charts import Nation

_FRONTS = {
    "arctic": ("Arctic Front", ("north",)),
    "germany": ("Germany", ("central", "centre", "center", "german")),
    "south": ("Southern Front", ("balkan", "balkans")),
    "gulf": ("Persian Gulf Front", ("middle east",)),
}


class Atlas(scenario.Scenario):
    nations: dict[str, Nation]
    country: dict[Hex, str]
    theatre: dict[Hex, str]

    @per_scenario(400)
    def region(self, *names: str) -> frozenset[Hex]:
        """The hexes in any of these: a country, a feature, `theatre-` and its key, a country's
        part with a feature (`IR-kurdistan`), or its part outside the Arctic (`FI-south`)."""
        return frozenset().union(*map(self._region, names))

    @cached_property
    def fronts(self) -> Mapping[str, Front]:
        return {
            key: Front(name, hexes, aliases)
            for key, (name, aliases) in _FRONTS.items()
            if (hexes := self.region(f"front-{key}"))
        }

    @per_scenario(64)
    def beyond(self, *names: str) -> frozenset[Hex]:
        return frozenset(self.country.keys() - self.region(*names))

    @per_scenario(48)
    def united(self, parts: tuple[frozenset[Hex], ...], less: str = "") -> frozenset[Hex]:
        """Their union, with a country taken out of the first. Every move asks for the same few."""
        return (parts[0] - self.lands[less] if less else parts[0]).union(*parts[1:])

    def _region(self, name: str) -> frozenset[Hex]:
        first, _, rest = name.partition("-")
        if first == "theatre":
            return frozenset(at for at, key in self.theatre.items() if key == rest)
        if first not in self.lands:
            return self.board.with_feature(name)
        if rest == "south":
            return self.lands[first] - self.board.with_feature("arctic")
        return self.lands[first] & self.board.with_feature(rest) if rest else self.lands[first]

    @cached_property
    def open_sea(self) -> frozenset[Hex]:
        """Full sea hexes that touch no coast (5.4.3)."""
        return frozenset(at for at in self.sea if self.sea.issuperset(self.board.neighbours[at]))

    @per_scenario(16)
    def open_sea_of(self, theatres: tuple[str, ...]) -> frozenset[Hex]:
        return frozenset(at for at in self.open_sea if self.theatre[at] in theatres)

    @cached_property
    def lands(self) -> Mapping[str, frozenset[Hex]]:
        found: dict[str, list[Hex]] = {code: [] for code in self.nations}
        for at, code in self.country.items():
            found.setdefault(code, []).append(at)
        return {code: frozenset(hexes) for code, hexes in found.items()}
