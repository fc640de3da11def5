"""Sets of hexes that follow from the map alone, each kept once it has been asked for."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from fulda.engine.core import scenario
from fulda.engine.core.board import Hex
from fulda.engine.core.datafiles import DataFiles
from fulda.engine.core.forces import Counter
from fulda.engine.core.scenario import Front, Outline

from .charts import Nation

if TYPE_CHECKING:
    from fulda.engine.core.title import Title

_KEPT_GAPS = 16
_KEPT_UNIONS = 48
_KEPT_REGIONS = 400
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
    sea: frozenset[Hex]

    def __init__(
        self, title: "Title[Any, Any]", files: DataFiles, outline: Outline, counters: list[Counter]
    ) -> None:
        super().__init__(title, files, outline, counters)
        self._regions: dict[tuple[str, ...], frozenset[Hex]] = {}
        self._unions: dict[tuple[object, str], frozenset[Hex]] = {}
        self._gaps: dict[frozenset[Hex], dict[Hex, int]] = {}

    def region(self, *names: str) -> frozenset[Hex]:
        """The hexes in any of these: a country, a feature, `theatre-` and its key, a country's
        part with a feature (`IR-kurdistan`), or its part outside the Arctic (`FI-south`)."""
        if (known := self._regions.get(names)) is None:
            if len(self._regions) >= _KEPT_REGIONS:
                self._regions.clear()
            known = self._regions[names] = frozenset().union(*map(self._region, names))
        return known

    @cached_property
    def fronts(self) -> Mapping[str, Front]:
        return {
            key: Front(name, hexes, aliases)
            for key, (name, aliases) in _FRONTS.items()
            if (hexes := self.region(f"front-{key}"))
        }

    def beyond(self, *names: str) -> frozenset[Hex]:
        if (known := self._regions.get(("", *names))) is None:
            known = self._regions["", *names] = frozenset(self.country.keys() - self.region(*names))
        return known

    def united(self, parts: tuple[frozenset[Hex], ...], less: str = "") -> frozenset[Hex]:
        """Their union, with a country taken out of the first. Every move asks for the same few."""
        if (known := self._unions.get((parts, less))) is None:
            if len(self._unions) >= _KEPT_UNIONS:
                self._unions.clear()
            first = parts[0] - self.lands[less] if less else parts[0]
            known = self._unions[parts, less] = first.union(*parts[1:])
        return known

    def gaps(self, hexes: frozenset[Hex]) -> Mapping[Hex, int]:
        """Hexes to the nearest of these. They are kept, as the enemy stands still for a phase."""
        if (found := self._gaps.get(hexes)) is None:
            if len(self._gaps) >= _KEPT_GAPS:
                self._gaps.clear()
            found = self._gaps[hexes] = self.board.gaps(hexes)
        return found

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

    def open_sea_of(self, theatres: tuple[str, ...]) -> frozenset[Hex]:
        if (known := self._regions.get(("~", *theatres))) is None:
            known = frozenset(at for at in self.open_sea if self.theatre[at] in theatres)
            self._regions["~", *theatres] = known
        return known

    @cached_property
    def lands(self) -> Mapping[str, frozenset[Hex]]:
        found: dict[str, list[Hex]] = {code: [] for code in self.nations}
        for at, code in self.country.items():
            found.setdefault(code, []).append(at)
        return {code: frozenset(hexes) for code, hexes in found.items()}
