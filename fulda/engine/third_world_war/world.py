"""A scenario of the system: its data, and what follows from the map alone."""

import csv
import io
import math
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from heapq import heappop, heappush
from typing import TYPE_CHECKING

from ..core.board import Hex
from ..core.datafiles import DataFiles, validated
from ..core.errors import DataError
from ..core.scenario import Scenario
from ..core.sides import Side
from .charts import Charts, Nation, Terrain
from .counters import AirCounter, Gait, GroundCounter
from .outline import Stage, WarOutline

if TYPE_CHECKING:
    from ..core.title import Title

Legs = Mapping[Hex, Mapping[Hex, int]]
"""From each hex, the neighbours that can be entered and what the terrain costs."""

_KEPT_FIELDS = 48


def _read_counters(files: DataFiles, name: str) -> list[GroundCounter | AirCounter]:
    """A row that names an aircraft is an air unit, whichever file it is in."""
    reader = csv.DictReader(io.StringIO(files.text(name)))
    found: list[GroundCounter | AirCounter] = []
    for row in reader:
        cells, where = {k: v for k, v in row.items() if v}, f"{name} row {reader.line_num}"
        if "aircraft" in cells:
            found.append(validated(AirCounter, cells, where))
        else:
            found.append(validated(GroundCounter, cells, where))
    return found


class World(Scenario):
    outline: WarOutline

    def __init__(self, title: "Title", files: DataFiles) -> None:
        outline = files.toml("scenario.toml", WarOutline)
        counters = [each for name in outline.forces for each in _read_counters(files, name)]
        super().__init__(title, files, outline, list(counters))
        self.ground = {c.handle: c for c in counters if isinstance(c, GroundCounter)}
        self.aircraft = {c.handle: c for c in counters if isinstance(c, AirCounter)}
        self.charts = Charts(files)
        self.sequence = files.rows("sequence.csv", Stage)
        self.nations = {row.nation: row for row in files.rows("nations.csv", Nation)}
        self.theatres = {theatre.key: theatre for theatre in outline.theatres}
        self._legs: dict[Gait, Legs] = {}
        self._fields: dict[frozenset[Hex], Mapping[Hex, int]] = {}
        board, cells = self.board, self.board.cells
        self.country = {at: cell.country for at, cell in cells.items()}
        self.sea = frozenset(at for at, cell in cells.items() if cell.terrain == "sea")
        self.closed = board.with_feature("closed")
        self.major_cities = frozenset(at for at, cell in cells.items() if cell.terrain == "city")
        self.cities = self.major_cities | board.with_feature("minor-city")
        self.airheads = self.cities | board.with_feature("airfield")
        self.owner: dict[Hex, Side] = {
            at: self.nations[code].side for at, code in self.country.items() if code in self.nations
        }
        main = max(outline.theatres, key=lambda theatre: theatre.main).key
        self.theatre = dict.fromkeys(cells, main) | {
            at: key for key in self.theatres for at in board.with_feature(f"theatre-{key}")
        }
        self.naval_zone = {
            at: key for key in outline.seas for at in board.with_feature(f"zone-{key}")
        }
        self._check()

    def _check(self) -> None:
        for at, cell in self.board.cells.items():
            if cell.terrain not in self.charts.terrain:
                raise DataError(f"hexes.csv: {at} has the unknown terrain {cell.terrain}")
            if at not in self.owner and at not in self.sea and at not in self.closed:
                raise DataError(f"hexes.csv: the country of {at} is not in nations.csv")
        if not self.sequence or self.sequence[-1].phase != "end-of-turn":
            raise DataError("sequence.csv: the last phase must be end-of-turn")
        for code, chits in self.outline.chits.items():
            if code not in self.nations or not chits:
                raise DataError(f"scenario.toml: chits.{code} needs a nation and a chit")
        for counter in self.counters.values():
            if counter.nation not in self.liveries or counter.nation not in self.nations:
                raise DataError(
                    f"{counter.handle}: its nation must be in sides.toml and nations.csv"
                )
        for unit in self.ground.values():
            if unit.entry == "start":
                if unit.hex not in self.owner:
                    raise DataError(f"units.csv: {unit.handle} must start in a land hex of the map")
            elif not (unit.entry in ("never", *self.outline.appearing) or self.edge(unit.entry)):
                raise DataError(f"units.csv: {unit.handle} has the unknown entry {unit.entry}")
        for plane in self.aircraft.values():
            if plane.theatre not in self.theatres:
                raise DataError(f"air.csv: {plane.handle} has the unknown theatre {plane.theatre}")
            if any(str(n + 1) not in self.charts.air_combat for n in range(plane.superiority)):
                raise DataError(f"air-combat.csv has no column for the rating of {plane.handle}")

    def terrain(self, at: Hex) -> Terrain:
        return self.charts.terrain[self.board.cells[at].terrain]

    def edge(self, feature: str) -> frozenset[Hex]:
        return self.board.with_feature(feature) - self.sea - self.closed

    def nation_name(self, code: str) -> str:
        return (
            self.liveries[code].name
            if code in self.liveries
            else self.board.info.countries.get(code, code)
        )

    def theatres_apart(self, one: str, other: str) -> int:
        order = list(self.theatres)
        return abs(order.index(one) - order.index(other))

    @cached_property
    def ports(self) -> frozenset[Hex]:
        """An island of one hex is a port, marked or not (13.2)."""
        board = self.board
        islets = {
            at
            for at in board.with_feature("island") - self.closed
            if all(n in self.sea or "sea" in board.between(at, n) for n in board.neighbours[at])
        }
        return board.with_feature("port") | islets

    @cached_property
    def open_sea(self) -> frozenset[Hex]:
        """Full sea hexes that touch no coast (5.4.3)."""
        return frozenset(at for at in self.sea if self.sea.issuperset(self.board.neighbours[at]))

    @cached_property
    def objectives(self) -> Mapping[Hex, int]:
        """Each with its victory points (21.2.2.1)."""
        mainland_ports = self.ports - self.board.with_feature("island")
        hexes = sorted((self.airheads | mainland_ports) - self.closed)
        return {at: 2 if at in self.major_cities else 1 for at in hexes}

    @cached_property
    def lands(self) -> Mapping[str, frozenset[Hex]]:
        codes = {*self.nations, *self.country.values()}
        return {code: frozenset(a for a, c in self.country.items() if c == code) for code in codes}

    @cached_property
    def critical_losses(self) -> Mapping[str, tuple[int, int]]:
        """The losses at which each vulnerable nation is shaken, and demoralized (17.1)."""
        size = Counter(plane.nation for plane in self.aircraft.values())
        for unit in self.ground.values():
            size[unit.nation] += unit.stacking
        return {
            code: (
                row.shaken or math.ceil(size[code] * self.outline.shaken),
                row.demoralized or math.ceil(size[code] * self.outline.demoralized),
            )
            for code, row in self.nations.items()
            if row.vulnerable and size[code]
        }

    def legs(self, gait: Gait) -> Legs:
        if gait not in self._legs:
            self._legs[gait] = {
                at: {n: cost for n in around if (cost := self._leg(gait, at, n)) is not None}
                for at, around in self.board.neighbours.items()
            }
        return self._legs[gait]

    def _leg(self, gait: Gait, origin: Hex, to: Hex) -> int | None:
        sides, terrain = self.board.between(origin, to), self.terrain(to)
        if to in self.closed:
            return None
        if "pass" not in sides and "pass" in (terrain.key, self.terrain(origin).key):  # 5.4.4
            if not gait.climbs:
                return None
            terrain = self.charts.terrain["mountain"] if terrain.key == "pass" else terrain
        if "bridge" in sides:
            sides -= {"sea"}
        if "sea" in sides and not (gait.flies or gait.amphibious):  # 5.4.3
            return None
        rows = [terrain, *(row for key, row in self.charts.hexsides.items() if key in sides)]
        costs = [row.cost(gait) for row in rows]
        return None if None in costs else sum(filter(None, costs))

    def distances(self, goal: frozenset[Hex]) -> Mapping[Hex, int]:
        """Movement points from each hex to the goal on an empty map, the mountains included."""
        if (known := self._fields.get(goal)) is not None:
            return known
        plain, climbing = self.legs(Gait()), self.legs(Gait(mountain=True))
        found: dict[Hex, int] = {}
        frontier = sorted((0, at) for at in goal - self.sea)
        while frontier:
            cost, at = heappop(frontier)
            if at not in found:
                found[at] = cost
                for before in climbing[at]:
                    if before not in found and at in climbing[before]:
                        # Few units can climb, so a way round by the passes counts as nearer.
                        step = plain[before].get(at, 4 * climbing[before][at])
                        heappush(frontier, (cost + step, before))
        if len(self._fields) >= _KEPT_FIELDS:
            self._fields = {}
        self._fields[goal] = found
        return found
