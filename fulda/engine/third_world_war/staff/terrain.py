"""What the staff works out from the map alone, and keeps from one phase to the next."""

from collections.abc import Iterable
from itertools import islice

from fulda.engine.core.board import Hex
from fulda.engine.wargame.areas import Links
from fulda.engine.wargame.memo import per_scenario
from fulda.engine.wargame.paths import Table

from ..scenario import Legs, Scenario
from ..setup.counters import Gait
from . import weights

FAR = 200.0
"""Further than any march."""


@per_scenario(64)
def approaches(scenario: Scenario, gait: Gait) -> Legs:
    """The neighbours from which each hex can be entered, and what the step costs."""
    around, legs = scenario.board.neighbours, scenario.legs(gait)
    return Table(
        lambda at: {before: legs[before][at] for before in around[at] if at in legs[before]}
    )


@per_scenario()
def _overland(scenario: Scenario) -> Links:
    return Links(scenario.grid, scenario.legs(Gait(mountain=True)).__getitem__)


def steps_from(
    scenario: Scenario, hexes: Iterable[Hex], most: int, shut: frozenset[Hex] = frozenset()
) -> dict[Hex, int]:
    """Hexes over land from the nearest of these."""
    grid = scenario.grid
    rings = _overland(scenario).rings(grid.area(hexes), grid.everywhere - scenario.area(shut))
    return {at: steps for steps, ring in enumerate(islice(rings, most + 1)) for at in ring}


@per_scenario(1024)
def bearing(scenario: Scenario, origin: Hex) -> list[tuple[Hex, float]]:
    """The hexes that a stack threatens, each with the share of its attack."""
    near = steps_from(scenario, [origin], len(weights.THREAT) - 1)
    return [(at, weights.THREAT[steps]) for at, steps in near.items()]
