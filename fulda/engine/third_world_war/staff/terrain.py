"""What the staff works out from the map alone, and keeps from one phase to the next."""

from collections.abc import Container, Iterable

from fulda.engine.core.board import Hex
from fulda.engine.core.memo import per_scenario

from ..scenario import Scenario
from ..setup.counters import Gait
from . import weights

FAR = 200.0
"""Further than any march."""


class Approaches(dict[Hex, list[tuple[Hex, int]]]):
    """The neighbours from which each hex can be entered, and what the step costs."""

    def __init__(self, scenario: Scenario, gait: Gait) -> None:
        self._around, self._legs = scenario.board.neighbours, scenario.legs(gait)

    def __missing__(self, at: Hex) -> list[tuple[Hex, int]]:
        legs = self._legs
        self[at] = [(before, legs[before][at]) for before in self._around[at] if at in legs[before]]
        return self[at]


class Survey:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._approaches: dict[Gait, Approaches] = {}
        self._climbs = scenario.legs(Gait(mountain=True))
        self._bearings: dict[Hex, list[tuple[Hex, float]]] = {}
        self._names: dict[Hex, str] = {}

    def name(self, at: Hex) -> str:
        """The settlement in or nearest the hex."""
        if at not in self._names:
            board = self.scenario.board
            place = board.settlement.get(at)
            self._names[at] = place.name if place else board.nearest(at)
        return self._names[at]

    def steps_from(self, hexes: Iterable[Hex], most: int, shut: Container[Hex]) -> dict[Hex, int]:
        """Hexes over land from the nearest of these."""
        found = dict.fromkeys(hexes, 0)
        ring = list(found)
        for at in ring:
            if (step := found[at] + 1) > most:
                break
            for to in self._climbs[at]:
                if to not in found and to not in shut:
                    found[to] = step
                    ring.append(to)
        return found

    def bearing(self, origin: Hex) -> list[tuple[Hex, float]]:
        """The hexes that a stack threatens, each with the share of its attack."""
        if origin not in self._bearings:
            near = self.steps_from([origin], len(weights.THREAT) - 1, ())
            self._bearings[origin] = [(at, weights.THREAT[n]) for at, n in near.items()]
        return self._bearings[origin]

    def approaches(self, gait: Gait) -> Approaches:
        if gait not in self._approaches:
            self._approaches[gait] = Approaches(self.scenario, gait)
        return self._approaches[gait]


@per_scenario()
def survey(scenario: Scenario) -> Survey:
    return Survey(scenario)
