"""How far a goal is for an army that keeps to roads and passes, and out of neutral countries."""

from collections.abc import Mapping

from fulda.engine.core.board import Hex
from fulda.engine.wargame.memo import per_scenario
from fulda.engine.wargame.paths import Search

from ...setup.stalin import StalinScenario

_ALONG = {"road": 0.5, "pass": 1.0}


@per_scenario()
def _approaches(scenario: StalinScenario) -> Mapping[Hex, Mapping[Hex, float]]:
    def cost(origin: Hex, to: Hex) -> float:
        hexside = scenario.board.between(origin, to)
        across = scenario.ground(to, False, False).cost + (1 if scenario.river(origin, to) else 0)
        return min([across, *(mp for kind, mp in _ALONG.items() if kind in hexside)])

    return {at: {n: cost(n, at) for n in around} for at, around in scenario.overland.items()}


@per_scenario(16)
def distances(
    scenario: StalinScenario, goal: frozenset[Hex], neutral: frozenset[Hex]
) -> Mapping[Hex, float]:
    """A route may start in a neutral country, but enters none."""
    ways = dict(_approaches(scenario))
    for at in neutral:
        ways[at] = {origin: cost for origin, cost in ways[at].items() if origin in neutral}
    return Search(ways, {at: 0.0 for at in goal if at in ways}).all()
