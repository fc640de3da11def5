"""The nuclear war table and its victory points, for the games that a scenario joins."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field, NonNegativeInt

from fulda.engine.core.datafiles import DataFiles, Record, WordList
from fulda.engine.core.errors import DataError, Flaw

from ..state import Weapon
from .charts import Source

BATTLEFIELD, DEEP, UNLIMITED, STRATEGIC = 2, 3, 4, 5
"""The levels that allow strikes on the map and deep strikes, cost points, and burn cities."""
MOST_CITIES = 3
_ALL_GAMES = 4

ByLevel = Annotated[
    tuple[NonNegativeInt, ...],
    BeforeValidator(lambda cell: str(cell).split()),
    Field(min_length=STRATEGIC + 1, max_length=STRATEGIC + 1),
]


class Level(Record):
    """A row of `nuclear-levels.csv`."""

    level: int
    name: str
    rises_on: int = Field(ge=0, le=6)
    """The highest escalation die that raises the level (23.2.2)."""
    source: Source
    printed: WordList = ()


class Column(Record):
    game: str
    source: Source


class Arsenal(Column):
    """A row of `nuclear-arsenals.csv`: each side's attack points in a turn at each level."""

    artillery: ByLevel
    air: ByLevel
    missile: ByLevel


class Points(Column):
    """A row of `nuclear-points.csv` (23.6)."""

    first_use: Fraction
    limited: Fraction
    unlimited: Fraction
    major_city: Fraction
    minor_city: Fraction


C = TypeVar("C", bound=Column)


def _columns(files: DataFiles, name: str, kind: type[C], games: Sequence[str]) -> list[C]:
    """23.3: linked games add their columns, and the Combined Game has its own."""
    rows = {row.game: row for row in files.rows(name, kind)}
    wanted = ["combined"] if len(games) == _ALL_GAMES else games
    if missing := [game for game in wanted if game not in rows]:
        raise DataError(Flaw(f"the row for {missing[0]} is missing", name, missing[0]))
    return [rows[game] for game in wanted]


class NuclearCharts:
    def __init__(self, files: DataFiles, games: Sequence[str]) -> None:
        self.levels = files.rows("nuclear-levels.csv", Level)
        if [row.level for row in self.levels] != list(range(STRATEGIC + 1)):
            cause = f"list the levels from 0 to {STRATEGIC} in order"
            raise DataError(Flaw(cause, "nuclear-levels.csv", column="level"))
        self.arsenals = _columns(files, "nuclear-arsenals.csv", Arsenal, games)
        self.points = _columns(files, "nuclear-points.csv", Points, games)
        self.announcements = "germany" in games  # 23.2.1, 23.2.2.1
        self.cities = 0 if list(games) == ["gulf"] else min(len(games), MOST_CITIES)  # 23.4.1

    def allowance(self, weapon: Weapon, level: int) -> int:
        return sum(getattr(row, weapon)[level] for row in self.arsenals)
