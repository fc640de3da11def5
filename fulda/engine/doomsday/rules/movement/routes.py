"""3.4 and 7.4.2: where a piece's movement points will take it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.budget import spend
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.derived import derived
from fulda.engine.wargame.memo import per_scenario
from fulda.engine.wargame.paths import Search, Table, toward
from fulda.engine.wargame.recall import Terms, searched

from ...game import Game
from ...scenario import MP, ROAD_COSTS, Net, Scenario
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


@per_scenario(12)
def ways(
    scenario: Scenario,
    mode: Mode,
    fallout: frozenset[Hex] = frozenset(),
    engineers: bool = False,
    extra: int = 0,
) -> Net:
    """What each step costs before zones. With `engineers`, as if every bridging roll passed."""
    net = scenario.convoy if mode == "column" else scenario.country

    def cost(at: Hex, to: Hex) -> int:
        roadless = at in fallout or to in fallout  # 18.2
        plain = scenario.country[at][to] if roadless else net[at][to]
        if engineers and plain > MP and (river := scenario.crossing(at, to)):  # 16.4.2
            return MP + min(river.cost, river.engineered) * MP
        return plain

    if not (fallout or engineers or extra):
        return net
    return Table(lambda at: {to: cost(at, to) + extra for to in net[at]})


@derived
def _zone_tolls(game: Game, side: Side) -> Mapping[Hex, int]:
    return dict.fromkeys(zones.unnegated(game, side), MP)  # 3.7.3


@derived
def _held(game: Game, side: Side) -> frozenset[Hex]:
    return frozenset(game.stacks[side])


class Routes(Mapping[Hex, Route]):
    """A path is traced only when it is asked for, and most callers need only `costs`."""

    def __init__(self, costs: Mapping[Hex, int], route: Callable[[Hex], Route]) -> None:
        self.costs, self._route = costs, route

    def __getitem__(self, to: Hex) -> Route:
        return self._route(to)

    def __contains__(self, to: object) -> bool:
        return to in self.costs

    def __iter__(self) -> Iterator[Hex]:
        return iter(self.costs)

    def __len__(self) -> int:
        return len(self.costs)


class Pathfinder:
    """One piece's ways in one mode, for as long as no piece moves."""

    def __init__(
        self, game: Game, handle: str, leg: Leg, mode: Mode, engineers: bool = False
    ) -> None:
        self.game, self.handle, self.leg, self.mode = game, handle, leg, mode
        self.engineers, self.origin = engineers, game.at(handle)
        self.left = leg.allowance - leg.used.get(handle, 0)
        self._exits = dict.fromkeys(game.state.chemicals, CHEMICAL_EXIT)  # 18.1
        self._ways, self._barred = self._net(), self._barriers()

    def _net(self) -> Net:
        game, leg = self.game, self.leg
        weary = (
            MP if leg.kind == "exploitation" and game.units[self.handle].low_morale else 0
        )  # 11.3
        fallout = frozenset(game.state.fallout)
        net = ways(game.scenario, self.mode, fallout, self.engineers, weary)
        failed = [(at, to) for handle, at, to in leg.unbridged if handle == self.handle]
        if not (self.engineers and failed):
            return net
        plain = ways(game.scenario, self.mode, fallout, False, weary)
        return Table(
            lambda at: {to: (plain if (at, to) in failed else net)[at][to] for to in net[at]}
        )

    def _barriers(self) -> frozenset[Hex]:
        game, leg = self.game, self.leg
        barred = _held(game, enemy_of(leg.side))  # 3.4.1
        if game.counters[self.handle].is_hq:
            barred = barred.union(game.apart[enemy_of(leg.side)], game.state.fallout)
        if leg.frontier is not None:  # 7.5.4
            barred |= beyond(game.scenario, leg.side, leg.frontier)
        return barred

    @cached_property
    def _terms(self) -> Terms:
        tolls = _zone_tolls(self.game, self.leg.side)
        if self.felt(self.origin):
            tolls = {**tolls, self.origin: MP}
        barred = self._barred.union(tolls) if self.leg.kind == "bonus" else self._barred  # 7.6
        return Terms(self._ways, barred, tolls, self._exits)

    def felt(self, at: Hex) -> bool:
        return zones.felt(self.game, self.leg.side, at, self.handle)

    def bridgeable(self, at: Hex, to: Hex) -> Crossing | None:
        """The crossing that this step pays for, unless engineers have failed at it."""
        scenario, fallout = self.game.scenario, self.game.state.fallout
        by_road = self.mode == "column" and to in scenario.roads[at]
        if by_road and at not in fallout and to not in fallout:
            return None
        return None if (self.handle, at, to) in self.leg.unbridged else scenario.crossing(at, to)

    def cost(self, at: Hex, to: Hex) -> int | None:
        """Of one step, if it may be taken."""
        felt = self.felt(to)
        if to in self._barred or (felt and self.leg.kind == "bonus"):
            return None
        return self._ways[at][to] + (MP if felt else 0) + self._exits.get(at, 0)

    def may_lunge(self, to: Hex) -> bool:
        """3.4.3: one hex whatever it costs, as its whole move."""
        fresh = not self.leg.used.get(self.handle) and self.leg.kind != "exploitation"
        return fresh and not (self.felt(self.origin) and self.felt(to))

    def _search(self, start: Route, most: int, until: Hex | None) -> Routes:
        origin, mode, sure = (
            start.path[-1] if start.path else self.origin,
            self.mode,
            not self.engineers,
        )
        scenario, terms = self.game.scenario, self._terms
        if until or start.path:
            least = min(ROAD_COSTS.values()) if mode == "column" else MP
            search = Search(
                terms.ways,
                {origin: start.cost},
                most,
                barred=terms.barred,
                entering=terms.entering,
                leaving=terms.leaving,
                floor=toward(scenario.board, until, least) if until else None,
            )
            search.reaches([until] if until else [])
        else:
            search = searched(scenario, terms, (origin,), most, self.leg.kind)
        spend(5 * len(costs := search.costs))
        return Routes(
            costs, lambda to: Route(costs[to], (*start.path, *search.path(to)[1:]), mode, sure)
        )

    def routes(
        self, until: Hex | None = None, via: Sequence[Hex] = (), most: int | None = None
    ) -> Routes:
        """The cheapest way to each hex where it may stop. With `until`, only that one is sure."""
        most, mode = self.left if most is None else most, self.mode
        start = Route(0, (), mode)
        for stop in via:
            if stop not in (found := self._search(start, most, stop)):
                return NOWHERE
            start = found[stop]
        found = self._search(start, most, until)
        beside = () if via or until in found else self._ways[self.origin]
        missed = [to for to in beside if to not in found.costs]
        steps = {to: self.cost(self.origin, to) for to in missed}
        lunges = {
            to: cost for to, cost in steps.items() if cost and cost > most and self.may_lunge(to)
        }
        costs = {**found.costs, **lunges}
        for at in (*self.game.state.fallout, *([] if start.path else [self.origin])):  # 18.2
            costs.pop(at, None)

        def route(to: Hex) -> Route:
            cost = costs[to]
            return Route(cost, (to,), mode) if to in lunges else found[to]

        return Routes(costs, route)


NOWHERE = Routes({}, dict[Hex, Route]().__getitem__)


@per_scenario(8)
def beyond(scenario: Scenario, side: Side, frontier: int) -> frozenset[Hex]:
    """The hexes on the enemy's side of a column."""
    forward = 1 if side == "west" else -1
    return frozenset(at for at in scenario.land if (scenario.column(at) - frontier) * forward > 0)
