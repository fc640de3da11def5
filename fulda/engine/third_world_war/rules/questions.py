"""What the system's questions have in common."""

from typing import ClassVar

from fulda.engine.core import steps
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import SIDES
from fulda.engine.core.text import listed
from fulda.engine.wargame.questions.base import Decision

from ..game import Game, Order, Phrase

ORDER_OF_PLAY = (
    "commit",
    "invade",
    "send",
    "reveal",
    "ground",
    "restrain",
    "superiority",
    "deep-strike",
    "unsupply",
    "resupply",
    "strike",
    "intercept",
    "mountain",
    "place",
    "move",
    "attack",
    "resolve",
    "transfer",
)
"""The kinds of order, as a game turn comes to them."""


def after(kind: str) -> frozenset[str]:
    return frozenset(ORDER_OF_PLAY[ORDER_OF_PLAY.index(kind) + 1 :])


class Opportunity(steps.Question[Game]):
    """A question that takes any number of orders, and that a sheet may pass without a word."""

    begun: bool = False
    """An order has been given here, so the standing order adds nothing."""

    optional = True
    precedes: ClassVar[frozenset[str]] = frozenset()

    def empty(self, game: Game) -> bool:
        """Whether there is nothing to decide."""
        return False

    def forced(self, game: Game) -> list[str] | None:
        return [] if not self.begun and self.empty(game) else None

    def leads_to(self, game: Game, order: Order) -> bool:
        return order.kind in self.precedes

    def left_open(self, game: Game) -> str:
        lines = [f"`{line}`" for line in game.defaults(self)]
        return f"it will order {listed(lines, limit=4)}" if lines else ""


class Interruption(Decision[Game]):
    """A question that comes up inside a battle or a flight. A later order takes its default."""

    optional = True

    def leads_to(self, game: Game, order: Order) -> bool:
        return order.kind in {"advance", "stay", *after("resupply")}

    def concerns(self, game: Game) -> list[str]:
        return engaged(game)

    def minor(self, game: Game) -> bool:
        """While the combat phase is still open behind it, `done` is meant for that."""
        behind = (step for step in game.state.steps[:-1] if isinstance(step, steps.Question))
        return any("resolve" in question.takes for question in behind)

    def worth_a_pause(self, game: Game) -> bool:
        """A routine question is put only to a player who has asked for it."""
        return self.routine


def engaged(game: Game) -> list[str]:
    """Both sides' units in the battle being fought."""
    if not (battle := game.state.battle):
        return []
    return [*battle.units, *(h for s in SIDES for h in game.stacks[s].get(battle.target, ()))]


def senior_only(game: Game, does: str) -> None:
    if game.commanded is not None:
        raise Illegal(f"Only your side's senior commander {does}")


def read_count(clause: Phrase | None, example: str) -> int | None:
    if not clause:
        return None
    count = 0 if clause.flag("none") else clause.number()
    if count is None or clause.words:
        raise clause.malformed(f"Give a number after the word, like `{example}`")
    return count
