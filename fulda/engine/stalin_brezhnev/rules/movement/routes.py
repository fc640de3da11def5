"""What a move costs, and the cheapest way to make it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.budget import spend
from fulda.engine.core.title import Reach

from ...game import Game
from ...setup.charts import MP
from .. import supply
from .pace import WORST_RIVER, Crowds, Pace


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


def crowds(game: Game, handles: Sequence[str]) -> Crowds:
    """Good only until a unit moves."""
    stacks = game.stacks[game.side_of(handles[0])]
    return Crowds(stacks, cache(lambda at: bool(game.closed(handles, at))))


def paces(game: Game, handles: Sequence[str], going_on: bool = False) -> list[Pace]:
    """How a stack can move from here: afresh, or `going_on` with what its move has left."""
    marches = {h: march for h in handles if going_on and (march := game.units[h].march)}
    if not marches:
        return game.paces({h: supply.supplied(game, h) for h in handles})
    spent = max(march.spent for march in marches.values())
    return [
        replace(pace, allowance=pace.allowance - spent)
        for pace in game.paces({h: march.supplied for h, march in marches.items()})
        if all(pace.name in march.paces for march in marches.values())
    ]


def search(
    game: Game, pace: Pace, start: Hex, budget: int, worst: bool, goal: Hex | None = None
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


def trace(game: Game, pace: Pace, stops: Sequence[Hex], worst: bool, budget: int) -> Route | None:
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


def choose(game: Game, options: Iterable[Pace], stops: Sequence[Hex]) -> Route | None:
    """A route that no die can spoil if there is one, or else the one with most to spare."""
    chancy = []
    for pace in options:
        if route := trace(game, pace, stops, True, pace.allowance):
            return route
        if route := trace(game, pace, stops, False, pace.allowance):
            chancy.append(route)
    return max(chancy, key=lambda route: route.pace.allowance - route.best, default=None)


def reach(game: Game, handles: Sequence[str], options: Sequence[Pace]) -> dict[Hex, Reach]:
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
