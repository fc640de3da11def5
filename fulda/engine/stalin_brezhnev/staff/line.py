"""Where a defender's line should run."""

from heapq import heapify, heappop, heappush

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import enemy_of

from ..rules import supply
from . import weights
from .battles import strength
from .situation import Situation


def posts(situation: Situation) -> dict[Hex, float]:
    """The hexes just ahead of the enemy's advance, with what a lone unit is worth in each."""
    game, found = situation.game, {}
    to_goal = game.scenario.distances(situation.doctrine.main_goal())
    for at, depth in _depths(situation).items():
        if (fit := weights.LINE_DEPTHS.get(depth)) and at in to_goal:
            pressure = min(situation.threats.get(at, 0) / weights.THREAT_CAP, 1.0)
            value = weights.LINE_POST + weights.LINE_PRESSED * pressure
            value *= max(1 - to_goal[at] / weights.LINE_REMOTE, 0.0)
            found[at] = fit * (value + weights.LINE_RIVER * situation.river_front(at))
    return found


def _depths(situation: Situation) -> dict[Hex, int]:
    """How far each hex lies ahead of the enemy's homeland and his stacks that can trace supply.

    Each stack casts a wedge back toward its own map edge, so the line bends round a spearhead.
    Stacks that are weak or cut off cast none, so the line closes behind them.
    """
    game, enemy = situation.game, enemy_of(situation.side)
    overland, flank = game.scenario.overland, weights.LINE_FLANK
    forward = _hexes_from(situation, situation.doctrine.rear(enemy))
    anchors = [at for at in overland if game.scenario.owner[at] == enemy]
    anchors += [
        at
        for at, stack in game.stacks[enemy].items()
        if strength(game, stack) >= weights.SPEARHEAD
        and supply.traces(game, enemy, at, game.sources(stack[0]))
    ]
    frontier = [(-(1 - flank) * forward[at], at) for at in anchors if at in forward]
    heapify(frontier)
    depths: dict[Hex, int] = {}
    while frontier:
        lead, at = heappop(frontier)
        if at not in depths:
            depths[at] = round(lead + (1 - flank) * forward[at])
            if depths[at] <= max(weights.LINE_DEPTHS):
                for step in overland[at]:
                    if step not in depths:
                        heappush(frontier, (lead + flank, step))
    return depths


def _hexes_from(situation: Situation, edge: frozenset[Hex]) -> dict[Hex, int]:
    overland = situation.game.scenario.overland
    found = dict.fromkeys(edge, 0)
    queue = sorted(edge)
    for at in queue:
        for step in overland[at]:
            if step not in found:
                found[step] = found[at] + 1
                queue.append(step)
    return found
