"""Pincher 11.11: flooding the polders."""

from dataclasses import dataclass

from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import Side

from ..air import AirliftCall
from ..combat.advance import Advance
from ..combat.losses import Loss
from ..combat.retreat import Retreat
from .bloodbath import Escalation
from .game import Order, Phrase, StalinGame, Verb

RULE = "11.11"


def cannot_flood(game: StalinGame, side: Side) -> Illegal | None:
    polders = game.scenario.polders
    if not polders:
        return Illegal("This map has no polders", RULE)
    if game.state.flooded:
        return Illegal("The polders are already flooded", RULE)
    if not game.state.turn:
        return Illegal("The war has not begun", RULE)
    if side == "east" and game.sky(min(polders)).air_superiority != side:
        return Illegal("The Soviets need air superiority to blow the dikes", RULE)
    return None


@dataclass
class Flood(Order):
    kind = "flood"
    anytime = True
    side: Side

    def apply(self, game: StalinGame) -> None:
        refuse(cannot_flood(game, self.side))
        if isinstance(game.question, Advance | AirliftCall | Escalation | Loss | Retreat):
            raise Illegal("The dikes can be blown only between battles", RULE)
        self.blow(game)

    def blow(self, game: StalinGame) -> None:
        game.state.flooded = True
        game.report("flood", RULE, self.side)


def _parse(phrase: Phrase) -> Order:
    phrase.skip("the", "dikes", "dykes", "polders", "polder")
    phrase.nothing_more()
    return Flood(phrase.side)


FLOOD = Verb(("flood", "blow"), "flood", "Blow the dikes: polder costs 3 MP for good", _parse)
