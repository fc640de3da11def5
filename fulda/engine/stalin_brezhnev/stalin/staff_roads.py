"""How far a goal is for an army that keeps to roads and passes, and out of neutral countries."""

from collections.abc import Iterable, Mapping

from ...core.board import Hex
from ...core.memo import per_scenario
from ...core.search import cheapest
from .theatre import StalinTheatre

_ALONG = {"road": 0.5, "pass": 1.0}


@per_scenario()
def _approaches(theatre: StalinTheatre) -> Mapping[Hex, list[tuple[Hex, float]]]:
    def cost(origin: Hex, to: Hex) -> float:
        hexside = theatre.board.between(origin, to)
        across = theatre.ground(to, False, False).cost + theatre.river(origin, to)
        return min([across, *(mp for kind, mp in _ALONG.items() if kind in hexside)])

    return {at: [(n, cost(n, at)) for n in around] for at, around in theatre.overland.items()}


@per_scenario(16)
def distances(
    theatre: StalinTheatre, goal: frozenset[Hex], neutral: frozenset[Hex]
) -> Mapping[Hex, float]:
    """A route may start in a neutral country, but enters none."""
    approaches = _approaches(theatre)

    def backward(at: Hex) -> Iterable[tuple[Hex, float]]:
        return [way for way in approaches[at] if way[0] in neutral or at not in neutral]

    return cheapest({at: 0.0 for at in goal if at in approaches}, backward)
