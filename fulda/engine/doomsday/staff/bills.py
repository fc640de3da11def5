"""What units are worth, and so what each spread would cost the side that has to pay it."""

from collections.abc import Container, Hashable, Sequence
from itertools import accumulate

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.wargame.memo import per_scenario

from ..game import Game
from ..rules.casualties import spare_steps
from ..rules.combat import modifiers
from ..scenario import Scenario
from . import weights

Bill = Sequence[float]
"""By the number of losses owed."""

_WORST_SPREAD = modifiers.MOST_SPREAD + 2  # 7.7.9.4
_STEP, _DISRUPTION, _ROUT = 0.22, 0.4, 0.15
"""As shares of a unit's worth. A Disrupted unit loses a turn, and cannot retreat again (11.1)."""
_WORKS, _REPLACEMENT, _HEX = 0.3, 0.8, 0.5


def worth(game: Game, handle: str) -> float:
    """At full strength."""
    counter = game.counters[handle]
    bulk = 2 + counter.size_points + (weights.CADRE if counter.kind == "cadre" else 0)
    return bulk if counter.primary else bulk / 2


def likeness(game: Game, handle: str) -> Hashable:
    """Units that are alike in this have the same size, and run up the same bills."""
    unit = game.units[handle]
    return worth(game, handle), game.counters[handle].size_points, unit.size_losses, unit.morale


def step(game: Game, handle: str) -> float:
    """Of its next size loss, which may be its last."""
    return _STEP * worth(game, handle) if spare_steps(game, handle) else death(game, handle)


def death(game: Game, handle: str) -> float:
    return worth(game, handle) * (1 - _STEP * game.units[handle].size_losses)


def retreat(game: Game, handle: str, hexes: int) -> float:
    return _HEX + worth(game, handle) * (
        (_DISRUPTION if hexes > 1 else 0) + (_ROUT if hexes > 2 else 0)
    )


@per_scenario(4096)
def _exits(scenario: Scenario, side: Side, at: Hex, target: Hex) -> Sequence[Hex]:
    """7.7.10-A: homeward, and away from the Combat Hex."""
    distance, ways = scenario.board.distance, scenario.homeward(side, at)
    return [
        to for to in ways if to in scenario.land and distance(to, target) > distance(at, target)
    ]


def can_retreat(game: Game, handle: str, at: Hex, target: Hex, barred: Container[Hex]) -> bool:
    exits = _exits(game.scenario, game.sides[handle], at, target)
    return not game.units[handle].morale and not all(map(barred.__contains__, exits))


def bill(
    game: Game,
    units: Sequence[str],
    mobile: Sequence[str],
    replacements: int = 0,
    works: int = 0,
) -> Bill:
    """7.7.10, in the order that the default standing order pays."""
    steps = [_STEP * worth(game, h) for h in units for _ in range(spare_steps(game, h))]
    prices = [_WORKS] * works + [_REPLACEMENT] * replacements + [_HEX] * len(mobile)
    return _totals(game, units, prices + sorted(steps) + _flight(game, mobile))


def shelled(game: Game, units: Sequence[str], mobile: Sequence[str]) -> Bill:
    """7.7.4.3: after level D artillery, one size and then nothing but retreats."""
    prices = [step(game, units[0]), *[_HEX] * len(mobile), *_flight(game, mobile)]
    return _totals(game, units, prices)


def _flight(game: Game, mobile: Sequence[str]) -> list[float]:
    worths = sorted(worth(game, handle) for handle in mobile)
    return [share * each for share in (_DISRUPTION, _ROUT) for each in worths]


def _totals(game: Game, units: Sequence[str], prices: Sequence[float]) -> Bill:
    costs = list(accumulate(prices[:_WORST_SPREAD], initial=0.0))
    if len(costs) <= _WORST_SPREAD:
        ruin = max(costs[-1], sum(death(game, handle) for handle in units))
        costs += [ruin] * (_WORST_SPREAD + 1 - len(costs))
    return costs
