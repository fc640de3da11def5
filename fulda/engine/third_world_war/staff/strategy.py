"""What the look-ahead needs to know of this system."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from types import MappingProxyType

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES
from fulda.engine.core.steps import Question
from fulda.engine.core.title import Advice
from fulda.engine.staff import strategy

from ..game import Game
from ..rules import isolation, victory
from ..rules.combat.declaring import CombatPhase
from ..rules.movement.phase import MovementPhase
from . import approaches
from .approaches import Approach
from .chief import Staff
from .stakes import strength

_LEAST_SPAN = 6
_MOVING, _FIGHTING, _JUDGING, _ROUTINE = 0.6, 0.2, 0.05, 0.03
"""Milliseconds for each unit on the map."""
_SHARES = {0: 0.75, 1: 0.3}
"""Of the budget, by the turns left after this one: late choices are the ones that trials settle."""
_EARLY_SHARE = 0.15
_FULL_FRONT = 70
"""The units on the map up to which those shares hold. A bigger war needs more to try as much."""


def _units(game: Game) -> int:
    return sum(len(game.belligerents(side)) for side in SIDES)


class Strategy(strategy.Strategy[Game, Approach]):
    prior = MappingProxyType({"points": 1.0, "late points": 3.0, "strength": 1.0, "cut off": 0.2})
    fit = files(__package__) / "worth.json"

    def approaches(self, game: Game, question: Question) -> Sequence[Approach]:
        searched = isinstance(question, MovementPhase) and game.at_war and not game.reacting
        return approaches.MOVEMENT if searched else [approaches.USUAL]

    def answer(self, game: Game, objective: Sequence[Hex], approach: Approach) -> Advice:
        assert game.question
        return Staff(game, objective, approach).answer(game.question)

    def features(self, game: Game) -> Mapping[str, float]:
        """Points are counted from the least that is no NATO win, in spans of the victory track."""
        marks = [(n, level.winner) for n, level in victory.thresholds(game) if n is not None]
        par = next((n for n, winner in marks if winner != "west"), 0)
        span = max(marks[-1][0] - marks[0][0], _LEAST_SPAN) if marks else _LEAST_SPAN
        points = (victory.gain(game) - par) / span
        elapsed = max(game.war_turn, 0) / game.scenario.outline.turns
        signed = {
            handle: strength(game, handle) * (1 if side == "east" else -1)
            for side in SIDES
            for handle in game.belligerents(side)
        }
        # A tenth of all the strength on the map, and it matters less as time runs out.
        scale = min(game.last_turn - game.state.turn, 2) * 5 / (sum(map(abs, signed.values())) or 1)
        return {
            "points": points,
            "late points": points * elapsed**2,
            "strength": scale * sum(signed.values()),
            "cut off": -scale * sum(n for h, n in signed.items() if isolation.isolated(game, h)),
        }

    def cost(self, game: Game, question: Question | None) -> float:
        match question:
            case MovementPhase():
                each = _MOVING
            case CombatPhase():
                each = _FIGHTING
            case _:
                each = _ROUTINE if question else _JUDGING
        return 1 + each * _units(game)

    def share(self, game: Game, question: Question) -> float:
        share = _SHARES.get(game.last_turn - game.state.turn, _EARLY_SHARE)
        return min(share * max(_units(game) / _FULL_FRONT, 1.0), _SHARES[0])
