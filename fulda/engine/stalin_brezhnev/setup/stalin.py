"""The data of Stalin's World War III, and which book's rules hold on each map."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from statistics import fmean
from typing import Annotated, Any, Literal

from pydantic import Field

from fulda.engine.core.board import Hex
from fulda.engine.core.datafiles import DataFiles, InPacks, Record, WordList
from fulda.engine.core.errors import Flaw
from fulda.engine.core.title import Title
from fulda.engine.wargame.flaws import adrift, unit_flaw
from fulda.engine.wargame.memo import per_scenario

from ..rules.stalin.books.book import Book
from ..rules.stalin.books.pincher import PincherBook
from ..rules.stalin.books.sandown import SandownBook
from ..scenario import Outline, Scenario
from .charts import Terrain
from .counters import Factors

SECOND_FORMATIONS = "second-formations"
FLOODED_COST = 3
STACK_STEPS = 10
_EASTERN = ("mix", "airborne", "second formations")
_EITHER = ("start", "never")
"""Arrivals in neither list are the west's."""
BOOKS: Mapping[str, type[Book]] = {"pincher": PincherBook, "sandown": SandownBook}


class MapTerms(Record):
    book: Annotated[str, InPacks.FIXED]
    points: int = Field(ge=0)
    """The Soviets need more victory points than this."""


class Blast(Record):
    """A row of `atomic.csv`."""

    terrain: str
    modifier: int
    source: Literal["printed", "reconstructed"]


class StalinOutline(Outline):
    maps: dict[str, MapTerms] = Field(min_length=1)
    """By sheet."""
    prestige: int = Field(ge=1)
    overseas_deduction: int = Field(default=0, ge=0)
    """Taken from the two dice for overseas arrivals."""
    joins: Annotated[tuple[str, ...], InPacks.FIXED] = ()
    omit: Annotated[dict[str, tuple[str, ...]], InPacks.FIXED] = Field(default_factory=dict)
    deployment: Annotated[dict[Hex, WordList], InPacks.FIXED] = Field(default_factory=dict)
    """With `joins` and `omit`, how the built-in files were made; see `joining.py`."""


class StalinScenario(Scenario):
    outline: StalinOutline
    results = ("DE", "DR", "BB", "AL1")

    def __init__(self, title: Title[Any, Any], files: DataFiles, outline: StalinOutline) -> None:
        self.atomic = {row.terrain: row for row in files.rows("atomic.csv", Blast)}

        super().__init__(title, files, outline)

    def _flaws(self) -> Iterator[Flaw]:
        yield from super()._flaws()
        if set(self.outline.maps) != {cell.sheet for cell in self.board.cells.values()}:
            cause = "`maps` must list each sheet in play, and an area keeps only one"
            yield Flaw(cause, "scenario.toml", "area")
        for sheet, terms in self.outline.maps.items():
            if terms.book not in BOOKS:
                cause = f"maps.{sheet}.book must be {' or '.join(BOOKS)}"
                yield Flaw(cause, "scenario.toml", f"maps.{sheet}.book")
        for terrain in sorted({"clear", "rough"} - set(self.terrain)):
            yield Flaw(f"{terrain} is missing", "terrain.csv", terrain)
        for terrain in sorted(set(self.terrain) - set(self.atomic)):
            yield Flaw(f"{terrain} is missing", "atomic.csv", terrain, value=terrain)
        for counter in self.counters.values():
            handle, arrival = counter.handle, counter.arrival
            drawn = arrival == "mix" and "paradrop" not in counter.traits
            if arrival != "start" and (counter.hex or drawn):
                yield from adrift(handle, counter.hex, self.overland)
            if "untried" in counter.traits and counter.two_step:
                yield unit_flaw(handle, "traits", "is untried, so has only one step")
            if arrival not in _EITHER and (arrival in _EASTERN) != (counter.side == "east"):
                yield unit_flaw(handle, "arrival", "has an arrival that is the other side's alone")

    @cached_property
    def books(self) -> list[Book]:
        return [BOOKS[m.book](self, sheet, m.points) for sheet, m in self.outline.maps.items()]

    @cached_property
    def book_of(self) -> Mapping[str, Book]:
        return {book.sheet: book for book in self.books}

    @cached_property
    def neutrals(self) -> frozenset[str]:
        return frozenset(code for book in self.books for code in book.neutrals)

    @per_scenario(8)
    def neutral_hexes(self, *invaded: str) -> frozenset[Hex]:
        return self.in_countries(self.overland, *self.neutrals.difference(invaded))

    @cached_property
    def polders(self) -> frozenset[Hex]:
        return frozenset(at for at, cell in self.board.cells.items() if cell.terrain == "polder")

    def ground(self, at: Hex, nuked: bool, flooded: bool) -> Terrain:
        name = self.board.cells[at].terrain
        if nuked and name == "city":
            return self._ruins
        return self._flood if flooded and name == "polder" else self.terrain[name]

    @cached_property
    def _ruins(self) -> Terrain:
        """13.7, 13.8: rough, and a point more to enter."""
        rough = self.terrain["rough"]
        costs = {"cost": rough.cost + 1, "mountain_cost": rough.mountain_cost + 1}
        return rough.model_copy(update=costs)

    @cached_property
    def _flood(self) -> Terrain:
        """Pincher 11.11."""
        costs = {"cost": FLOODED_COST, "mountain_cost": FLOODED_COST}
        return self.terrain["polder"].model_copy(update=costs)

    @cached_property
    def untried(self) -> Mapping[str, list[str]]:
        """Each untried unit's pool: the counters among whose strengths its own is dealt."""
        pools: dict[tuple[str, str], list[str]] = {}
        for counter in self.counters.values():
            if "untried" in counter.traits:
                pools.setdefault((counter.nation, counter.arrival), []).append(counter.handle)
        return {handle: pool for pool in pools.values() for handle in pool}

    @cached_property
    def averages(self) -> Mapping[str, Factors]:
        """Never 0, since an untried unit may always try to attack."""
        return {
            handle: Factors(
                max(round(fmean(self.counters[h].attack for h in pool)), 1),
                max(round(fmean(self.counters[h].defence for h in pool)), 1),
                self.counters[handle].movement,
            )
            for handle, pool in self.untried.items()
        }
