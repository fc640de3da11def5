"""11.19: western sea moves."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.orders import Forecast
from fulda.engine.core.view import Mark

from ...state import ENDED
from ..movement.moves import can_move, cannot_move, end_move
from ..placement import commit
from .books.book import held
from .game import Order, Phrase, StalinGame, Verb

RULE = "11.19"


def cannot_sail(game: StalinGame, handle: str) -> Illegal | None:
    at = game.at(handle)
    book = game.book(at)
    if game.side_of(handle) != "west":
        return Illegal("Only western units move by sea", RULE)
    if at not in book.ports(game):
        return Illegal(f"{handle} is not in a working port", RULE)
    if book.sheet in game.state.convoys:
        return Illegal("One stack a turn may sail, and one has", RULE)
    if handle in game.state.fought:
        return Illegal(f"{handle} has attacked in this turn", RULE)
    return cannot_move(game, handle)


def harbours(game: StalinGame, handles: Sequence[str]) -> list[Hex]:
    start = game.at(handles[0])
    ports = held(game, "west", game.book(start).ports(game)) - {start}
    return [at for at in sorted(ports) if not game.closed(handles, at)]


def convoys(game: StalinGame) -> dict[Hex, list[str]]:
    """The units that could sail from each port."""
    found = {
        at: [h for h in stack if game.commands(h) and not cannot_sail(game, h)]
        for at, stack in sorted(game.stacks["west"].items())
    }
    return {at: handles for at, handles in found.items() if handles}


@dataclass
class Sail(Order):
    kind = "sail"
    units: list[str]
    port: Hex

    def __str__(self) -> str:
        return f"sail {' '.join(self.units)} to {self.port}"

    def _mark(self, game: StalinGame) -> Mark:
        refuse(*(cannot_sail(game, handle) for handle in self.units))
        start = game.at(self.units[0])
        if any(game.at(handle) != start for handle in self.units):
            raise Illegal("Units that sail must start in one port", RULE)
        refuse(game.closed(self.units, self.port))
        if self.port not in harbours(game, self.units):
            raise Illegal(f"{self.port} is not another working port of yours on this map", RULE)
        return Mark(kind="flight", side="west", path=[start, self.port])

    def forecast(self, game: StalinGame) -> Forecast:
        return Forecast(f"{game.board.describe(self.port)}, by sea", [self._mark(game)])

    def apply(self, game: StalinGame) -> None:
        mark, state = self._mark(game), game.state
        game.cut_in(*end_move(game, "west"))
        for handle in self.units:
            game.change(handle, march=ENDED)
        state.sailed += self.units
        state.convoys.append(game.book(self.port).sheet)
        state.marching = None
        game.report("move.sea", RULE, "west", units=self.units, mark=mark)
        commit(game, "west", mark.path)
        game.enter(self.units, [self.port])
        game.push(*game.after_action("west", "move", self.port))


def _parse(phrase: Phrase) -> Order:
    game = phrase.game
    port = phrase.clause("to", "into")
    units, hexes = phrase.units_and_spot(lambda handle: can_move(game, handle), port)
    return Sail(units, hexes[0])


SAIL = Verb(("sail", "ship"), "sail UNITS to PORT", "Move one western stack a turn by sea", _parse)
