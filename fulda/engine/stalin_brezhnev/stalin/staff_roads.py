"""How far a goal is for an army that keeps to roads and passes, and out of neutral countries."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush

from ...core.board import Hex
from .theatre import StalinTheatre

_ALONG = {"road": 0.5, "pass": 1.0}


@lru_cache(maxsize=4)
def _approaches(theatre: StalinTheatre) -> Mapping[Hex, list[tuple[Hex, float]]]:
    def cost(origin: Hex, to: Hex) -> float:
        hexside = theatre.board.between(origin, to)
        across = theatre.ground(to, False, False).cost + theatre.river(origin, to)
        return min([across, *(mp for kind, mp in _ALONG.items() if kind in hexside)])

    return {at: [(n, cost(n, at)) for n in around] for at, around in theatre.overland.items()}


@lru_cache(maxsize=16)
def distances(
    theatre: StalinTheatre, goal: frozenset[Hex], neutral: frozenset[Hex]
) -> Mapping[Hex, float]:
    """A route may start in a neutral country, but enters none."""
    approaches, found = _approaches(theatre), dict[Hex, float]()
    frontier = sorted((0.0, at) for at in goal if at in approaches)
    while frontier:
        cost, at = heappop(frontier)
        if at not in found:
            found[at] = cost
            for before, step in approaches[at]:
                if before not in found and (before in neutral or at not in neutral):
                    heappush(frontier, (cost + step, before))
    return found
