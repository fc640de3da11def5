"""The position in Stalin's World War III."""

from collections.abc import Sequence
from dataclasses import replace

from fulda.engine.core import orders, steps
from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side

from ...game import Game
from ...setup.charts import Terrain
from ...setup.counters import Factors
from ...setup.stalin import StalinScenario
from ...state import FurtherSky, Sky, StalinState
from .books.book import Book


class StalinGame(Game):
    """What these titles' steps and orders read. `StalinRules` completes it."""

    scenario: StalinScenario
    state: StalinState

    def __init__(self, scenario: StalinScenario, state: StalinState) -> None:
        super().__init__(scenario, state)
        book = scenario.books[-1]
        self.cites = replace(self.cites, aerial_supply=book.aerial_rule, control=book.control_rule)

    @property
    def neutrals(self) -> frozenset[str]:
        return self.scenario.neutrals.difference(self.state.invaded)

    @property
    def neutral_hexes(self) -> frozenset[Hex]:
        return self.scenario.neutral_hexes(*self.state.invaded)

    def book(self, at: Hex) -> Book:
        """The rules of the map that the hex is on: Sandown 14.1, 14.9."""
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

    def zone_of(self, stack: Sequence[str], at: Hex) -> Sequence[Hex]:
        """8.9."""
        if all(handle in self.state.disrupted for handle in stack):  # 13.6
            return ()
        around, neutral = self.board.neighbours[at], self.neutral_hexes
        return (
            [n for n in around if (n in neutral) == (at in neutral)] if neutral else around
        )  # 8.2

    def is_city(self, at: Hex) -> bool:
        """Stalin 13.7."""
        return at in self.scenario.cities and at not in self.state.blasts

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

    def forces_on(self, book: Book, side: Side) -> list[str]:
        return [h for at, stack in self.stacks[side].items() if at in book.land for h in stack]

    def reserves(self) -> list[str]:
        """10.2, 10.3: Soviet divisions that can still be brought on.

        Pincher 3.7, 5.9; Sandown 3.6, 5.8.
        """
        held = [
            h for h in self.state.reserve if not (self.units[h].hex or self.units[h].eliminated)
        ]
        return self.in_order({*held, *self.pool("airborne")})

    def out_of_action(self, handle: str) -> Illegal | None:
        if handle in self.state.disrupted:
            return Illegal(f"{handle} is disrupted until the turn ends", "13.6")
        if not self.in_play(self.at(handle)):
            return Illegal("Play has stopped on that map", "4.9")
        return None


Step = steps.Step[StalinGame]
Question = steps.Question[StalinGame]
Order = orders.Order[StalinGame]
Phrase = orders.Phrase[StalinGame]
Verb = orders.Verb[StalinGame]
