"""Section 6 and Sandown 14.7: each map's own contest for the air."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.steps import Prompt

from ...state import FurtherSky
from ..air import Air, PlaceAir
from . import neutrals
from .books.book import Book
from .game import Order, StalinGame, Step


class AirContest(Step):
    """Sandown 14.7."""

    name = "air-contest"

    def unforeseeable(self, game: StalinGame) -> bool:
        return True

    def run(self, game: StalinGame) -> None:
        for book in game.scenario.books[1:]:
            game.state.skies.setdefault(book.sheet, FurtherSky())
        for sheet in game.state.decided:
            sky = game.sky_over(game.scenario.book_of[sheet])
            sky.air_superiority, sky.airlifts_left = None, 0
        placings = [_contest(game, book) for book in game.open_books()]
        # The west is still at the table, so placing first spares a hand-off.
        game.push(*sorted(placings, key=lambda placing: placing.side != "west"))


def _contest(game: StalinGame, book: Book) -> "MapAir":
    sky, totals = game.sky_over(book), dict.fromkeys(SIDES, 0)
    while totals["east"] == totals["west"]:
        for each in SIDES:
            held = 1 if each == sky.air_superiority else 0  # Stalin 6.1
            totals[each] = sum(game.roll() + held for _ in range(book.air_dice(game, each)))
        if game.state.turn == 1:  # Stalin 5.5
            totals["east"] += book.opening_air
    side: Side = max(SIDES, key=totals.__getitem__)
    lead = abs(totals["east"] - totals["west"])
    markers = min(lead, book.most_markers or lead)
    sky.air_superiority, sky.airlifts_left = side, book.airlifts[side]
    game.report("superiority.map", "6.1", side, count=markers, totals=totals, sheet=book.sheet)
    return MapAir(side=side, markers=markers, sheet=book.sheet)


class MapAir(PlaceAir[StalinGame]):
    name = "place-map-air"
    sheet: str

    def covers(self, game: StalinGame, at: Hex) -> bool:
        return game.board.cells[at].sheet == self.sheet

    def suits(self, game: StalinGame, at: Hex) -> bool:
        provokes = self.side == "east" and not game.neutral_hexes.isdisjoint(
            game.scenario.within(at, 1)
        )
        return self.covers(game, at) and not provokes

    def accepts(self, game: StalinGame, order: Order) -> bool:
        """Markers for the other map pass on to its own question, if that is this side's too."""
        follows = any(
            isinstance(s, MapAir) and s.side == self.side for s in game.state.steps[-2:-1]
        )
        return isinstance(order, Air) and (self.covers(game, order.hexes[0]) or not follows)

    def placed(self, game: StalinGame, hexes: Sequence[Hex]) -> None:
        if self.side == "east":
            neutrals.violate(game, [n for at in hexes for n in game.scenario.within(at, 1)], "6.4")

    def prompt(self, game: StalinGame) -> Prompt:
        prompt = super().prompt(game)
        if len(game.scenario.books) == 1:
            return prompt
        return prompt._replace(text=f"{game.scenario.book_of[self.sheet].name}. {prompt.text}")
