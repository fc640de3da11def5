"""A scenario, with all that can be worked out from its map once."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any, Literal

from pydantic import ConfigDict, Field

from fulda.engine.core.board import Hex
from fulda.engine.core.datafiles import DataFiles, refuse
from fulda.engine.core.errors import Flaw
from fulda.engine.core.scenario import Outline
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.wargame.areas import Links
from fulda.engine.wargame.distances import Fares
from fulda.engine.wargame.flaws import unit_flaw, unknown_terrain
from fulda.engine.wargame.scenario import Scenario as WargameScenario

from .setup.charts import Charts, Crossing
from .setup.counters import SLOTS, Counter
from .state import Command, Posture

if TYPE_CHECKING:
    from fulda.engine.core.title import Title

MP = 6
"""Costs are in sixths of a movement point, so that halves and thirds are exact."""
ROAD_COSTS = {"autobahn": MP // 3, "road": MP // 2}  # 7.4.2
PACT_LANDS = ("EG", "CZ", "PL")
ARMY_GROUPS = {"northag": "NORTH", "centag": "CENTAG"}
FAR = 10**6
# A range covers some hundreds of hexes, and a whole map's field takes about 200 kB.
_KEPT_RANGES, _KEPT_FIELDS, _KEPT_COVERS = 192, 40, 1024

Net = Mapping[Hex, Mapping[Hex, int]]
"""Each hex, with the cost of each step from it."""


def points(sixths: int) -> str:
    """`4 1/2`"""
    whole, part = divmod(sixths, MP)
    fraction = ("", "1/6", "1/3", "1/2", "2/3", "5/6")[part]
    return f"{whole or ''} {fraction}".strip() or "0"


class Plot(Outline):
    """`scenario.toml`."""

    model_config = ConfigDict(extra="forbid")

    base: str = ""
    air: Literal["none", "half", "full"] = "none"
    """Which aircraft and airfields are in play: none, those marked `half`, or all."""
    french_entry: bool = False
    """France starts neutral, and may join the war by 19.1."""
    lead_to_win: int = Field(default=1, ge=-21, le=21)
    """The Pact's least lead in victory points after the last turn. 3.14 has it at 1."""
    commanders: dict[Command, Posture] = Field(default_factory=dict)
    """Each command's first leader. With none, 14.4 is not used."""
    edge_sources: bool = False
    """Each side's map edge is a source for all its nations, and units have the HQs' range to it.

    This keeps a cropped map, or a rule case's grid, in contact.
    """


class Scenario(WargameScenario):
    outline: Plot
    counters: Mapping[str, Counter]

    def __init__(self, title: "Title[Any, Any]", files: DataFiles) -> None:
        rows = files.rows("units.csv", Counter)
        super().__init__(title, files, files.toml("scenario.toml", Plot), list(rows))
        self.charts = Charts(files)
        cells = self.board.cells
        self.closed = self.board.with_feature("closed")
        self.land = frozenset(cells) - self.sea - self.closed
        self.owner: dict[Hex, Side] = {
            at: "east" if cells[at].country in PACT_LANDS else "west" for at in self.land
        }
        self.cities = frozenset(at for at in self.land if cells[at].terrain == "city")
        self.hqs = {s: [c.handle for c in rows if c.is_hq and c.side == s] for s in SIDES}
        self.troops = {s: [c.handle for c in rows if not c.is_hq and c.side == s] for s in SIDES}
        self.nations = {counter.nation for counter in rows}
        self.terrains = lru_cache(None)(self._terrains)
        self.cover = lru_cache(_KEPT_COVERS)(self._cover)
        self.homeward = lru_cache(None)(self._homeward)
        self.fares = lru_cache(None)(self._fares_of)
        self.field = lru_cache(_KEPT_FIELDS)(self._field)
        self.range = lru_cache(_KEPT_RANGES)(partial(self._field, "convoy"))
        refuse(self._flaws())

    def _flaws(self) -> Iterator[Flaw]:
        terrains = ((at, terrain) for at in sorted(self.land) for terrain in self.terrains(at))
        yield from unknown_terrain(terrains, self.charts.terrain)
        known = set(self.charts.nations) & set(self.liveries)
        for plane in self.charts.aircraft.values():
            if plane.nation not in known:
                cause = f"{plane.handle} is of an unknown nation"
                yield Flaw(cause, "aircraft.csv", plane.handle, "nation")
        for counter in self.counters.values():
            handle = counter.handle
            if counter.nation not in known:
                yield unit_flaw(handle, "nation", "is of an unknown nation")
            placed = counter.entry not in ("pool", "airmobile", "spetsnaz")
            if placed and counter.hex not in self.land:
                yield unit_flaw(handle, "hex", "needs a land hex that may be entered", counter.hex)
            # Otherwise a line of communication could run in a circle.
            cadre, hq = self.counters.get(counter.division), self.counters.get(counter.corps)
            if cadre and cadre.kind != "cadre":
                fault = f"has {cadre.handle} as its division, which is not a cadre"
                yield unit_flaw(handle, "division", fault, cadre.handle)
            if hq and not hq.is_hq:
                fault = f"has {hq.handle} as its corps, which is not an HQ"
                yield unit_flaw(handle, "corps", fault, hq.handle)
            for name in filter(None, map(counter.carries, SLOTS)):
                if (counter.nation, name) not in self.charts.equipment:
                    cause = f"{handle}: equipment.csv has no {name} for {counter.nation}"
                    yield Flaw(cause, "units.csv", handle, value=name)

    points = staticmethod(points)

    @cached_property
    def ranks(self) -> Mapping[str, int]:
        return {handle: rank for rank, handle in enumerate(sorted(self.counters))}

    def nations_of(self, side: Side) -> list[str]:
        return [nation for nation in self.sources if self.side_of_nation(nation) == side]

    def side_of_nation(self, nation: str) -> Side:
        return self.liveries[nation].side

    def nation_name(self, nation: str) -> str:
        return self.liveries[nation].name

    def _terrains(self, at: Hex) -> tuple[str, ...]:
        """The Primary terrain, then the Secondary if there is one."""
        cell = self.board.cells[at]
        return (cell.terrain, second) if (second := cell.secondary) else (cell.terrain,)

    def _cover(self, terrains: tuple[str, ...], points: int) -> str:
        chart = self.charts.terrain
        open_to = [name for name in terrains if chart[name].deploy <= points]
        return max([*open_to, "clear"], key=lambda name: chart[name].defence)

    def sector(self, at: Hex) -> str:
        features = self.board.cells[at].features
        return next((name for name in ARMY_GROUPS if name in features), "")

    def column(self, at: Hex) -> int:
        return self.board.cells[at].q

    def _homeward(self, side: Side, at: Hex) -> Sequence[Hex]:
        """1.1: the two hexes to the east for the Pact, or to the west for NATO."""
        steps = (self.board.step(at, way) for way in ((1, 2) if side == "east" else (4, 5)))
        return [to for to in steps if to and "sea" not in self.board.between(at, to)]

    def crossing(self, at: Hex, to: Hex) -> Crossing | None:
        kinds = self.board.between(at, to)
        return next((row for kind, row in self.charts.crossings.items() if kind in kinds), None)

    @cached_property
    def sources(self) -> Mapping[str, frozenset[Hex]]:
        def of(nation: str) -> frozenset[Hex]:
            found = self.board.with_feature(f"source-{nation}")
            if self.outline.edge_sources:
                found |= self.board.with_feature(f"edge-{self.side_of_nation(nation)}")
            return found & self.land

        return {nation: of(nation) for nation in self.charts.nations if nation in self.liveries}

    @cached_property
    def mustering(self) -> Mapping[Hex, list[str]]:
        """15.1.1: the units that are to arrive in each hex that is no supply source."""
        sources = {at for hexes in self.sources.values() for at in hexes}
        found: dict[Hex, list[str]] = {}
        for handle, counter in self.counters.items():
            if counter.entry == "source" and not counter.is_hq and counter.hex not in sources:
                found.setdefault(counter.hex or "", []).append(handle)
        return found

    @cached_property
    def divisions(self) -> Mapping[str, list[str]]:
        """Each Cadre's units."""
        found: dict[str, list[str]] = {h: [] for h, c in self.counters.items() if c.kind == "cadre"}
        for handle, counter in self.counters.items():
            if counter.division != handle and counter.division in found:
                found[counter.division].append(handle)
        return found

    @cached_property
    def country(self) -> Net:
        """Steps in Cross-Country."""

        def cost(at: Hex, to: Hex) -> int:
            river = self.crossing(at, to) if self.board.between(at, to) else None
            return MP + (river.cost * MP if river else 0)

        return {
            at: {
                to: cost(at, to)
                for to in self.board.neighbours[at]
                if to in self.land and "sea" not in self.board.between(at, to)
            }
            for at in sorted(self.land)
        }

    @cached_property
    def roads(self) -> Net:
        """Steps along roads only. A road over a river is a bridge."""
        found: dict[Hex, dict[Hex, int]] = {at: {} for at in self.country}
        for side in self.board.hexsides:
            if side.kind in ROAD_COSTS and side.neighbour in self.country.get(side.hex, ()):
                cost = min(ROAD_COSTS[side.kind], found[side.hex].get(side.neighbour, MP))
                found[side.hex][side.neighbour] = found[side.neighbour][side.hex] = cost
        return found

    @cached_property
    def convoy(self) -> Net:
        """Steps in Road Column."""
        return {at: {**steps, **self.roads[at]} for at, steps in self.country.items()}

    @cached_property
    def overland(self) -> Links:
        return Links(self.grid, lambda at: self.country.get(at, ()))

    @cached_property
    def by_road(self) -> Links:
        return Links(self.grid, lambda at: self.roads.get(at, ()))

    @cached_property
    def rearward(self) -> Mapping[Side, Links]:
        return {side: Links(self.grid, partial(self.homeward, side)) for side in SIDES}

    def distances(self, goal: frozenset[Hex]) -> Mapping[Hex, int]:
        return self.field("country", goal)

    def _field(self, net: str, goals: frozenset[Hex], most: int = FAR) -> Mapping[Hex, int]:
        """The cost to the nearest goal over an empty map: a floor under any real route."""
        return self.fares(net).costs(goals & self.land, most)

    def _fares_of(self, net: str) -> Fares:
        return Fares.of(self.grid, getattr(self, net))
