"""What changes in Stalin's World War III beyond the shared system."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pydantic import BaseModel, Field

from ...core.board import Hex
from ...core.sides import Side
from ..state import Sky, WarState
from ..theatre import Factors, Terrain
from ..war import War
from .book import Book
from .theatre import StalinTheatre


class FurtherSky(BaseModel):
    air_superiority: Side | None = None
    airlifts_left: int = 0


class StalinState(WarState):
    skies: dict[str, FurtherSky] = Field(default_factory=dict)
    """The air over each map but the first, which uses the shared fields."""
    navy: bool = False
    invaded: list[str] = Field(default_factory=list)
    """Neutral countries that have joined the war."""
    flooded: bool = False
    decided: list[str] = Field(default_factory=list)
    """Maps where the west has won, and play has stopped."""

    reserve: list[str] = Field(default_factory=list)
    """Soviet divisions held off the map at set-up."""
    swaps: int = 0
    mobilized: dict[str, int] = Field(default_factory=dict)
    """Second formations entered on each map."""
    dealt: dict[str, str] = Field(default_factory=dict)
    """For each untried unit that has fought, the counter whose strength it was dealt."""

    prestige: int = 0
    blasts: list[Hex] = Field(default_factory=list)
    bombs: dict[Side, int] = Field(default_factory=dict)
    """Atomic strikes in the whole game."""
    interrupting: bool = False
    """The west has struck since the last Soviet move or battle."""
    waived: bool = False
    """The waiting side has declined its live windows for the rest of this phase."""
    fallen: list[Hex] = Field(default_factory=list)
    """Cities taken in the action now being completed."""

    # The rest last for one game turn.
    strikes: dict[Side, int] = Field(default_factory=dict)
    disrupted: list[str] = Field(default_factory=list)
    tolls: dict[str, int] = Field(default_factory=dict)
    """What each unit paid to come onto the map, in half movement points."""
    drop_zones: list[Hex] = Field(default_factory=list)
    sailed: list[str] = Field(default_factory=list)
    convoys: list[str] = Field(default_factory=list)
    """Maps whose one sea move has been made."""
    fought: list[str] = Field(default_factory=list)


class StalinWar(War):
    """The game, as these titles' steps and orders see it."""

    scenario: StalinTheatre
    state: StalinState

    def __init__(self, scenario: StalinTheatre, state: StalinState) -> None:
        super().__init__(scenario, state)
        book = scenario.books[-1]
        self.cites = replace(self.cites, aerial_supply=book.aerial_rule, control=book.control_rule)

    def survey(self) -> None:
        self.neutrals = frozenset(self.scenario.neutrals.difference(self.state.invaded))
        self.neutral_hexes = self.scenario.countries(*self.neutrals)
        super().survey()

    def book(self, at: Hex) -> Book:
        """The rules of the map that the hex is on."""
        return self.scenario.book_of[self.board.cells[at].sheet]

    def open_books(self) -> list[Book]:
        return [book for book in self.scenario.books if book.sheet not in self.state.decided]

    def in_play(self, at: Hex) -> bool:
        return self.board.cells[at].sheet not in self.state.decided

    def country(self, at: Hex) -> str:
        return self.board.cells[at].country

    def sky(self, at: Hex) -> Sky:
        return self.sky_over(self.book(at))

    def sky_over(self, book: Book) -> Sky:
        if book is self.scenario.books[0]:
            return self.state
        return self.state.skies.get(book.sheet) or FurtherSky()

    def skies(self) -> Sequence[Sky]:
        return [self.sky_over(book) for book in self.scenario.books]

    def zone_of(self, handle: str, at: Hex) -> Sequence[Hex]:
        if handle in self.state.disrupted:  # 13.6
            return ()
        around, neutral = self.board.neighbours[at], self.neutral_hexes
        return (
            [n for n in around if (n in neutral) == (at in neutral)] if neutral else around
        )  # 8.2

    def is_city(self, at: Hex) -> bool:
        return at in self.scenario.cities and at not in self.state.blasts  # 13.7

    def terrain(self, at: Hex) -> Terrain:
        return self.scenario.ground(at, at in self.state.blasts, self.state.flooded)

    def untried(self, handle: str) -> bool:
        return handle in self.scenario.untried and handle not in self.state.dealt

    def factors(self, handle: str) -> Factors:
        """An untried unit counts as its pool's average: it has no strength until it fights."""
        if handle not in self.scenario.untried:
            return super().factors(handle)
        if row := self.state.dealt.get(handle):
            return (
                self.counters[row].factors(False)._replace(movement=self.counters[handle].movement)
            )
        return self.scenario.averages[handle]

    def shown(self, handle: str) -> str:
        if self.untried(handle):
            return f"?-?-{self.counters[handle].movement}"
        return super().shown(handle)

    def total_steps(self, handles: Iterable[str]) -> int:
        return sum(map(self.steps, handles))

    def forces_on(self, book: Book, side: Side) -> list[str]:
        return [h for at, stack in self.stacks[side].items() if at in book.land for h in stack]

    def reserves(self) -> list[str]:
        """10.2, 10.3: Soviet divisions that can still be brought on."""
        held = [
            h for h in self.state.reserve if not (self.units[h].hex or self.units[h].eliminated)
        ]
        return self.in_order({*held, *self.pool("airborne")})
