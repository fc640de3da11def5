"""Who is winning, from what both sides can see."""

from collections.abc import Mapping
from math import tanh

from fulda.engine.core.board import Hex

from ..game import Game
from ..rules import victory_points
from ..rules.politics import victory
from ..rules.sequence import END_PHASE
from . import chances, weights
from .situation import Situation

_SPAN = 5
"""Victory points to a unit of a feature."""
_AT_HAND, _A_HEX_A_TURN, _A_MODIFIER = 1.7, 0.76, 0.19
"""In log odds of an objective's falling, estimated from self-play: when it is empty and beside the
Pact, for each hex a turn that the Pact has yet to come, and for each point of its defence."""


def moves_left(game: Game) -> int:
    """The Pact's Activation Phases, with one that is under way."""
    state = game.state
    over = state.phasing == "west" or state.phase == END_PHASE
    return game.scenario.outline.turns - max(state.turn, 1) + (0 if over else 1)


def _falls(situation: Situation, arms: chances.Arms, at: Hex, moves: int) -> float:
    """The chance that the Pact will claim an objective."""
    game = situation.game
    odds = _AT_HAND - _A_HEX_A_TURN * situation.gap(at) / moves
    if at in game.stacks["west"]:
        defence = chances.Defence(arms, at)
        attack = min(2 * weights.AN_ASSAULT, situation.pressure(at) + 3 * (moves - 1))
        holding = defence.total - defence.air + defence.guns * chances.GUNS
        odds += _A_MODIFIER * (chances.size_edge(attack, defence.size) - holding)
    return (1 + tanh(odds / 2)) / 2


def _lateness(game: Game) -> float:
    return (1 - moves_left(game) / game.scenario.outline.turns) ** 2


def a_point(game: Game, fitted: Mapping[str, float]) -> float:
    """What a victory point is worth at these weights."""
    return (fitted["points"] + fitted["late points"] * _lateness(game)) / _SPAN


def features(game: Game) -> Mapping[str, float]:
    """`points` is the margin if the Pact claims nothing more, and `prospects` what it may add."""
    situation, arms, moves = Situation(game, "west"), chances.Arms(game), moves_left(game)
    east, west = game.stores["east"], game.stores["west"]
    prospects = sum(
        2 * victory_points.worth(game, at) * _falls(situation, arms, at, moves)
        for at in (game.state.objectives if moves else ())
    )
    points = east.victory - min(victory_points.MOST, west.victory + victory.unclaimed(game))
    ours, theirs = (sum(situation.fighting(side).values()) for side in ("east", "west"))
    return {
        "points": points / _SPAN,
        "prospects": prospects / _SPAN,
        "late points": (points + prospects) / _SPAN * _lateness(game),
        # In tenths of all the size on the map, and it matters less as time runs out.
        "strength": 10 * (ours - theirs) / (ours + theirs or 1) * min(moves, 3) / 3,
    }
