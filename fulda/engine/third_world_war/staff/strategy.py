"""What the look-ahead needs to know of this system."""

from collections.abc import Hashable, Mapping, Sequence
from importlib.resources import files

from fulda.engine.core.board import Hex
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

_MOVING, _FIGHTING, _JUDGING, _ROUTINE = 0.85, 0.27, 0.05, 0.14
"""Milliseconds for each unit on the map."""
_ONE_FRONT = 150
"""With more units than this, each costs more, since it has more places to go."""
_MOST_SHARE = 0.9
_LATE_TURNS = 2
"""The turns that get that much: their choices are the ones that a few trials can settle."""
_THREE_PLANS = 9.1 / STAGES["normal"][0].budget
"""The share, for each millisecond of one plan, that lets `suggest` offer three."""
_FAIR_TRIAL = 12
"""In plans, the cost of the fewest trials that tell more than luck."""
_ENDGAME = ("east-second", "east-closing", "west", "final")
"""The parts of the sequence, from the Pact's second impulse on."""


def _units(game: Game) -> int:
    return sum(len(game.belligerents(side)) for side in SIDES)


class Strategy(strategy.Strategy[Game, Approach]):
    prior = features.PRIOR
    fit = files(__package__) / "worth.json"

    def approaches(self, game: Game, question: Question) -> Sequence[Approach]:
        searched = isinstance(question, MovementPhase) and game.at_war and not game.reacting
        return approaches.MOVEMENT[question.side] if searched else [approaches.USUAL[question.side]]

    def answer(self, game: Game, objective: Sequence[Hex], approach: Approach) -> Advice:
        assert game.question
        return Staff(game, objective, approach).answer(game.question)

    def features(self, game: Game) -> Mapping[str, float]:
        return features.of(game)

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
        return _FAIR_TRIAL * self.cost(game, question)

    def spell(self, game: Game) -> Hashable:
        """The Pact's last impulse is judged by what is left of it after NATO's answer."""
        if game.state.turn == game.last_turn and game.stage.part.startswith(_ENDGAME):
            return "the end"
        return super().spell(game)

    def share(self, game: Game, question: Question) -> float:
        if game.last_turn - game.state.turn < _LATE_TURNS and "unengaged" not in game.stage.flags:
            return _MOST_SHARE
        return min(_THREE_PLANS * self.cost(game, question), _MOST_SHARE)
