"""The system's data: counters, charts, and what follows from the map alone."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from ..core import forces
from ..core.board import Hex
from ..core.datafiles import DataFiles, InPacks, Record, WordList, refuse
from ..core.errors import Flaw
from ..core.scenario import Outline, Scenario
from ..core.search import cheapest
from ..core.sides import SIDES, Side

if TYPE_CHECKING:
    from ..core.title import Title

MP = 2
"""Costs are counted in half movement points, so that they stay whole numbers."""
LOWEST_COLUMN = -1
"""Columns are numbered from 1:1 as 0, so the table starts at 1:2."""
_KEPT_FIELDS = 48
_WATERWAYS = frozenset({"river", "canal"})


class Factors(NamedTuple):
    attack: int
    defence: int
    movement: int

    def __str__(self) -> str:
        return f"{self.attack}-{self.defence}-{self.movement}"


class Counter(forces.Counter):
    attack: int = Field(ge=0)
    defence: int = Field(ge=0)
    movement: int = Field(ge=0)
    reduced_attack: int | None = Field(default=None, ge=0)
    reduced_defence: int | None = Field(default=None, ge=0)
    arrival: str
    """`start`, `turn N`, or the name of the pool or contingent that it comes with."""
    hex: Hex | None = None
    traits: WordList = ()

    @model_validator(mode="after")
    def _whole_reverse(self) -> Self:
        if (self.reduced_attack is None) != (self.reduced_defence is None):
            raise ValueError("a reduced side needs both an attack and a defence factor")
        return self

    @property
    def two_step(self) -> bool:
        return self.reduced_attack is not None

    def factors(self, reduced: bool) -> Factors:
        if reduced:
            return Factors(self.reduced_attack or 0, self.reduced_defence or 0, self.movement)
        return Factors(self.attack, self.defence, self.movement)


class Terrain(Record):
    """A row of `terrain.csv`."""

    terrain: str
    cost: int = Field(ge=1)
    mountain_cost: int = Field(ge=1)
    """What mountain infantry pays."""
    shift: int = Field(ge=-9, le=0)
    combat_rule: Annotated[str, InPacks.FIXED]
    source: Literal["printed", "reconstructed"]


class CombatRow(Record):
    """A row of `combat.csv`: the results under one column of odds, for dice 1 to 6."""

    odds: str
    results: WordList = Field(min_length=6, max_length=6)
    source: Literal["printed", "reconstructed"]


class WarOutline(Outline):
    homelands: dict[str, Side]
    """Countries that the west does not hold at the start."""


def odds_label(column: int) -> str:
    return f"{column + 1}:1" if column >= 0 else f"1:{1 - column}"


class Theatre(Scenario):
    counters: Mapping[str, Counter]
    outline: WarOutline
    results: tuple[str, ...]
    """What the combat table may hold."""

    def __init__(self, title: "Title", files: DataFiles, outline: WarOutline) -> None:
        super().__init__(title, files, outline, list(files.rows("units.csv", Counter)))
        self.terrain = {row.terrain: row for row in files.rows("terrain.csv", Terrain)}
        self.combat = files.rows("combat.csv", CombatRow)
        self.owner: dict[Hex, Side] = {
            at: outline.homelands.get(cell.country, "west") for at, cell in self.board.cells.items()
        }
        self.cities = frozenset(at for at, c in self.board.cells.items() if c.terrain == "city")
        self.home_cities = {
            side: frozenset(at for at in self.cities if self.owner[at] == side) for side in SIDES
        }
        self._fields: dict[frozenset[Hex], Mapping[Hex, int]] = {}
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

    def terrain_at(self, at: Hex) -> Terrain:
        return self.terrain[self.board.cells[at].terrain]

    def river(self, one: Hex, other: Hex) -> bool:
        """A canal counts as one."""
        return not _WATERWAYS.isdisjoint(self.board.between(one, other))

    def in_countries(self, hexes: Iterable[Hex], *countries: str) -> frozenset[Hex]:
        return frozenset(at for at in hexes if self.board.cells[at].country in countries)

    def edge(self, name: str) -> frozenset[Hex]:
        return frozenset(at for at in self.board.with_feature(name) if at in self.overland)

    def distances(self, goal: frozenset[Hex]) -> Mapping[Hex, int]:
        """Movement points from each hex to the goal on an empty map, a river counting one."""
        if (known := self._fields.get(goal)) is not None:
            return known
        starts = {at: 0 for at in goal if at in self.overland}
        found = cheapest(starts, self._approaches.__getitem__)
        if len(self._fields) >= _KEPT_FIELDS:
            self._fields = {}
        self._fields[goal] = found
        return found

    @cached_property
    def _approaches(self) -> Mapping[Hex, list[tuple[Hex, int]]]:
        return {
            at: [(n, self.terrain_at(at).cost + self.river(at, n)) for n in around]
            for at, around in self.overland.items()
        }
