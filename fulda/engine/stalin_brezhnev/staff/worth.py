"""What tells who is winning: the two armies, the Soviets' gains, and what is about to be lost."""

import math
from collections.abc import Mapping

from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.staff import assignment
from fulda.engine.staff.assignment import Bid, Rung, Target

from ..game import Game
from ..rules import supply
from . import weights
from .battles import strength
from .doctrine import Doctrine
from .situation import Situation

PRIOR = {
    "army": 0.8,
    "gains": 0.6,
    "margin": 1.0,
    "stranded": 0.25,
    "threat": 0.5,
    "advance": 0.3,
}
_WALK_IN = 0.5
"""The strength that takes an empty hex."""
_COLUMNS = range(1, 10)
_FAR = 60


def features(game: Game, doctrine: type[Doctrine]) -> Mapping[str, float]:
    """In points, over the root of the forces' size: one step tells for less in a larger war."""
    scale = math.sqrt(sum(full.attack + full.defence for full, _ in game.scenario.factors.values()))
    elapsed = game.state.turn / game.scenario.outline.turns
    left = 1.2 - elapsed
    gains, margin = doctrine(game, "east").standing()
    waiting = enemy_of(game.state.phasing or "east")
    threat = 0.0 if game.state.outcome else _threat(Situation(doctrine(game, waiting), ()))

    def east_less_west(values: list[float]) -> float:
        return (values[0] - values[1]) / scale

    return {
        "army": math.sqrt(left) * east_less_west([-_lost(game, side) for side in SIDES]),
        "gains": gains / scale,
        "margin": elapsed**3 * math.tanh(margin),
        "stranded": east_less_west([-_stranded(game, side) for side in SIDES]),
        "threat": (threat if waiting == "west" else -threat) / scale,
        "advance": left * _advance(doctrine(game, "east")) / scale,
    }


def _lost(game: Game, side: Side) -> float:
    total = 0.0
    for handle, unit in game.units.items():
        if (unit.eliminated or unit.reduced) and game.side_of(handle) == side:
            full = sum(game.counters[handle].factors(False)[:2]) / 2
            total += full + (weights.LAST_STEP if unit.eliminated else -strength(game, [handle]))
    return total


def _stranded(game: Game, side: Side) -> float:
    return strength(game, [h for h in game.forces(side) if not supply.supplied(game, h)])


def _advance(doctrine: Doctrine) -> float:
    """How near the Soviet army has come to its main goal."""
    game, away = doctrine.game, doctrine.distances(doctrine.main_goal())
    return sum(
        strength(game, stack) * max(1 - away.get(at, _FAR) / _FAR, 0.0)
        for at, stack in game.stacks["east"].items()
    )


def _threat(situation: Situation) -> float:
    """What the enemy could win in his coming turn, with each of his units used once."""
    game, stacks = situation.game, situation.game.stacks[situation.side]
    held = [at for at in situation.prizes if not situation.wanted(at) and at not in stacks]
    exposed = game.scenario.grid.area([*stacks, *held])
    bids: dict[str, dict[str, Bid]] = {}
    for stack, near in situation.enemy_reach:
        own = {handle: Bid(game.factors(handle).attack) for handle in stack}
        for at in near & exposed:
            bids.setdefault(at, {}).update(own)
    targets = {at: Target(_rungs(situation, at), bids[at]) for at in sorted(bids)}
    return assignment.total(targets, assignment.share(targets, passes=0))


def _rungs(situation: Situation, at: str) -> list[Rung]:
    game, rungs = situation.game, list[Rung]()
    if not (stack := game.stack(at)):
        return [Rung(_WALK_IN, situation.retaken * situation.prizes[at])]
    defence = max(sum(game.factors(handle).defence for handle in stack), 1)
    shielded = 1 - weights.RIVER_SHIELD * situation.river_front(at)
    for attack in (defence * odds for odds in _COLUMNS if defence * odds <= 2 * weights.THREAT_CAP):
        if (value := situation.expected_loss(at, stack, attack)) > (
            rungs[-1].value if rungs else 0
        ):
            rungs.append(Rung(attack / shielded, value))
    return rungs
