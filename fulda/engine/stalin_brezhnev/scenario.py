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
from fulda.engine.wargame.areas import Area, Links
from fulda.engine.wargame.memo import per_scenario
from fulda.engine.wargame.paths import Search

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
        for at, cell in self.board.cells.items():
            if cell.terrain != "sea" and cell.terrain not in self.terrain:
                cause = f"{at} has the unknown terrain {cell.terrain}"
                yield Flaw(cause, "hexes.csv", at, "terrain", cell.terrain)
        for column, row in enumerate(self.combat, LOWEST_COLUMN):
            if row.odds != odds_label(column):
                cause = f"expected {odds_label(column)}, not {row.odds}"
                yield Flaw(cause, "combat.csv", row.odds, "odds")
            if not set(row.results) <= set(self.results):
                cause = f"the results under {row.odds} can be {', '.join(self.results)}"
                yield Flaw(cause, "combat.csv", row.odds, "results")
        for counter in self.counters.values():
            if counter.nation not in self.liveries:
                cause = f"{counter.handle} is of a nation that has no colours"
                yield Flaw(cause, "units.csv", counter.handle, "nation")
            if counter.arrival == "start" and counter.hex not in self.overland:
                cause = f"{counter.handle} must start in a land hex of the map"
                yield Flaw(cause, "units.csv", counter.handle, "hex", counter.hex)

    @cached_property
    def overland(self) -> Mapping[Hex, tuple[Hex, ...]]:
        """Each land hex's neighbours, less those across the sea."""
        board = self.board
        land = {at for at, cell in board.cells.items() if cell.terrain != "sea"}
        return {
            at: tuple(n for n in around if n in land and "sea" not in board.between(at, n))
            for at, around in board.neighbours.items()
            if at in land
        }

    @cached_property
    def links(self) -> Links:
        """Supply crosses all but the sea: Brezhnev 10.7; Stalin 9.6, 9.13."""
        return Links(self.grid, lambda at: self.overland.get(at, ()))

    @per_scenario(64)
    def area(self, hexes: frozenset[Hex]) -> Area:
        return self.grid.area(hexes)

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

    @per_scenario(48)
    def distances(self, goal: frozenset[Hex]) -> Mapping[Hex, int]:
        """Movement points from each hex to the goal on an empty map, a river counting one."""
        return Search(self._approaches, {at: 0 for at in goal if at in self.overland}).all()

    @cached_property
    def _approaches(self) -> Mapping[Hex, Mapping[Hex, int]]:
        return {
            at: {n: self.terrain_at(at).cost + (1 if self.river(at, n) else 0) for n in around}
            for at, around in self.overland.items()
        }
