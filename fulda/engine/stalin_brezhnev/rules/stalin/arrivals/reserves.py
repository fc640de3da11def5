"""10.3: Soviet reserves march in from the map edge."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.orders import Forecast
from fulda.engine.core.text import listed
from fulda.engine.core.view import Mark

from ...movement.moves import Move, end_move, halt, turn_to
from ...movement.routes import points
from ...placement import commit
from .. import paces
from ..game import Order, Phrase, StalinGame, Verb
from .zoned import overcommitted

RULE = "10.3"


def too_late(game: StalinGame) -> Illegal | None:
    if any(game.units[h].march and h not in game.state.tolls for h in game.forces("east")):
        hint = "Put `enter` before the other moves."
        return Illegal("Reserves enter at the start of the movement phase", RULE, hint)
    return None


def no_entry(game: StalinGame, handles: Sequence[str], at: Hex) -> Illegal | None:
    if at not in game.book(at).soviet_sources or game.control(at) != "east" or not game.in_play(at):
        return Illegal(f"{at} is not a Soviet supply hex on the map edge that you control", RULE)
    cost = paces.toll(game, at)
    if cost > game.allowance(dict.fromkeys(handles, True)):
        return Illegal(f"Entering {at} costs {points(cost)} MP, more than they have", "11.3")
    return game.closed(handles, at) or overcommitted(game, handles, at)


def entries(game: StalinGame, handles: Sequence[str]) -> list[Hex]:
    edges = sorted(at for book in game.open_books() for at in book.soviet_sources)
    return [at for at in edges if not no_entry(game, handles, at)]


@dataclass
class Enter(Order):
    kind = "enter"
    units: list[str]
    edge: Hex
    goal: tuple[Hex, ...] = ()

    def __str__(self) -> str:
        return f"enter {' '.join(self.units)} at {self.edge}"

    def expand(self, game: StalinGame) -> Sequence[Order]:
        return [self, Move(self.units, self.goal)] if self.goal else [self]

    def _mark(self) -> Mark:
        return Mark(kind="arrival", side="east", path=[self.edge])

    def forecast(self, game: StalinGame) -> Forecast:
        return Forecast(game.board.locate(self.edge), [self._mark()])

    def apply(self, game: StalinGame) -> None:
        if strangers := [handle for handle in self.units if handle not in game.reserves()]:
            raise Illegal(f"The Soviet reserve does not hold {listed(strangers)}", RULE)
        refuse(too_late(game), no_entry(game, self.units, self.edge))
        game.cut_in(*end_move(game, "east"))
        game.state.tolls.update(dict.fromkeys(self.units, paces.toll(game, self.edge)))
        turn_to(game, self.edge)
        game.report("arrival.reserves", RULE, "east", units=self.units, mark=self._mark())
        commit(game, "east", [self.edge])
        game.enter(self.units, [self.edge])
        halt(game, self.units)


def _parse(phrase: Phrase) -> Order:
    game = phrase.game
    clauses = phrase.clauses(edge=("at", "via", "in", "by"), goal=("to",))
    edge, goal = clauses.get("edge"), clauses.get("goal")
    units, hexes = phrase.units_and_spot(game.reserves().__contains__, edge or goal)
    return Enter(units, hexes[0], goal.spot() if edge and goal else ())


ENTER = Verb(
    ("enter",),
    "enter UNITS at HEX to PLACE",
    "Bring Soviet reserves on at the map edge, before other moves; `to` is optional",
    _parse,
)
