"""What a move costs, and the cheapest way to make it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.budget import spend
from fulda.engine.core.title import Reach
from fulda.engine.wargame.paths import Table, toward
from fulda.engine.wargame.recall import Terms, searched

from ...game import Game
from ...setup.charts import MP
from .. import supply
from .pace import Crowds, Pace, zone_tolls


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
    full: Table[Hex, bool] = Table(lambda at: bool(game.closed(handles, at)))
    return Crowds(stacks, full.__getitem__)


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


def costs(game: Game, pace: Pace, start: Hex, budget: int, worst: bool) -> dict[Hex, int]:
    """Of each hex within budget, the start included."""
    near = game.board.near(start, pace.crowds.hexes, budget // pace.least).keys() - {start}
    barred = pace.barred.union(filter(pace.crowds.full, near))
    tolls = zone_tolls(pace.zones)
    terms = Terms(pace.legs.ways(worst, pace.air), barred, tolls, tolls)
    found = searched(game.scenario, terms, (start,), budget, pace.name).costs
    spend(2 * len(found))
    return dict(found)


def trace(game: Game, pace: Pace, stops: Sequence[Hex], worst: bool, budget: int) -> Route | None:
    """The cheapest route through the stops. Given a way, neighbouring stops join directly."""
    path = [stops[0]]
    for origin, stop in pairwise(stops):
        if len(stops) > 2 and stop in game.board.neighbours[origin]:
            if not pace.allows([origin, stop]):
                return None
            path.append(stop)
            continue
        search = pace.search(origin, budget, worst, toward(game.board, stop, pace.least))
        cost = search.cost(stop)
        spend(4 * len(search.costs))
        if cost is None:
            return None
        path += search.path(stop)[1:]
    best, most = pace.cost(path), pace.cost(path, worst=True)
    route = Route(pace, path, best, most)
    return route if (route.worst if worst else route.best) <= budget else None


def sure(game: Game, options: Sequence[Pace], stops: Sequence[Hex]) -> Route | None:
    """A route that no die can spoil, at the first pace that has one."""
    found = (trace(game, pace, stops, True, pace.allowance) for pace in options)
    return next(filter(None, found), None)


def choose(game: Game, options: Sequence[Pace], stops: Sequence[Hex]) -> Route | None:
    """A `sure` route if there is one, or else the one with most to spare."""
    if route := sure(game, options, stops):
        return route
    chancy = filter(None, (trace(game, pace, stops, False, pace.allowance) for pace in options))
    return max(chancy, key=lambda route: route.pace.allowance - route.best, default=None)


def reach(game: Game, handles: Sequence[str], options: Sequence[Pace]) -> dict[Hex, Reach]:
    start = game.at(handles[0])
    found: dict[Hex, Reach] = {}
    for worst in (False, True):
        for pace in reversed(options):
            found.update(
                (at, Reach(cost, worst))
                for at, cost in costs(game, pace, start, pace.allowance, worst).items()
                if not (pace.flies and game.closed(handles, at))
            )
    found.pop(start, None)
    return found
