"""3.6 and 12.1: lines of communication.

A trace is an A* search steered by the cost over an empty map, which the scenario keeps. It is
first tried as if no friend negated a zone. That answer stands until the enemy moves, so a side's
own moves seldom cause a new search.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from heapq import heapify, heappop, heappush

from fulda.engine.core.board import Hex
from fulda.engine.core.search import cheapest
from fulda.engine.core.sides import Side, enemy_of

from ...game import Game
from ...scenario import ARMY_GROUPS, FAR, MP
from ..movement import zones

ROAD_REACH = 3

Chain = tuple[str, ...]
"""The Cadres and HQs that a line passes through, on its way to a source."""


def _shut(game: Game, side: Side) -> frozenset[Hex]:
    enemy = enemy_of(side)
    return game.memo("held", lambda: frozenset({*game.stacks[enemy], *game.posts[enemy]}), of=enemy)


def _felt(game: Game, side: Side) -> frozenset[Hex]:
    """3.7.2: the enemy's zones that no friendly unit negates."""
    return game.memo(
        ("felt", side), lambda: zones.against(game, side).difference(game.stacks[side])
    )


def _traced(game: Game, side: Side, key: object, search: Callable[[Container[Hex]], bool]) -> bool:
    """`search` is given the hexes in which it meets a zone."""
    sure = game.memo(key, lambda: search(zones.against(game, side)), of=enemy_of(side))
    return sure or game.memo((side, key), lambda: search(_felt(game, side)))


def _net(game: Game, at: Hex) -> Iterable[tuple[Hex, int]]:
    """3.6.8: as a unit in Road Column would pay. Fallout has no roads (18.2)."""
    scenario, fallout = game.scenario, game.state.fallout
    if not fallout:
        return scenario.convoy[at].items()
    return [
        (to, scenario.country[at][to] if at in fallout or to in fallout else cost)
        for to, cost in scenario.convoy[at].items()
    ]


def within(game: Game, side: Side, origin: Hex, goals: frozenset[Hex], points: int) -> bool:
    """Whether a trace from the origin reaches a goal in so many movement points."""
    most = points * MP
    floor = game.scenario.range(goals, most)
    if origin not in floor:
        return False

    def search(zone: Container[Hex]) -> bool:
        shut = _shut(game, side)
        best, frontier = {origin: 0}, [(floor[origin], floor[origin], origin)]
        while frontier:
            _, left, at = heappop(frontier)
            if not left:
                return True
            for to, step in _net(game, at):
                if to in floor and to not in shut:
                    cost = best[at] + step + MP * (to in zone)
                    if cost + floor[to] <= most and cost < best.get(to, FAR):
                        best[to] = cost
                        heappush(frontier, (cost + floor[to], floor[to], to))
        return False

    return _traced(game, side, (origin, goals, points), search)


def reaches(game: Game, handle: str, superior: str, points: int | None = None) -> bool:
    """Whether a piece is in another's range, or within these points of it."""
    origin, goal = game.units[handle].hex, game.units[superior].hex
    points = game.counters[superior].range if points is None else points
    side = game.side_of(handle)
    return bool(origin and goal and within(game, side, origin, frozenset([goal]), points))


def area(game: Game, side: Side, goals: Iterable[Hex], points: int) -> set[Hex]:
    """Every hex from which a trace would reach a goal."""
    shut, zone = _shut(game, side), _felt(game, side)

    def backward(at: Hex) -> Iterator[tuple[Hex, int]]:
        # The trace runs the other way, so it pays for the zone in `at`, not in `to`.
        return ((to, step + MP * (at in zone)) for to, step in _net(game, at) if to not in shut)

    return set(cheapest(dict.fromkeys(goals, 0), backward, points * MP))


def sources(game: Game, nation: str, sector: str = "") -> frozenset[Hex]:
    """A nation's sources that its side still holds; for NATO, those in one sector."""
    scenario = game.scenario
    side = scenario.side_of_nation(nation)
    return frozenset(
        at
        for at in scenario.sources[nation]
        if game.control(at) == side and (side == "east" or sector in ("", scenario.sector(at)))
    )


def _by_road(game: Game, handle: str, origin: Hex) -> bool:
    """The last leg: three hexes to a road, then any length of it, and never through a zone."""
    scenario, side, nation = game.scenario, game.side_of(handle), game.nation(handle)
    allies = [n for n in scenario.sources if scenario.side_of_nation(n) == side and game.at_war(n)]
    nations = allies if side == "west" and nation != "FR" else [nation]
    goals = frozenset(at for n in nations for at in sources(game, n))

    def search(zone: Container[Hex]) -> bool:
        floor, shut, fallout = scenario.field("roads", goals), _shut(game, side), game.state.fallout

        def onward(steps: Iterable[Hex]) -> list[Hex]:
            return [to for to in steps if to not in shut and to not in zone]

        seen = {origin}
        for _ in range(ROAD_REACH):
            seen |= {to for at in seen for to in onward(scenario.country[at])}
        frontier = [(floor[at], at) for at in seen if at in floor]
        heapify(frontier)
        while frontier:
            left, at = heappop(frontier)
            if not left:
                return True
            for to in onward(scenario.roads[at]):
                if to not in seen and to not in fallout and at not in fallout:
                    seen.add(to)
                    heappush(frontier, (floor[to], to))
        return False

    return _traced(game, side, (origin, goals), search)


def superiors(game: Game, handle: str, at: Hex) -> list[str]:
    """3.6.5: those on the map to which a piece standing here may trace."""
    counters, counter = game.counters, game.counters[handle]
    if counter.kind == "army-group":
        return []
    if counter.kind == "unit" and counter.division in counters:
        return game.alive([counter.division])
    hqs = [hq for hq in game.hqs(counter.side) if not game.frozen(hq)]
    if counter.nation == "FR":  # 19.2
        hqs = [hq for hq in hqs if game.nation(hq) == "FR"]
    if counter.kind == "corps":
        groups = [hq for hq in hqs if counters[hq].kind == "army-group"]
        wanted = ARMY_GROUPS.get(game.scenario.sector(at)) if counter.side == "west" else None
        return [hq for hq in groups if wanted in (None, hq) or hq not in ARMY_GROUPS.values()]
    if counter.corps not in counters or game.units[counter.corps].eliminated:  # 17.0
        return hqs
    ally = counter.side == "east" and counter.nation != "SU"
    soviet = [h for h in hqs if ally and game.nation(h) == "SU" and counters[h].kind == "corps"]
    return [hq for hq in hqs if hq == counter.corps] + soviet


def trace(game: Game, handle: str, at: Hex) -> Chain | None:
    """The line that the piece would have in this hex, its own marker aside."""
    counter, side = game.counters[handle], game.side_of(handle)
    if counter.kind == "army-group":
        return () if _by_road(game, handle, at) else None
    own, ranges = (
        sources(game, counter.nation, game.scenario.sector(at)),
        game.charts.openings[side],
    )
    far = counter.is_hq or game.scenario.outline.edge_sources
    if own and within(game, side, at, own, ranges.source_range if far else ranges.unit_range):
        return ()  # 3.6.3
    for above in sorted(superiors(game, handle, at), key=lambda h: game.units[h].interdicted):
        goal = frozenset([game.at(above)])
        rest = chain(game, above)
        if rest is not None and within(game, side, at, goal, game.counters[above].range):
            return above, *rest
    return None


def chain(game: Game, handle: str) -> Chain | None:
    unit = game.units[handle]
    if not (at := unit.hex) or unit.out_of_contact:  # 13.4
        return None
    return game.memo(("chain", handle), lambda: trace(game, handle, at))


def linked(game: Game, handle: str) -> bool:
    """Whether it has a line of communication now."""
    return chain(game, handle) is not None
