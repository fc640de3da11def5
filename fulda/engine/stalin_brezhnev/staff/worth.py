"""What tells who is winning: the two armies, the Soviets' gains, and what is about to be lost."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.staff import assignment
from fulda.engine.staff.assignment import Bid, Rung, Target
from fulda.engine.wargame.memo import per_scenario

from ..game import Game
from ..rules import supply
from ..scenario import Scenario
from . import weights
from .battles import strength
from .doctrine import Doctrine
from .luck import Windfall
from .situation import Situation
from .tempers import USUAL

PRIOR = {
    "army": 0.8,
    "gains": 0.8,
    "margin": 0.4,
    "outlook": 1.5,
    "stranded": 0.1,
    "threat": 0.4,
    "advance": 0.3,
}
_WALK_IN = 0.5
"""The strength that takes an empty hex."""
_COLUMNS = range(1, 10)
_FAR = 60
_SETTLED = 2.0
"""A margin beyond which more makes little difference."""
_CUT_OFF = 0.7
"""The share of its attack that a unit out of supply keeps, since it may regain a line."""
_HOLDING = 0.7
"""The share of a hex's worth that comes with clearing it, since it may be lost again."""


class _Threat(NamedTuple):
    """What the enemy could win in his coming turn."""

    points: float = 0.0
    """With each of his units used once."""
    tally: float = 0.0
    """The same in `Doctrine.tally`."""


@per_scenario()
def _scale(scenario: Scenario) -> float:
    """The root of the forces' size: one step tells for less in a larger war."""
    return math.sqrt(sum(full.attack + full.defence for full, _ in scenario.factors.values()))


def _elapsed(game: Game) -> float:
    return game.state.turn / game.scenario.outline.turns


def features(game: Game, doctrine: type[Doctrine]) -> Mapping[str, float]:
    scale, elapsed = _scale(game.scenario), _elapsed(game)
    left = 1.2 - elapsed
    gains, margin = doctrine(game, "east").standing()
    waiting = enemy_of(game.state.phasing or "east")
    situation = Situation(doctrine(game, waiting, USUAL[waiting]), ())
    threat = _Threat() if game.state.outcome else _threat(situation)
    toward = 1 if waiting == "west" else -1
    outlook = margin + toward * threat.tally

    def east_less_west(values: list[float]) -> float:
        return (values[0] - values[1]) / scale

    return {
        "army": math.sqrt(left) * east_less_west([-_lost(game, side) for side in SIDES]),
        "gains": gains / scale,
        "margin": elapsed**3 * math.tanh(margin),
        "outlook": elapsed**3 * _SETTLED * math.tanh(outlook / _SETTLED),
        "stranded": east_less_west([-_stranded(game, side) for side in SIDES]),
        "threat": toward * threat.points / scale,
        "advance": left * _advance(doctrine(game, "east")) / scale,
    }


def fortune(doctrine: Doctrine, at: Hex, windfall: Windfall) -> Mapping[str, float]:
    """About what a windfall in the hex adds to the features of the side that has it."""
    game = doctrine.game
    scale, elapsed = _scale(game.scenario), _elapsed(game)
    ground = _HOLDING * windfall.ground * (game.control(at) != doctrine.side)
    tally = elapsed**3 * ground * doctrine.tally(at)
    return {
        "army": math.sqrt(1.2 - elapsed) * windfall.army / scale,
        "gains": ground * doctrine.points(at) / scale,
        "margin": tally / 2,
        "outlook": tally / 2,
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


def _threat(situation: Situation) -> _Threat:
    game, stacks = situation.game, situation.game.stacks[situation.side]
    held = [at for at in situation.prizes if not situation.wanted(at) and at not in stacks]
    exposed = game.scenario.grid.area([*stacks, *held])
    bids: dict[str, dict[str, Bid]] = {}
    for stack, near in situation.enemy_reach:
        own = {
            h: Bid(game.factors(h).attack * (1 if supply.supplied(game, h) else _CUT_OFF))
            for h in stack
        }
        for at in near & exposed:
            bids.setdefault(at, {}).update(own)
    targets = {at: Target(_rungs(situation, at), bids[at]) for at in sorted(bids)}
    shares, tally = assignment.share(targets, passes=0), 0.0
    for at, units in shares.items():
        if counts := situation.doctrine.tally(at):
            attack = int(sum(bids[at][h].strength for h in units) * _shielded(situation, at))
            tally += counts * (situation.falls(at, stacks[at], attack) if at in stacks else 1.0)
    return _Threat(assignment.total(targets, shares), tally)


def _shielded(situation: Situation, at: Hex) -> float:
    return 1 - weights.RIVER_SHIELD * situation.river_front(at)


def _rungs(situation: Situation, at: str) -> list[Rung]:
    game, rungs = situation.game, list[Rung]()
    if not (stack := game.stack(at)):
        return [Rung(_WALK_IN, situation.retaken * situation.prizes[at])]
    defence = max(sum(game.factors(handle).defence for handle in stack), 1)
    shielded = _shielded(situation, at)
    for attack in (defence * odds for odds in _COLUMNS if defence * odds <= 2 * weights.THREAT_CAP):
        if (value := situation.expected_loss(at, stack, attack)) > (
            rungs[-1].value if rungs else 0
        ):
            rungs.append(Rung(attack / shielded, value))
    return rungs
