"""Who is winning, from what both sides can see."""

from collections.abc import Mapping
from math import sqrt

from fulda.engine.core.board import Hex

from ..game import Game
from ..rules import victory_points
from ..rules.politics import victory
from . import chances, weights
from .situation import Situation

_SPAN = 5
"""Victory points to a unit of a feature."""
_A_MOVE = 6
"""The hexes that the Pact can hope to come in a turn."""


def _moves_left(game: Game) -> int:
    """The Pact's Activation Phases, with one that is under way."""
    state = game.state
    over = state.phasing == "west" and state.phase.endswith("activations")
    return game.scenario.outline.turns - max(state.turn, 1) + (0 if over else 1)


def _falls(situation: Situation, arms: chances.Arms, at: Hex, moves: int) -> float:
    """The chance that the Pact will claim an objective."""
    game = situation.game
    near = sqrt(max(0.0, 1 - situation.gap(at) / (_A_MOVE * moves + 1)))
    if at not in game.stacks["west"]:
        return near
    defence = chances.Defence(arms, at)
    attack = min(2 * weights.AN_ASSAULT, situation.pressure(at) + 3 * (moves - 1))
    lead = chances.AN_ATTACK + chances.size_edge(attack, defence.size) - defence.total
    return near * chances.wins(lead - defence.guns * chances.GUNS)


def features(game: Game) -> Mapping[str, float]:
    """`points` is the margin if the Pact claims nothing more, and `prospects` what it may add."""
    situation, arms, moves = Situation(game, "west"), chances.Arms(game), _moves_left(game)
    east, west = game.stores["east"], game.stores["west"]
    prospects = sum(
        2 * victory_points.worth(game, at) * _falls(situation, arms, at, moves)
        for at in (game.state.objectives if moves else ())
    )
    points = east.victory - min(victory_points.MOST, west.victory + victory.unclaimed(game))
    elapsed = 1 - moves / game.scenario.outline.turns
    ours, theirs = (sum(situation.fighting(side).values()) for side in ("east", "west"))
    return {
        "points": points / _SPAN,
        "prospects": prospects / _SPAN,
        "late points": (points + prospects) / _SPAN * elapsed**2,
        # In tenths of all the size on the map, and it matters less as time runs out.
        "strength": 10 * (ours - theirs) / (ours + theirs or 1) * min(moves, 3) / 3,
    }
