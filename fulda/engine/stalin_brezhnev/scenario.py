"""What follows from the map, the counters and the charts alone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from fulda.engine.core import scenario as core
from fulda.engine.core.board import Hex
from fulda.engine.core.datafiles import DataFiles, refuse
from fulda.engine.core.errors import Flaw
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.title import Title
from fulda.engine.wargame import scenario as wargame
from fulda.engine.wargame.areas import Links
from fulda.engine.wargame.flaws import adrift, unit_flaw, unknown_terrain
from fulda.engine.wargame.memo import per_scenario

from .setup.charts import LOWEST_COLUMN, RESULTS, CombatRow, Terrain, odds_label
from .setup.counters import Counter

_WATERWAYS = frozenset({"river", "canal"})


class Outline(core.Outline):
    homelands: dict[str, Side]
    """Countries that the west does not hold at the start."""


class Scenario(wargame.Scenario):
    counters: Mapping[str, Counter]
    outline: Outline
    results: tuple[str, ...]
    """What the combat table may hold."""
    meanings = RESULTS

    def __init__(self, title: Title[Any, Any], files: DataFiles, outline: Outline) -> None:
        super().__init__(title, files, outline, list(files.rows("units.csv", Counter)))
        self.terrain = {row.terrain: row for row in files.rows("terrain.csv", Terrain)}
        self.combat = files.rows("combat.csv", CombatRow)
        # The map labels each hex with its sheet and number: Brezhnev 1.5.
        self.owner = {
            at: outline.homelands.get(cell.country, "west") for at, cell in self.board.cells.items()
        }
        self.cities = frozenset(at for at, c in self.board.cells.items() if c.terrain == "city")
        self.home_cities = {
            side: frozenset(at for at in self.cities if self.owner[at] == side) for side in SIDES
        }
        self.factors = {h: (c.factors(False), c.factors(True)) for h, c in self.counters.items()}
        """Full, then reduced."""
        self.traits = {h: {c.symbol, *c.traits} for h, c in self.counters.items()}
        refuse(self._flaws())

    def _flaws(self) -> Iterator[Flaw]:
        terrains = ((at, cell.terrain) for at, cell in self.board.cells.items())
        yield from unknown_terrain(terrains, {"sea", *self.terrain})
        for column, row in enumerate(self.combat, LOWEST_COLUMN):
            if row.odds != odds_label(column):
                cause = f"expected {odds_label(column)}, not {row.odds}"
                yield Flaw(cause, "combat.csv", row.odds, "odds")
            if not set(row.results) <= set(self.results):
                cause = f"the results under {row.odds} can be {', '.join(self.results)}"
                yield Flaw(cause, "combat.csv", row.odds, "results")
        for counter in self.counters.values():
            if counter.nation not in self.liveries:
                yield unit_flaw(counter.handle, "nation", "is of a nation that has no colours")
            if counter.arrival == "start":
                yield from adrift(counter.handle, counter.hex, self.overland)

    @cached_property
    def overland(self) -> Mapping[Hex, tuple[Hex, ...]]:
        """Each land hex's neighbours, less those across the sea."""
        board = self.board
        land = board.cells.keys() - self.sea
        return {
            at: tuple(n for n in around if n in land and "sea" not in board.between(at, n))
            for at, around in board.neighbours.items()
            if at in land
        }

    @cached_property
    def links(self) -> Links:
        """Supply crosses all but the sea: Brezhnev 10.7; Stalin 9.6, 9.13."""
        return Links(self.grid, lambda at: self.overland.get(at, ()))

    @per_scenario(8192)
    def within(self, centre: Hex, radius: int) -> Sequence[Hex]:
        return self.board.within(centre, radius)

    def terrain_at(self, at: Hex) -> Terrain:
        return self.terrain[self.board.cells[at].terrain]

    def river(self, one: Hex, other: Hex) -> bool:
        """A canal counts as one."""
        return not _WATERWAYS.isdisjoint(self.board.between(one, other))

    def in_countries(self, hexes: Iterable[Hex], *countries: str) -> frozenset[Hex]:
        return frozenset(at for at in hexes if self.board.cells[at].country in countries)

    @per_scenario(64)
    def countries(self, *codes: str) -> frozenset[Hex]:
        return self.in_countries(self.overland, *codes)

    def edge(self, name: str) -> frozenset[Hex]:
        """Brezhnev 1.4."""
        return frozenset(at for at in self.board.with_feature(name) if at in self.overland)

    def approaches(self) -> Mapping[Hex, Mapping[Hex, int]]:
        """In movement points, a river counting one."""
        return {
            at: {n: self.terrain_at(at).cost + (1 if self.river(at, n) else 0) for n in around}
            for at, around in self.overland.items()
        }
