"""Where a defender's line should run."""

from collections.abc import Mapping

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import enemy_of
from fulda.engine.wargame.memo import per_scenario
from fulda.engine.wargame.paths import Search

from ..rules import supply
from ..scenario import Scenario
from . import weights
from .battles import strength
from .situation import Situation


def posts(situation: Situation) -> dict[Hex, float]:
    """The hexes just ahead of the enemy's advance, with what a lone unit is worth in each."""
    game, temper, found = situation.game, situation.temper, {}
    to_goal = game.scenario.distances(situation.doctrine.main_goal())
    for at, depth in _depths(situation).items():
        if (fit := weights.LINE_DEPTHS.get(depth - temper.give_ground)) and at in to_goal:
            pressure = min(situation.threats.get(at, 0) / weights.THREAT_CAP, 1.0)
            value = weights.LINE_POST + weights.LINE_PRESSED * pressure
            value *= max(1 - to_goal[at] / weights.LINE_REMOTE, 0.0)
            found[at] = fit * (temper.line * value + temper.river * situation.river_front(at))
    return found


def _depths(situation: Situation) -> dict[Hex, int]:
    """How far each hex lies ahead of the enemy's homeland and his stacks that can trace supply.

    Each stack casts a wedge back toward its own map edge, so the line bends round a spearhead.
    Stacks that are weak or cut off cast none, so the line closes behind them.
    """
    game, enemy = situation.game, enemy_of(situation.side)
    overland, flank = game.scenario.overland, weights.LINE_FLANK
    forward = _hexes_from(game.scenario, situation.doctrine.rear(enemy))
    anchors = [at for at in overland if game.scenario.owner[at] == enemy]
    anchors += [
        at
        for at, stack in game.stacks[enemy].items()
        if strength(game, stack) >= weights.SPEARHEAD
        and supply.traces(game, enemy, at, game.sources(stack[0]))
    ]
    starts = {at: -(1 - flank) * forward[at] for at in anchors if at in forward}
    leads = Search(_sideways(game.scenario), starts).all()
    return {at: round(lead + (1 - flank) * forward[at]) for at, lead in leads.items()}


@per_scenario()
def _sideways(scenario: Scenario) -> Mapping[Hex, Mapping[Hex, float]]:
    return {at: dict.fromkeys(near, weights.LINE_FLANK) for at, near in scenario.overland.items()}


@per_scenario(4)
def _hexes_from(scenario: Scenario, edge: frozenset[Hex]) -> Mapping[Hex, int]:
    rings = scenario.links.rings(scenario.area(edge), scenario.grid.everywhere)
    return {at: steps for steps, ring in enumerate(rings) for at in ring}
