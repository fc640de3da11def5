"""The game's charts, read from their files."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from fulda.engine.core.datafiles import DataFiles, InPacks, Record, WordList, refuse
from fulda.engine.core.errors import DataError, Flaw, quoted
from fulda.engine.core.sides import Side

from .counters import Gait, GroundCounter

Source = Literal["printed", "reconstructed"]

LOWEST, HIGHEST = -4, 10
"""The combat table's first and last odds levels, counted from 1:1 as 0."""
RESULT = re.compile(r"EX|(-|E|[2-4]?D)/(-|E|R|[2-4]?DR?)")
SPECIALISTS = ("overland", "light", "ski", "mountain")
"""In the order in which their costs apply to a unit that is several (5.4.5)."""
_AIR_RESULTS = ("-", "H", "A", "SH", "SX")
_HEXSIDES = ("river", "major-river", "sea")
_ZONES = ("standard-in", "standard-out", "airmobile-in", "airmobile-out")
_LOADS = ("airborne", "desant", "leg", "airmobile", "motorized", "mechanized")


def odds_label(level: int) -> str:
    if level < 0:
        return f"1:{1 - level}"
    return ("1:1", "1.5:1")[level] if level < 2 else f"{level}:1"


class Terrain(Record):
    """A row of `terrain.csv`. An empty cost bars the way."""

    key: str
    name: str
    kind: Literal["hex", "feature", "hexside", "zone"]
    mechanized: int | None = Field(default=None, ge=0)
    motorized: int | None = Field(default=None, ge=0)
    leg: int | None = Field(default=None, ge=0)
    airmobile: int | None = Field(default=None, ge=0)
    mountain: int | None = Field(default=None, ge=0)
    overland: int | None = Field(default=None, ge=0)
    ski: int | None = Field(default=None, ge=0)
    light: int | None = Field(default=None, ge=0)
    """What these four kinds of unit pay, where it differs from their mobility class."""
    wilderness: bool = False
    stacking: int = Field(default=0, ge=0)
    shift: int = Field(default=0, le=0)
    halves: WordList = ()
    """The mobility classes whose attack it halves."""
    halves_air: bool = False
    ends_advance: bool = False
    source: Source
    printed: WordList = ()

    def cost(self, gait: Gait) -> int | None:
        column: str = gait.mobility
        for kind in () if gait.flies else SPECIALISTS:
            if getattr(gait, kind) and getattr(self, kind) is not None:
                column = kind
                break
        cost: int | None = getattr(self, column)
        return cost

    def in_the_arctic(self) -> "Terrain":
        """4.2."""
        most = 1 if self.wilderness or self.key in ("mountain", "pass") else 3
        return self.model_copy(update={"stacking": min(self.stacking, most)})

    def devastated(self) -> "Terrain":
        """23.4.1."""
        kinds = ("mechanized", "motorized", "leg", "airmobile", *SPECIALISTS)
        costs = {kind: cost + 2 for kind in kinds if (cost := getattr(self, kind)) is not None}
        return self.model_copy(update=costs)

    def in_winter(self) -> "Terrain":
        return Snowbound.model_validate(self.model_dump() | {"ends_advance": True})  # 26.2.4


class Snowbound(Terrain):
    """26.2.2, 26.2.3."""

    def cost(self, gait: Gait) -> int | None:
        cost = super().cost(gait)
        if cost is None or gait.overland or gait.ski:
            return cost
        return None if self.wilderness else cost + 1


class Column(Record):
    """One column of a table that is read with a die, from 1 upward."""

    column: str
    results: Annotated[WordList, InPacks.FREE] = Field(min_length=6)
    source: Source

    def read(self, die: int) -> str:
        return self.results[min(die, len(self.results)) - 1]


class Load(Record):
    """A row of `air-transport.csv`: points for each stacking point (12.3)."""

    kind: str
    points: int = Field(ge=1)
    source: Source


class Nation(Record):
    """A row of `nations.csv`. A neutral's side is the one that it may join."""

    nation: str
    side: Side
    vulnerable: bool = False
    """It can be shaken and demoralized (17.2)."""
    shaken: int | None = Field(default=None, ge=1)
    demoralized: int | None = Field(default=None, ge=1)
    """Both in stacking points lost; by default, the scenario's shares of its forces."""
    surrenders: bool = False
    """It does once it has lost every city and port (18.1)."""
    home_source: bool = False
    """Its units may trace to its own cities (8.2)."""
    sources: WordList = ()
    """Features of its own country to which its units may trace (8.2.1, 8.2.6)."""
    partisans: WordList = ()
    """The terrain that its partisans close to the Pact, or `non-clear` (15.2)."""
    rivals: WordList = ()
    """15.4.2. Each pair is listed once."""
    homeland: str = ""
    """Its country, for a force that is not one."""
    faction: bool = False
    """An Iranian faction, whose units are ignored until it commits (20.3.3.4)."""
    replaced: bool = False
    """One of its eliminated units returns each turn (15.8)."""
    confined: bool = False
    """Its units never leave it (20.3.1)."""
    source: Source
    printed: WordList = ()


class Charts:
    def __init__(self, files: DataFiles) -> None:
        self.effects = files.rows("terrain.csv", Terrain)
        self.terrain = self._of_kind("hex", ("mountain",))
        self.features = self._of_kind("feature", ())
        self.hexsides = self._of_kind("hexside", _HEXSIDES)
        self.zones = self._of_kind("zone", _ZONES)
        levels = [odds_label(level) for level in range(LOWEST, HIGHEST + 1)]
        self.combat = _columns(files, "combat.csv", levels, RESULT.fullmatch)
        self.air_combat = _columns(files, "air-combat.csv", ["1"], _AIR_RESULTS.__contains__)
        self.air_defence = _columns(
            files,
            "air-defence.csv",
            ["ground-attack", "strike", "deep-strike", "drop"],
            (*_AIR_RESULTS, "AD", "A2D").__contains__,
        )
        skies = ("clear", "poor", "overcast", "storms", "severe")
        self.weather = _columns(files, "weather.csv", ["first", "second"], skies.__contains__)
        if "poor" in self.weather["second"].results:
            cause = "the second die must say what the poor weather is"
            raise DataError(Flaw(cause, "weather.csv", "second", "results"))
        self.loads = {row.kind: row for row in files.rows("air-transport.csv", Load)}
        _require("air-transport.csv", self.loads, _LOADS)

    def _of_kind(self, kind: str, needed: Sequence[str]) -> dict[str, Terrain]:
        rows = {row.key: row for row in self.effects if row.kind == kind}
        _require("terrain.csv", rows, needed)
        return rows

    def load(self, counter: GroundCounter) -> int:
        """The air transport points that a unit needs (12.3)."""
        kind: str = counter.mobility
        if "airborne" in counter.traits:
            kind = "desant" if kind == "mechanized" else "airborne"
        return self.loads[kind].points * counter.stacking


def _require(name: str, rows: Mapping[str, object], needed: Sequence[str]) -> None:
    if missing := [key for key in needed if key not in rows]:
        raise DataError(Flaw(f"the row for {missing[0]} is missing", name, missing[0]))


def _columns(
    files: DataFiles, name: str, needed: Sequence[str], known: Callable[[str], object]
) -> dict[str, Column]:
    columns = {row.column: row for row in files.rows(name, Column)}
    _require(name, columns, needed)
    refuse(
        Flaw(
            f"{quoted(result)} under {column.column} is not a result",
            name,
            column.column,
            "results",
            result,
        )
        for column in columns.values()
        for result in dict.fromkeys(column.results)
        if not known(result)
    )
    return columns
