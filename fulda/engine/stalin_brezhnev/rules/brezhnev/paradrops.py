"""11.4 and 11.10: entering play by parachute."""

from collections.abc import Sequence
from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.orders import Forecast
from fulda.engine.core.sides import Side
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.text import listed
from fulda.engine.core.view import Mark

from ..air import no_airlift
from ..paradrops import PICK, Airborne, land, read_drop
from ..placement import Placement
from .game import BrezhnevGame, Order, Phrase, Question, Verb


def _rule(question: Question) -> str:
    return "11.4" if question.side == "east" else "11.10"


def grounded(game: BrezhnevGame, question: Question, handles: Sequence[str]) -> Illegal | None:
    """Why these units cannot drop anywhere now, if they cannot."""
    rule, arriving = _rule(question), isinstance(question, Placement)
    if question.side == "east":
        army = [] if arriving else game.pool("airborne")
        if not army:
            return Illegal("The Guards Airborne Army drops once, in a movement phase", rule)
        if set(handles) != set(army):
            return Illegal(f"Only {listed(army)} drop, and all together", rule)
    else:
        offered = question.units if isinstance(question, Placement) else []
        if not handles or not all(h in offered and game.has(h, "paradrop") for h in handles):
            return Illegal("Only an airborne division that is arriving now can drop", rule)
    if game.state.air_superiority != question.side:
        return Illegal("A drop needs air superiority", rule)
    if question.side == "east" and no_airlift(game, "east"):
        return Illegal("The drop needs this turn's aerial supply, which is used up", rule)
    return None


def no_drop(
    game: BrezhnevGame, question: Question, handles: Sequence[str], at: Hex
) -> Illegal | None:
    """Enemy zones are no bar: 9.8, 12.20."""
    fellows = question.dropped if isinstance(question, Placement) else []
    if game.terrain(at).terrain not in ("clear", "city"):
        return Illegal(f"{at} is neither clear nor a city", _rule(question))
    if any(handle not in fellows for handle in game.stack(at)):
        return Illegal(f"{game.board.describe(at)} is occupied", _rule(question))
    return grounded(game, question, handles) or game.closed(handles, at)


def zones(game: BrezhnevGame, question: Question, handles: Sequence[str]) -> Offers:
    """Cities and towns to drop on, enemy cities first. Typed orders can name any hex."""
    hexes = [at for at in game.board.settlement if not no_drop(game, question, handles, at)]
    hexes.sort(
        key=lambda at: (
            game.control(at) == question.side,
            not game.is_city(at),
            game.board.describe(at),
        )
    )
    offers = [Offer(game.board.describe(at), f"drop {' '.join(handles)} on {at}") for at in hexes]
    return Offers(f"Drop {listed(list(handles))} where?", offers, next(iter(hexes), None))


def army_offer(game: BrezhnevGame, side: Side) -> list[Offer]:
    question = game.question
    if side != "east" or not question or grounded(game, question, game.pool("airborne")):
        return []
    return [Offer("Drop the Guards Airborne Army", pick=PICK)]


def army_zones(game: BrezhnevGame, side: Side) -> Offers | None:
    question = game.question
    return (
        zones(game, question, game.pool("airborne"))
        if question and army_offer(game, side)
        else None
    )


@dataclass
class Drop(Order):
    kind = "drop"
    units: list[str]
    goal: tuple[Hex, ...]

    def __str__(self) -> str:
        return f"drop {' '.join(self.units)} on {self.goal[0]}"

    def _mark(self, game: BrezhnevGame) -> Mark:
        question = game.question
        assert question
        refuse(grounded(game, question, self.units))
        at = next(
            (a for a in self.goal if not no_drop(game, question, self.units, a)), self.goal[0]
        )
        refuse(no_drop(game, question, self.units, at))
        return Mark(kind="drop", side=question.side, path=[at])

    def forecast(self, game: BrezhnevGame) -> Forecast:
        mark = self._mark(game)
        return Forecast(game.board.locate(mark.path[0]), [mark])

    def apply(self, game: BrezhnevGame) -> None:
        mark, question = self._mark(game), game.question
        self.goal = (at := mark.path[0],)
        if isinstance(question, Airborne):
            question.drop(game, self.units, at)
        else:
            game.state.airlifts_left -= 1
            land(game, self.units, mark, "11.4")


def _parse(phrase: Phrase) -> Order:
    game = phrase.game

    question = game.question
    offered = question.units if isinstance(question, Placement) else []
    able = (
        game.pool("airborne")
        if phrase.side == "east"
        else [h for h in offered if game.has(h, "paradrop")]
    )
    return Drop(*read_drop(phrase, able))


DROP = Verb(
    ("drop", "paradrop", "airdrop"),
    "drop UNITS on PLACE",
    "Bring on paratroops by air; the units may be left out",
    _parse,
)
