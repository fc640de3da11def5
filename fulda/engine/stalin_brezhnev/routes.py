"""What a move costs, and the cheapest way to make it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from ..core.board import Hex
from ..core.budget import spend
from ..core.title import Reach
from . import supply
from .theatre import MP
from .war import War

WORST_RIVER = 2 * MP
"""How much more than its best a rolled crossing can cost."""


class Leg(NamedTuple):
    to: Hex
    cost: int
    """Terrain and river, on the best roll."""
    crossing: bool = False
    """A river cost is paid, so enemy air charges for the hexside too."""
    rolled: bool = False


Legs = Mapping[Hex, Sequence[Leg]]


class Crowds(NamedTuple):
    """Friendly stacks. Whether the movers may pass through one is asked only on coming to it."""

    hexes: Collection[Hex] = ()
    full: Callable[[Hex], bool] = bool


@dataclass(frozen=True)
class Pace:
    """One kind of movement, as it applies to one stack now."""

    name: str
    rule: str
    allowance: int
    legs: Legs
    barred: Collection[Hex]
    zones: Collection[Hex] = ()
    """Hexes that cost a point to enter and a point to leave."""
    air: Collection[Hex] = ()
    flies: bool = False
    """Passes over what it could not stop in, and takes control only where it lands."""
    least: int = MP
    """The cheapest leg, which bounds a search."""
    warning: str = ""
    """A consequence of using it, for which no order by intent may choose it."""
    crowds: Crowds = field(default_factory=Crowds)

    def bars(self, at: Hex) -> bool:
        return at in self.barred or (at in self.crowds.hexes and self.crowds.full(at))

    def cost(self, origin: Hex, leg: Leg) -> int:
        tolls = (origin in self.zones) + (leg.to in self.zones)
        return leg.cost + MP * (tolls + (1 + leg.crossing) * (leg.to in self.air))

    def leg(self, origin: Hex, to: Hex) -> Leg | None:
        if self.bars(to):
            return None
        return next((leg for leg in self.legs[origin] if leg.to == to), None)

    def allows(self, path: Sequence[Hex]) -> bool:
        return all(self.leg(a, b) for a, b in pairwise(path))


class Route(NamedTuple):
    pace: Pace
    path: list[Hex]
    best: int
    worst: int

    @property
    def sure(self) -> bool:
        return self.worst <= self.pace.allowance


def points(cost: int) -> str:
    return f"{cost / MP:g}"


def crowds(game: War, handles: Sequence[str]) -> Crowds:
    """Good only until a unit moves."""
    stacks = game.stacks[game.side_of(handles[0])]
    return Crowds(stacks, cache(lambda at: bool(game.closed(handles, at))))


def paces(game: War, handles: Sequence[str], going_on: bool = False) -> list[Pace]:
    """How a stack can move from here: afresh, or `going_on` with what its move has left."""
    marches = {h: march for h in handles if going_on and (march := game.units[h].march)}
    if not marches:
        return game.rules.paces(game, {h: supply.supplied(game, h) for h in handles})
    spent = max(march.spent for march in marches.values())
    return [
        replace(pace, allowance=pace.allowance - spent)
        for pace in game.rules.paces(game, {h: march.supplied for h, march in marches.items()})
        if all(pace.name in march.paces for march in marches.values())
    ]


def search(
    game: War, pace: Pace, start: Hex, budget: int, worst: bool, goal: Hex | None = None
) -> tuple[dict[Hex, int], dict[Hex, Hex]]:
    """The cost of each hex within budget and the hex before it. A goal cuts the search short."""
    costs, before = {start: 0}, {start: start}
    frontier = [(0, 0, start)]
    legs, barred, zones, air = pace.legs, pace.barred, pace.zones, pace.air
    crowded, full = pace.crowds
    cells, luck = game.board.cells, WORST_RIVER * worst
    if goal and cells[goal].sheet != cells[start].sheet:
        return costs, before
    least, (_, goal_q, goal_r, *_) = pace.least * bool(goal), cells[goal or start]
    while frontier:
        _, spent, at = heappop(frontier)
        if at == goal:
            break
        if spent > costs[at]:
            continue
        if at in zones:
            spent += MP
        # `Pace.cost` and `Board.distance` are written out: the staff spends its time here.
        for to, cost, crossing, rolled in legs[at]:
            if to in barred or (to in crowded and full(to)):
                continue
            total = spent + cost
            if rolled:
                total += luck
            if to in zones:
                total += MP
            if to in air:
                total += MP + MP * crossing
            if total < costs.get(to, budget + 1):
                estimate = total
                if least:
                    cell = cells[to]
                    dq, dr = cell.q - goal_q, cell.r - goal_r
                    estimate += least * ((abs(dq) + abs(dr) + abs(dq + dr)) // 2)
                if estimate <= budget:
                    costs[to], before[to] = total, at
                    heappush(frontier, (estimate, total, to))
    spend(2 * len(costs))
    return costs, before


def trace(game: War, pace: Pace, stops: Sequence[Hex], worst: bool, budget: int) -> Route | None:
    """The cheapest route through the stops. Given a way, neighbouring stops join directly."""
    path = [stops[0]]
    for origin, stop in pairwise(stops):
        if len(stops) > 2 and stop in game.board.neighbours[origin]:
            if not pace.leg(origin, stop):
                return None
            path.append(stop)
            continue
        _, before = search(game, pace, origin, budget, worst, stop)
        if stop not in before:
            return None
        back = [stop]
        while back[-1] != origin:
            back.append(before[back[-1]])
        path += reversed(back[:-1])
    legs = [(a, leg) for a, b in pairwise(path) if (leg := pace.leg(a, b))]
    best = sum(pace.cost(origin, leg) for origin, leg in legs)
    route = Route(pace, path, best, best + WORST_RIVER * sum(leg.rolled for _, leg in legs))
    return route if (route.worst if worst else route.best) <= budget else None


def choose(game: War, options: Iterable[Pace], stops: Sequence[Hex]) -> Route | None:
    """A route that no die can spoil if there is one, or else the one with most to spare."""
    chancy = []
    for pace in options:
        if route := trace(game, pace, stops, True, pace.allowance):
            return route
        if route := trace(game, pace, stops, False, pace.allowance):
            chancy.append(route)
    return max(chancy, key=lambda route: route.pace.allowance - route.best, default=None)


def reach(game: War, handles: Sequence[str], options: Sequence[Pace]) -> dict[Hex, Reach]:
    start = game.at(handles[0])
    found: dict[Hex, Reach] = {}
    for worst in (False, True):
        for pace in reversed(options):
            costs, _ = search(game, pace, start, pace.allowance, worst)
            found.update(
                (at, Reach(cost, worst))
                for at, cost in costs.items()
                if not (pace.flies and game.closed(handles, at))
            )
    found.pop(start, None)
    return found
