"""What the look-ahead needs to know of this system."""

from collections.abc import Hashable, Mapping, Sequence
from importlib.resources import files
from types import MappingProxyType

from fulda.engine.core.board import Hex
from fulda.engine.core.events import Event
from fulda.engine.core.sides import Side
from fulda.engine.core.steps import Question
from fulda.engine.core.title import Advice
from fulda.engine.staff import strategy

from ..game import Game
from ..rules.command.phase import Command
from . import approaches, fortunes, landings, luck
from .approaches import Approach
from .chief import Staff
from .situation import Situation

_A_PAIR, _A_FRONT, _ACTIVATING, _MOVING, _ROUTINE = 0.8, 200, 1.6, 2.4, 0.25
"""Milliseconds. A sheet of activations grows with the square of a side's units, until it fills a
front. The rest are for each unit."""
_OPENING, _EARLY = 0.3, 0.5
"""A phase is searched with the whole budget until the first part of the side's units is Spent,
and with half of it until the second. Some are Spent in the enemy's phase."""
_FEW_HQS = 6
"""With more, the opening takes several sheets, which share the budget."""
_SHEETS, _TELLING = 3, 7
"""A trial costs about this many first sheets, and it takes this many to tell plan from luck."""


def _spent(game: Game, side: Side) -> float:
    troops = game.troops(side)
    return sum(game.units[handle].spent for handle in troops) / (len(troops) or 1)


class Strategy(strategy.Strategy[Game, Approach]):
    prior = MappingProxyType({"points": 1.2, "prospects": 1.2, "late points": 2.0, "strength": 0.2})
    fit = files(__package__) / "worth.json"

    def approaches(self, game: Game, question: Question) -> Sequence[Approach]:
        # On the last turn every objective in reach is attacked, whatever the plan.
        last = game.state.turn == game.scenario.outline.turns
        if last or not isinstance(question, Command) or _spent(game, question.side) > _EARLY:
            return [approaches.USUAL]
        flying = landings.airlift(Situation(game, question.side, (), approaches.USUAL))
        return [approaches.USUAL] if flying else approaches.PLANS[question.side]

    def answer(self, game: Game, objective: Sequence[Hex], approach: Approach) -> Advice:
        assert game.question
        return Staff(game, objective, approach).answer(game.question)

    def features(self, game: Game) -> Mapping[str, float]:
        return fortunes.features(game)

    def spell(self, game: Game) -> Hashable:
        """The phases between NATO's activations and the Pact's belong with the Pact's."""
        return fortunes.moves_left(game), game.state.phasing == "west"

    def occasion(self, game: Game) -> Hashable:
        """A combat's support and dice, or a chit, each apart from the rest."""
        state = game.state
        if fight := state.fight:
            return state.turn, fight.attack.target, bool(fight.sizes[0])
        return state.turn, state.phase, state.attacks[-1].target if state.attacks else None

    def sheet_luck(self, before: Game, events: Sequence[Event]) -> float:
        return luck.points(before, events) * fortunes.a_point(before, self.weights(before))

    def cost(self, game: Game, question: Question | None) -> float:
        units = len(game.troops(question.side if question else "west"))
        if isinstance(question, Command):
            return 1 + min(_A_PAIR * units**2, _A_FRONT + _ACTIVATING * units)
        return 1 + units * (_MOVING if question and game.state.activation else _ROUTINE)

    def share(self, game: Game, question: Question) -> float:
        opening = 1 if _spent(game, question.side) <= _OPENING else 0.5
        return opening * min(1.0, _FEW_HQS / max(1, len(game.hqs(question.side))))

    def least_budget(self, game: Game, question: Question) -> float:
        return _TELLING * _SHEETS * self.cost(game, question)
