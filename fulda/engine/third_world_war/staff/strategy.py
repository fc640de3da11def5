"""What the look-ahead needs to know of this system."""

import random
from collections.abc import Hashable, Mapping, Sequence
from importlib.resources import files

from fulda.engine.core.board import Hex
from fulda.engine.core.events import Event
from fulda.engine.core.sides import SIDES
from fulda.engine.core.steps import Question
from fulda.engine.core.title import Advice
from fulda.engine.staff import strategy
from fulda.engine.staff.lookahead import STAGES

from ..game import Game
from ..rules.combat.declaring import CombatPhase
from ..rules.movement.phase import MovementPhase
from . import approaches, features
from .approaches import Approach
from .chief import Staff

_MOVING, _FIGHTING, _JUDGING, _ROUTINE = 1.0, 0.35, 0.15, 0.14
"""Milliseconds for each unit on the map."""
_ONE_FRONT = 170
"""With more units than this, each costs more, since it has more places to go."""
_USUAL_PLANS, _ECHELON_PLANS = 16, 4
"""In plans, what `normal` spends on a phase before the last turn, and on an unengaged one."""
_LAST_TURN = 3
"""What multiplies that when the trials can reach the end of the game."""
_TWO_TRIALS = 3
"""In plans, the cost of the least that compares anything."""
_ENDGAME = ("east-second", "east-closing", "west", "final")
"""The parts of the sequence, from the Pact's second impulse on."""


def _units(game: Game) -> int:
    return sum(len(game.belligerents(side)) for side in SIDES)


class Strategy(strategy.Strategy[Game, Approach]):
    prior = features.PRIOR
    fit = files(__package__) / "worth.json"
    planning, choices = 5.0, 3

    def approaches(self, game: Game, question: Question) -> Sequence[Approach]:
        searched = isinstance(question, MovementPhase) and game.at_war and not game.reacting
        if searched:
            return approaches.for_movement(game, question.side)
        return [self.usual(game, question)]

    def usual(self, game: Game, question: Question) -> Approach:
        return approaches.USUAL[question.side]

    def variant(self, game: Game, approach: Approach, chance: random.Random) -> Approach:
        return approaches.varied(approach, chance)

    def answer(self, game: Game, objective: Sequence[Hex], approach: Approach) -> Advice:
        assert game.question
        return Staff(game, objective, approach).answer(game.question)

    def features(self, game: Game) -> Mapping[str, float]:
        return features.Reckoning(game).features()

    def occasion(self, game: Game) -> Hashable:
        state = game.state
        following = state.steps[-1].name if state.steps else ""
        return state.turn, state.stage, state.battle and state.battle.target, following

    def luck(self, before: Game, event: Event) -> float:
        return features.Reckoning(before).luck(event, self.weights(before)) if event.battle else 0.0

    def cost(self, game: Game, question: Question | None) -> float:
        match question:
            case MovementPhase():
                each = _MOVING
            case CombatPhase():
                each = _FIGHTING
            case _:
                each = _ROUTINE if question else _JUDGING
        units = _units(game)
        return 1 + each * units * max(units / _ONE_FRONT, 1.0)

    def least_budget(self, game: Game, question: Question) -> float:
        return _TWO_TRIALS * self.cost(game, question)

    def spell(self, game: Game) -> Hashable:
        """The Pact's last impulse is judged by what is left of it after NATO's answer."""
        if game.state.turn == game.last_turn and game.stage.part.startswith(_ENDGAME):
            return "the end"
        return super().spell(game)

    def share(self, game: Game, question: Question) -> float:
        plans = _ECHELON_PLANS if "unengaged" in game.stage.flags else _USUAL_PLANS
        if game.state.turn == game.last_turn:
            plans *= _LAST_TURN
        return min(plans * self.cost(game, question) / STAGES["normal"][0].budget, 1.0)
