"""The order for an atomic strike."""

from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.orders import Forecast
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Mark

from ...movement.moves import end_move
from ..game import Order, Phrase, StalinGame, Verb
from . import bombs
from .interrupts import Window, lull
from .triggers import PRECEDENCE, Triggers


@dataclass
class Strike(Order):
    """Any hex may be its target: 13.3."""

    kind = "strike"
    side: Side
    target: Hex
    confirmed: bool

    def __str__(self) -> str:
        return f"strike {self.target}" + (" confirm" if self.confirmed else "")

    def forecast(self, game: StalinGame) -> Forecast:
        mark = Mark(kind="strike", side=self.side, path=[self.target], label="atomic")
        return Forecast(bombs.consequences(game, self.side, self.target), [mark])

    def apply(self, game: StalinGame) -> None:
        side, at = self.side, self.target
        refuse(bombs.cannot_strike(game, side))
        if not game.in_play(at):
            raise Illegal("Play has stopped on that map", "4.9")
        if not self.confirmed:
            hint = f"`strike {at} confirm` goes ahead."
            raise Illegal(bombs.consequences(game, side, at), "13.9", hint)
        game.cut_in(*end_move(game, side))
        detonation = bombs.Detonation(side=side, target=at)
        game.state.marching = None  # 13.4: the move in hand is complete.
        if isinstance(game.question, Window):
            game.answered()
            game.push(detonation)
            return
        # 13.4: the west says which of two strikes declared together falls first.
        ahead = side == "east" and Triggers(game, "west").order(PRECEDENCE).option != "soviet"
        before = lull(game, side, "declaration", at) if ahead else []
        game.push(*before, detonation, *lull(game, side, "strike", at))


def _parse(phrase: Phrase) -> Order:
    confirmed = phrase.flag("confirm", "confirmed")
    phrase.flag("on")
    if len(hexes := phrase.spot()) > 1:
        raise phrase.malformed("Name one hex")
    return Strike(phrase.side, hexes[0], confirmed)


STRIKE = Verb(
    ("strike", "nuke", "bomb"),
    "strike HEX confirm",
    "Drop an atomic bomb; without `confirm` it only tells you the cost",
    _parse,
)
