"""11.4 and 11.10: entering play by parachute."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.text import listed
from fulda.engine.core.view import Mark

from ..air import no_airlift
from ..paradrops import PICK, Paradrop, land, read_drop, zone_offers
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
    hexes = [at for at in game.board.settlement if not no_drop(game, question, handles, at)]
    return zone_offers(game, question.side, handles, sorted(hexes, key=game.board.describe))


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


class Drop(Paradrop[BrezhnevGame]):
    def objection(self, game: BrezhnevGame, question: Question, at: Hex) -> Illegal | None:
        return grounded(game, question, self.units) or no_drop(game, question, self.units, at)

    def in_movement(self, game: BrezhnevGame, mark: Mark) -> None:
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
