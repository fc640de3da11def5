"""5.5 and 5.6: where a unit's movement points will take it."""

from collections.abc import Collection, Mapping, Sequence, Set
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.budget import spend
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.derived import derived
from fulda.engine.wargame.paths import Search

from ...game import Game
from ...setup.counters import Gait
from .. import zones
from ..nations import schedule
from .passage import Passage, one_way

ALLOWANCE = 6  # 5.2
REDUCED_ALLOWANCE = 3


class Route(NamedTuple):
    cost: int
    path: tuple[Hex, ...]
    """The hexes entered."""


def entry_hexes(game: Game, handle: str) -> Collection[Hex]:
    """The part of its edge by which a unit may enter (5.8, 5.9, 19.2.2)."""
    unit = game.units[handle]
    edge = game.scenario.edge(unit.entry)
    defector = unit.voyage and not unit.voyage.sheet and game.side_of(handle) == "west"  # 17.5.1
    if unit.voyage and not defector:
        return [at for at in edge if game.board.cells[at].sheet != unit.voyage.sheet]
    return [at for at in edge if schedule.on_its_front(game, handle, at)]


@derived
def tolls(game: Game, side: Side, gait: Gait) -> tuple[Mapping[Hex, int], ...]:
    """5.6: what it costs to enter each hex of the enemy's zones, and to leave it."""
    hostile = zones.exerted(game, enemy_of(side))._asdict()
    return tuple(
        {
            at: toll
            for kind, hexes in hostile.items()
            if (toll := game.charts.zones[f"{kind}-{way}"].cost(gait))
            for at in hexes
        }
        for way in ("in", "out")
    )


class Pathfinder:
    """One unit's ways across the map. `fresh` ignores what it has spent in this phase."""

    def __init__(self, game: Game, handle: str, fresh: bool = False) -> None:
        unit, self.gait = game.units[handle], game.counters[handle].gait
        self.game, self.origin, self._handle = game, unit.hex, handle
        self.spent = 0 if fresh else unit.spent
        self.marked = frozenset(marker.hex for marker in game.state.strikes)
        passage, nation = Passage.of(game, handle), game.nation(handle)
        self._legs, self._barred = passage.legs, passage.barred
        if game.state.morale.get(nation) == "demoralized":  # 17.4.1: once home, it stays.
            self._legs = one_way(self._legs, [game.scenario.beyond(nation)])
        self._into, self._out_of = tolls(game, game.side_of(handle), self.gait)
        self.storms: Set[Hex] = frozenset()
        if self.gait.flies and "severe" in game.state.weather.values():
            severe = (key for key, sky in game.state.weather.items() if sky == "severe")
            self.storms = game.scenario.region(*(f"theatre-{key}" for key in severe))
        slowed = unit.unsupplied or unit.stormbound or self.origin in self.storms  # 11.3, 14.2.3
        self.allowance = REDUCED_ALLOWANCE if slowed else ALLOWANCE

    def steps(self, origin: Hex | None) -> dict[Hex, int]:
        """From off the map, a unit steps into any hex of its edge (19.2.2)."""
        legs: Mapping[Hex, int | None]
        if origin:
            legs, leaving = self._legs[origin], self._out_of.get(origin, 0)
        else:
            edge, terrain = entry_hexes(self.game, self._handle), self.game.scenario.terrain
            legs, leaving = {at: terrain(at).cost(self.gait) for at in sorted(edge)}, 0
        return {
            to: cost + leaving + self._into.get(to, 0)
            for to, cost in legs.items()
            if cost is not None and to not in self._barred
        }

    def _search(
        self, start: Route, most: int, shunned: Set[Hex], wary: bool, until: Hex | None = None
    ) -> dict[Hex, Route]:
        """Onward from a route's end. A `wary` way may end under a strike marker, but not go on."""
        origin = start.path[-1] if start.path else self.origin
        if origin:
            starts = {origin: start.cost}
        else:
            entries = self.steps(None).items()
            starts = {at: cost for at, cost in entries if cost <= most and at not in shunned}
        search = Search(
            self._legs,
            starts,
            most,
            barred=self._barred | shunned if shunned else self._barred,
            entering=self._into,
            leaving=self._out_of,
            stops=self.marked - {origin} if wary else (),
        )
        if until:
            paths = {} if search.cost(until) is None else {until: tuple(search.path(until))}
        else:
            paths = search.paths()
        spend(4 * len(search.costs))
        first, costs = 1 if origin else 0, search.costs
        return {at: Route(costs[at], start.path + path[first:]) for at, path in paths.items()}

    def routes(
        self, via: Sequence[Hex] = (), most: int | None = None, until: Hex | None = None
    ) -> Mapping[Hex, Route]:
        """The cheapest way to each hex in reach, round strike markers if there is a way round.

        With `until`, it looks for that hex alone.
        """
        limits = [(self.allowance - self.spent if most is None else most, self.storms)]
        if self.storms:
            limits.append((REDUCED_ALLOWANCE - self.spent if most is None else most, frozenset()))
        found: dict[Hex, Route] = {}
        for wary in (True, False) if self.marked else (False,):
            for points, shunned in limits:
                reached = self._search(Route(0, ()), points, shunned, wary, None if via else until)
                for stop in via:
                    start = reached.get(stop)
                    reached = self._search(start, points, shunned, wary) if start else {}
                found = reached | found
            if not via and (until in found if until else self.marked.isdisjoint(found)):
                break  # A second search would add nothing.
        if not self.spent and not via:  # 5.5: one hex, whatever it costs
            found = {to: Route(cost, (to,)) for to, cost in self.steps(self.origin).items()} | found
        return {at: route for at, route in found.items() if route.path}

    def safe(self, route: Route) -> bool:
        return self.marked.isdisjoint(route.path)
