"""3.4 and 7.4.2: where a piece's movement points will take it."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.budget import spend
from fulda.engine.core.sides import enemy_of

from ...game import Game
from ...scenario import MP, ROAD_COSTS
from ...setup.charts import Crossing
from ...state import Leg, Mode
from . import zones

CHEMICAL_EXIT = 3 * MP


class Route(NamedTuple):
    cost: int
    path: tuple[Hex, ...]
    """The hexes entered."""
    mode: Mode
    sure: bool = True
    """False if it counts on engineers."""


def modes(game: Game, handle: str, leg: Leg) -> list[Mode]:
    """Those open to it, Cross-Country first."""
    unit = game.units[handle]
    if game.counters[handle].is_hq:
        return ["column"]  # 7.4.5
    if unit.mode:
        return [unit.mode]
    roadless = unit.fuel or leg.kind in ("reserve", "exploitation")  # 13.1.2, 7.5.3, 7.4.6
    return ["country"] if roadless else ["country", "column"]


class Pathfinder:
    """One piece's ways in one mode. With `engineers`, as if every bridging roll passed."""

    def __init__(
        self, game: Game, handle: str, leg: Leg, mode: Mode, engineers: bool = False
    ) -> None:
        self.game, self.handle, self.leg, self.mode = game, handle, leg, mode
        self.engineers, self.origin = engineers, game.at(handle)
        self.left = leg.allowance - leg.used.get(handle, 0)
        self._net = game.scenario.convoy if mode == "column" else game.scenario.country
        self._enemy = game.stacks[enemy_of(leg.side)]
        self._shut: set[Hex] = set()
        if game.counters[handle].is_hq:
            self._shut = {*game.posts[enemy_of(leg.side)], *game.state.fallout}
        self._zone = zones.against(game, leg.side)
        self._weary = MP * (leg.kind == "exploitation" and game.units[handle].low_morale)  # 11.3

    def felt(self, at: Hex) -> bool:
        return at in self._zone and zones.felt(self.game, self.leg.side, at, self.handle)

    def bridgeable(self, at: Hex, to: Hex) -> Crossing | None:
        """The crossing that this step pays for, unless engineers have failed at it."""
        scenario, fallout = self.game.scenario, self.game.state.fallout
        by_road = self.mode == "column" and to in scenario.roads[at]
        if by_road and at not in fallout and to not in fallout:
            return None
        return None if (self.handle, at, to) in self.leg.unbridged else scenario.crossing(at, to)

    def cost(self, at: Hex, to: Hex) -> int | None:
        """Of one step, if it may be taken."""
        return next((cost for _, cost in self.steps(at, [(to, self._net[at][to])])), None)

    def steps(
        self, at: Hex, ways: Iterable[tuple[Hex, int]] | None = None
    ) -> Iterator[tuple[Hex, int]]:
        state, scenario, leg = self.game.state, self.game.scenario, self.leg
        extra = self._weary + CHEMICAL_EXIT * (at in state.chemicals)  # 18.1
        fallout, frontier, zone = state.fallout, leg.frontier, self._zone
        for to, cost in ways or self._net[at].items():
            if to in self._enemy or to in self._shut:
                continue
            if frontier is not None:
                beyond = scenario.column(to) - frontier
                if (beyond if leg.side == "west" else -beyond) > 0:
                    continue
            if fallout and (at in fallout or to in fallout):
                cost = scenario.country[at][to]
            if self.engineers and cost > MP and (river := self.bridgeable(at, to)):
                cost = MP + min(river.cost, river.engineered) * MP
            if to in zone and self.felt(to):
                if leg.kind == "bonus":
                    continue
                cost += MP
            yield to, cost + extra

    def _search(self, start: Route, most: int, until: Hex | None) -> dict[Hex, Route]:
        distance = self.game.board.distance
        least = min(ROAD_COSTS.values()) if self.mode == "column" else MP
        origin = start.path[-1] if start.path else self.origin
        found: dict[Hex, Route] = {}
        if until and start.cost + least * distance(origin, until) > most:
            return found
        best, frontier = {origin: start.cost}, [(0, start.cost, origin, start.path)]
        while frontier:
            _, cost, at, path = heappop(frontier)
            if at in found:
                continue
            found[at] = Route(cost, path, self.mode, not self.engineers)
            if at == until:
                break
            for to, step in self.steps(at):
                total = cost + step
                if total < best.get(to, most + 1):
                    floor = total + (least * distance(to, until) if until else 0)
                    if floor <= most:
                        best[to] = total
                        heappush(frontier, (floor, total, to, (*path, to)))
        spend(5 * len(found))
        return found

    def may_lunge(self, to: Hex) -> bool:
        """3.4.3: one hex whatever it costs, as its whole move."""
        fresh = not self.leg.used.get(self.handle) and self.leg.kind != "exploitation"
        return fresh and not (self.felt(self.origin) and self.felt(to))

    def routes(
        self, until: Hex | None = None, via: Sequence[Hex] = (), most: int | None = None
    ) -> dict[Hex, Route]:
        """The cheapest way to each hex where it may stop. With `until`, only that one is sure."""
        most = self.left if most is None else most
        start: Route | None = Route(0, (), self.mode)
        for stop in via:
            start = start and self._search(start, most, stop).get(stop)
        found = self._search(start, most, until) if start else {}
        for to, cost in () if via else self.steps(self.origin):
            if to not in found and cost > most and self.may_lunge(to):
                found[to] = Route(cost, (to,), self.mode)
        fallout = self.game.state.fallout
        return {at: route for at, route in found.items() if route.path and at not in fallout}
