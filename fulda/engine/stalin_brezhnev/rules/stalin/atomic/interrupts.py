"""13.4 and Pincher 11.11: the waiting side's chance to react, between whole moves and battles."""

from collections.abc import Sequence

from pydantic import Field

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.standing import ASK
from fulda.engine.core.steps import Offer, Offers, Prompt
from fulda.engine.wargame.questions.orders import bare

from .. import dikes
from ..game import Order, Question, StalinGame, Step, Verb
from . import bombs, strike_offers
from .triggers import DIKES, Triggers


def lull(game: StalinGame, actor: Side, cause: str, at: Hex = "", *others: Hex) -> list[Step]:
    """A rehearsal knows nothing of the enemy's orders, only whether it could react."""
    side = enemy_of(actor)
    if not game.rehearsing:
        return [Lull(side=side, cause=cause, at=at, others=list(others))]
    if not (bombs.cannot_strike(game, side) and dikes.cannot_flood(game, side)):
        game.reveals += 1
    return []


class Lull(Step):
    name = "lull"
    side: Side
    """The side that may react."""
    cause: str
    at: Hex = ""
    others: list[Hex] = Field(default_factory=list)
    """Where the other parts of a split stack stopped."""

    def run(self, game: StalinGame) -> None:
        state, side = game.state, self.side
        fallen, state.fallen = state.fallen, []
        if self.cause in ("move", "attack"):
            state.interrupting = False
        if self.cause.endswith("opens"):
            state.waived = False
        can_strike, can_flood = (
            not bombs.cannot_strike(game, side),
            not dikes.cannot_flood(game, side),
        )
        # Undo must not tell whether a trigger is set, so the mere chance is a reveal.
        if can_strike or can_flood:
            game.reveals += 1
        triggers = Triggers(game, side)
        flood = triggers.dikes() if can_flood else ""
        if flood and flood != ASK:
            self._announce(game, DIKES.name, dikes.RULE, "blown the dikes")
            dikes.Flood(side).blow(game)
        hexes = [self.at, *self.others]
        reaction = triggers.strike(self.cause, hexes, fallen) if can_strike else None
        if reaction and reaction.target:
            self._announce(game, reaction.topic, "13.4", f"struck {reaction.target}")
            game.push(bombs.Detonation(side=side, target=reaction.target))
        elif (reaction or flood == ASK) and not state.waived:
            game.push(Window(side=side, at=self.at))

    def _announce(self, game: StalinGame, topic: str, rule: str, deed: str) -> None:
        whose = game.side_name(self.side)
        game.report("standing", rule, self.side, topic=topic)
        game.interrupted = f"The {whose} side has {deed}, so look again before you go on."


class Window(Question):
    """The live alternative to triggers."""

    name = "interrupt"
    at: Hex = ""

    takes = frozenset({"strike", "stay", "waive"})
    cites = "13.4"

    def prompt(self, game: StalinGame) -> Prompt:
        bars = {"`strike HEX`": bombs.cannot_strike, "`flood`": dikes.cannot_flood}
        ways = " or ".join(way for way, bar in bars.items() if not bar(game, self.side))
        means = f" with {ways}" if ways else ""
        text = "".join(
            f"The Soviets declare a strike on {game.board.locate(step.target)}; yours would fall "
            "first. "
            for step in game.state.steps[-2:-1]
            if isinstance(step, bombs.Detonation)
        ) + (
            f"You may interrupt now{means}. `pass` lets the "
            "enemy go on, and `waive` does so for the rest of the phase."
        )
        return Prompt(text, "pass", self.at or None)

    def offers(self, game: StalinGame, picks: Sequence[str]) -> Offers:
        if picks and (more := strike_offers.following(game, self.side, picks)):
            return more
        offers = [Offer("Let it pass", "pass"), Offer("Pass for this phase", "waive")]
        return self.menu(game, offers + strike_offers.opening(game, self.side))


class Waive(Order):
    kind = "waive"

    def apply(self, game: StalinGame) -> None:
        game.state.waived = True
        game.answered()


WAIVE = Verb(
    ("waive",), "waive", "Decline to interrupt for the rest of the enemy's phase", bare(Waive)
)
