"""A scenario of the system: its data, and what follows from the map alone."""

import copy
import csv
import io
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from fulda.engine.core.board import Hex
from fulda.engine.core.datafiles import DataFiles, refuse, validated
from fulda.engine.core.errors import Flaw
from fulda.engine.core.sides import Side
from fulda.engine.wargame.alike import Alike
from fulda.engine.wargame.areas import Area
from fulda.engine.wargame.distances import Fares
from fulda.engine.wargame.flaws import adrift, unit_flaw, unknown_terrain
from fulda.engine.wargame.memo import per_scenario
from fulda.engine.wargame.paths import Table

from .setup.atlas import Atlas
from .setup.cards import DiplomacyCharts
from .setup.charts import Charts, Nation, Terrain
from .setup.counters import AirCounter, Gait, GroundCounter
from .setup.nuclear import NuclearCharts
from .setup.outline import Outline, Stage
from .setup.ruins import RUINS, burnt

if TYPE_CHECKING:
    from fulda.engine.core.title import Title

Legs = Mapping[Hex, Mapping[Hex, int]]
"""From each hex, the neighbours that can be entered and what the terrain costs."""


_IN_A_COST = frozenset({"arctic", "closed", RUINS})
"""The features that bear on the cost of a step."""
_MISSIONS = {
    "logistics": "logistical strike in",
    "runways": "runway cratering in",
    "strike": "strike on",
    "ground-attack": "battle for",
    "airlift": "airlift to",
    "drop": "airborne assault on",
}
_RIVERS = frozenset({"river", "major-river"})


def _read_counters(files: DataFiles, name: str) -> list[GroundCounter | AirCounter]:
    """A row that names an aircraft is an air unit, whichever file it is in."""
    reader = csv.DictReader(io.StringIO(files.text(name)))
    found: list[GroundCounter | AirCounter] = []
    for row in reader:
        cells = {k: v for k, v in row.items() if v}
        if "aircraft" in cells:
            found.append(validated(AirCounter, cells, name, reader.line_num))
        else:
            found.append(validated(GroundCounter, cells, name, reader.line_num))
    return found


class Scenario(Atlas):
    outline: Outline

    def __init__(self, title: "Title[Any, Any]", files: DataFiles) -> None:
        outline = files.toml("scenario.toml", Outline)
        counters = [each for name in outline.forces for each in _read_counters(files, name)]
        super().__init__(title, files, outline, list(counters))
        self.ground = {c.handle: c for c in counters if isinstance(c, GroundCounter)}
        self.aircraft = {c.handle: c for c in counters if isinstance(c, AirCounter)}
        self.sizes = {handle: counter.stacking for handle, counter in self.ground.items()}
        self.charts = Charts(files)
        self.diplomacy = DiplomacyCharts(files) if "diplomacy" in outline.special else None
        self.nuclear = NuclearCharts(files, outline.fronts or ["germany"])
        self.europe = tuple(
            theatre.key for theatre in outline.theatres if theatre.command != "gulf"
        )
        self._stages = files.rows("sequence.csv", Stage)

        self.nations = {row.nation: row for row in files.rows("nations.csv", Nation)}
        self.theatres = {theatre.key: theatre for theatre in outline.theatres}
        self.factions = frozenset(code for code, row in self.nations.items() if row.faction)
        self.militias = [h for h, unit in self.ground.items() if unit.nation in self.factions]
        homes = {self.homeland(code) for code in self.factions}
        nations = {code for code in self.nations if self.homeland(code) in homes}
        self.iranians = frozenset(h for h, unit in self.ground.items() if unit.nation in nations)
        self.regulars = self.iranians.difference(self.militias)
        self._plain, self._variants = self, dict[frozenset[str], Scenario]()
        board, cells = self.board, self.board.cells
        self.country = {at: cell.country for at, cell in cells.items()}
        self.closed = board.with_feature("closed")
        self.major_cities = frozenset(at for at, cell in cells.items() if cell.terrain == "city")
        self.cities = self.major_cities | board.with_feature("minor-city")
        self.airheads = self.cities | board.with_feature("airfield")
        self.owner: dict[Hex, Side] = {
            at: self.nations[code].side for at, code in self.country.items() if code in self.nations
        }
        self.main_theatre = max(outline.theatres, key=lambda theatre: theatre.main).key
        self.theatre = dict.fromkeys(cells, self.main_theatre) | {
            at: key for key in self.theatres for at in board.with_feature(f"theatre-{key}")
        }
        self.naval_zone = {
            at: key for key in outline.seas for at in board.with_feature(f"zone-{key}")
        }
        refuse(self._map_flaws())
        self._set_rules(frozenset())
        refuse(self._flaws())

    def under(self, options: Iterable[str]) -> "Scenario":
        """The scenario as optional rules change its length, sequence, chits and ground."""
        plain, chosen = self._plain, frozenset(options)
        if not chosen:
            return plain
        if chosen not in plain._variants:
            variant = copy.copy(plain)
            variant._set_rules(chosen)
            plain._variants[chosen] = variant
        return plain._variants[chosen]

    def ruined(self, devastated: Mapping[Hex, int]) -> "Scenario":
        """The scenario with these hexes no longer cities (23.4.1)."""
        return self.intact._ruined(frozenset(devastated.items())) if devastated else self.intact

    @per_scenario(4)
    def _ruined(self, hits: frozenset[tuple[Hex, int]]) -> "Scenario":
        devastated, variant = dict(hits), copy.copy(self)
        variant.board = burnt(self.board, devastated)
        variant._set_rules(self.options)
        variant.intact = self
        variant.major_cities = self.major_cities.difference(devastated)
        variant.cities = self.cities.difference(devastated)
        variant.airheads = variant.cities | variant.board.with_feature("airfield")
        lost = Counter({at: 2 if at in self.major_cities else 1 for at in devastated})
        variant.objectives = dict(Counter(self.objectives) - lost)
        return variant

    def _set_rules(self, options: frozenset[str]) -> None:
        for option in sorted(options & self.outline.alternatives.keys()):
            self.outline = self.outline.alternatives[option].applied(self.outline)
        outline, board = self.outline, self.board
        self.options, self.intact, self.memos = options, self, {}

        vars(self).pop("topics", None)
        if "extended" in options and outline.extended:
            self.outline = outline.model_copy(update={"turns": outline.extended.turns})
        self.sequence = [
            stage
            for stage in self._stages
            if stage.needs in ("", *options, *outline.special) or board.with_feature(stage.needs)
        ]
        self.chits = {
            code: chits
            for code, chits in outline.chits.items()
            if outline.optional_chits.get(code, "") in ("", *options)
        }
        named = dict.fromkeys([*outline.chits, *outline.neutrals])
        self.neutrals = {code: None for code in named if code not in outline.unreliable}.keys()
        self.undecided = frozenset({*self.neutrals, *outline.unreliable})
        arctic = board.with_feature("arctic")
        self.frozen = arctic if "winter" in options else frozenset()
        self._arctic = {key: row.in_the_arctic() for key, row in self.charts.terrain.items()}
        if self.frozen:  # 26.2
            self._arctic = {key: row.in_winter() for key, row in self._arctic.items()}
            self._arctic["swamp"] = self._arctic["clear"]  # 26.2.1
        self._terrain = {at: self._ground(at, cell.terrain) for at, cell in board.cells.items()}
        self._kinds = {
            at: " ".join([cell.terrain, *cell.features & _IN_A_COST])
            for at, cell in board.cells.items()
        }

    def _ground(self, at: Hex, key: str) -> Terrain:
        features = self.board.cells[at].features
        row = (self._arctic if "arctic" in features else self.charts.terrain)[key]
        return row.devastated() if RUINS in features else row

    def _map_flaws(self) -> Iterator[Flaw]:
        cells = self.board.cells
        yield from unknown_terrain(((at, cells[at].terrain) for at in cells), self.charts.terrain)
        for at, cell in cells.items():
            if at not in self.owner and at not in self.sea and at not in self.closed:
                cause = f"the country of {at} is not in nations.csv"
                yield Flaw(cause, "hexes.csv", at, "country", cell.country)

    def _flaws(self) -> Iterator[Flaw]:
        outline = self.outline
        for n, (low, high) in enumerate(pairwise(level.percent for level in outline.levels), 1):
            if high is None or (low is not None and low >= high):
                cause = f"`levels.{n + 1}.percent` must be above `levels.{n}.percent`"
                yield Flaw(
                    cause, "scenario.toml", f"levels.{n + 1}.percent", value=f"levels.{n}.percent"
                )
        for code in (*self.neutrals, *outline.belligerents, *outline.unreliable):
            if code not in self.nations:
                yield Flaw(f"{code} is not in nations.csv", "scenario.toml", value=code)
        for parts in self.diplomacy.sequences.values() if self.diplomacy else ():
            if strays := {stage.part for stage in self._stages} - set(parts):
                cause = f"the part `{min(strays)}` is missing"
                yield Flaw(cause, "invasion-sequence.csv", column="parts")
        if not self.sequence or self.sequence[-1].phase != "end-of-turn":
            yield Flaw("the last phase must be end-of-turn", "sequence.csv", column="phase")
        for code, chits in self.outline.chits.items():
            if code not in self.nations or not chits:
                yield Flaw(f"chits.{code} needs a nation and a chit", "scenario.toml", value=code)
        for at in sorted(self.objectives.keys() - self.owner.keys()):
            cause = f"{at} is not land, so can hold no city, port, airfield or oilfield"
            yield Flaw(cause, "hexes.csv", at)
        for counter in self.counters.values():
            if counter.nation not in self.liveries or counter.nation not in self.nations:
                cause = f"{counter.handle}: its nation needs colours, and a row in nations.csv"
                yield Flaw(cause, row=counter.handle, column="nation")
        for unit in self.ground.values():
            if unit.entry == "start":
                yield from adrift(unit.handle, unit.hex, self.owner)
            elif unit.entry in ("breakdown", "alternate"):
                if unit.parent not in self.ground:
                    fault = "needs its division as `parent`"
                    yield unit_flaw(unit.handle, "parent", fault, unit.parent)
            elif not (unit.entry in ("never", *self.outline.appearing) or self.edge(unit.entry)):
                yield unit_flaw(unit.handle, "entry", f"has the unknown entry {unit.entry}")
        for plane in self.aircraft.values():
            if plane.theatre not in self.theatres:
                cause = f"{plane.handle} has the unknown theatre {plane.theatre}"
                yield Flaw(cause, "air.csv", plane.handle, "theatre")
            if any(str(n + 1) not in self.charts.air_combat for n in range(plane.superiority)):
                cause = f"there is no column for the rating of {plane.handle}"
                yield Flaw(cause, "air-combat.csv", plane.handle, "superiority")

    def terrain(self, at: Hex) -> Terrain:
        return self._terrain[at]

    def between(self, origin: Hex, to: Hex) -> frozenset[str]:
        """A hexside's features. Arctic rivers freeze in winter (26.2.1)."""
        sides = self.board.between(origin, to)
        return sides - _RIVERS if origin in self.frozen and to in self.frozen else sides

    @cached_property
    def rivals(self) -> Mapping[str, frozenset[str]]:
        rows = self.nations
        return {
            code: frozenset(c for c in rows if c in row.rivals or code in rows[c].rivals)
            for code, row in rows.items()
        }

    def homeland(self, nation: str) -> str:
        return self.nations[nation].homeland or nation

    @per_scenario(64)
    def places(self, nation: str) -> frozenset[Hex]:
        """Its cities and ports, which keep it in the war (18.1)."""
        return (self.cities | self.ports) & self.lands[nation]

    def command(self, theatre: str) -> list[str]:
        """The air theatres that make one theatre of operations with this (22.1)."""
        shared = self.theatres[theatre].command
        return [k for k, t in self.theatres.items() if k == theatre or shared == t.command != ""]

    def commands(self, theatres: Iterable[str]) -> tuple[str, ...]:
        """A unit that is assigned to one air theatre has its whole theatre of operations (22.1)."""
        whole = (self.command(key) if key in self.theatres else [key] for key in theatres)
        return tuple(dict.fromkeys(key for each in whole for key in each))

    @per_scenario(32)
    def edge(self, feature: str) -> frozenset[Hex]:
        hexes = self.board.with_feature(feature)
        return frozenset(at for at in hexes if at not in self.sea and at not in self.closed)

    def nation_name(self, code: str) -> str:
        livery = self.liveries.get(code)
        return self.board.info.countries.get(code) or (livery.name if livery else code)

    def theatre_name(self, theatre: str) -> str:
        return self.theatres[theatre].name if theatre else "any theatre"

    def label(self, handles: Sequence[str]) -> str:
        """`36TFW (F-15)`."""
        planes = self.aircraft
        return ", ".join(f"{h} ({planes[h].aircraft})" if h in planes else h for h in handles)

    def mission_name(self, kind: str, at: Hex | None, theatre: str) -> str:
        return f"{_MISSIONS[kind]} {self.board.describe(at) if at else self.theatre_name(theatre)}"

    def theatres_apart(self, one: str, other: str) -> int:
        order = list(self.theatres)
        return abs(order.index(one) - order.index(other))

    @cached_property
    def pact_in_europe(self) -> tuple[str, ...]:
        held = (at for at, side in self.owner.items() if side == "east")
        return tuple(sorted({self.country[at] for at in held if self.theatre[at] in self.europe}))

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
    def place_hexes(self) -> Mapping[str, Hex]:
        return {place.name: place.hexes[0] for place in self.board.places}

    @cached_property
    def objectives(self) -> Mapping[Hex, int]:
        """Each with its victory points (21.2.2.1)."""
        mainland_ports = self.ports - self.board.with_feature("island")
        places = sorted((self.cities | mainland_ports) - self.closed)
        points = Counter({at: 2 if at in self.major_cities else 1 for at in places})
        points.update(sorted(self.board.with_feature("airfield") - self.closed))
        points.update(sorted(self.board.with_feature("oilfield")))
        return dict(sorted(points.items()))

    @cached_property
    def forms(self) -> Mapping[str, list[str]]:
        """The other counters of each division that has any (15.5, 15.6)."""
        found: dict[str, list[str]] = {}
        for unit in self.ground.values():
            if unit.parent:
                found.setdefault(unit.parent, []).append(unit.handle)
        return found

    @cached_property
    def armies(self) -> Mapping[str, list[str]]:
        """Each nation's ground units."""
        found: dict[str, list[str]] = {}
        for unit in self.ground.values():
            found.setdefault(unit.nation, []).append(unit.handle)
        return found

    @cached_property
    def marines(self) -> list[str]:
        return [handle for handle, unit in self.ground.items() if "amphibious" in unit.traits]

    @cached_property
    def gulf(self) -> Area:
        """The theatres of the Middle East."""
        return self.grid.area(at for at, key in self.theatre.items() if key not in self.europe)

    @cached_property
    def armed(self) -> frozenset[str]:
        """The nations that have forces in the scenario."""
        return frozenset(counter.nation for counter in self.counters.values())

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

    @per_scenario(64)
    def legs(self, gait: Gait) -> Legs:
        """Each hex is worked out when it is first read, so that no move pays for the whole map."""
        around, kinds, between = self.board.neighbours, self._kinds, self.board.between
        costs: dict[object, int | None] = {}

        def out_of(at: Hex) -> Mapping[Hex, int]:
            found = {}
            for to in around[at]:
                if (like := (kinds[at], kinds[to], between(at, to))) not in costs:
                    costs[like] = self._leg(gait, at, to)
                if (cost := costs[like]) is not None:
                    found[to] = cost
            return found

        return Table(out_of)

    def _leg(self, gait: Gait, origin: Hex, to: Hex) -> int | None:
        sides, terrain = self.between(origin, to), self.terrain(to)
        if to in self.closed:
            return None
        if "pass" not in sides and "pass" in (terrain.key, self.terrain(origin).key):  # 5.4.4
            if not gait.climbs:
                return None
            terrain = self._ground(to, "mountain") if terrain.key == "pass" else terrain
        if "bridge" in sides:
            sides -= {"sea"}
        if "sea" in sides and not (gait.flies or gait.amphibious):  # 5.4.3
            return None
        rows = [terrain, *(row for key, row in self.charts.hexsides.items() if key in sides)]
        costs = [row.cost(gait) for row in rows]
        return None if None in costs else sum(filter(None, costs))

    @cached_property
    def alike(self) -> Alike:
        """For any rule that reads only `legs`, and whether a bridge is Denmark's (13.4.1)."""
        kinds = {at: (kind, self.country[at] == "DK") for at, kind in self._kinds.items()}
        return Alike(self.grid, kinds)

    @per_scenario()
    def _fares(self) -> Fares:
        plain, climbing = self.legs(Gait()), self.legs(Gait(mountain=True, overland=True))

        def approach(at: Hex, before: Hex) -> int | None:
            """In movement points. Few units can climb, so a way by the passes counts as nearer."""
            if at in self.sea or before not in climbing[at] or at not in climbing[before]:
                return None
            return plain[before].get(at, 4 * climbing[before][at])

        return Fares(self.grid, self.alike.sorted_by(approach))
