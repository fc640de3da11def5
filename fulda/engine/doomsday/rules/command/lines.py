"""3.6 and 12.1: lines of communication.

A trace is first tried as if no friend negated a zone. That answer stands until the enemy moves,
so a side's own moves seldom cause a new search.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache, partial

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.areas import Area
from fulda.engine.wargame.derived import derived
from fulda.engine.wargame.memo import per_scenario
from fulda.engine.wargame.paths import Search, toward
from fulda.engine.wargame.recall import Terms

from ...game import Game
from ...scenario import ARMY_GROUPS, FAR, MP, ROAD_COSTS, Scenario
from ..movement import zones
from ..movement.routes import ways

ROAD_REACH = 3
_KEPT_TRACES = 4096

Chain = tuple[str, ...]
"""The Cadres and HQs that a line passes through, on its way to a source."""


def _within(
    scenario: Scenario, terms: Terms, origin: Hex, goals: frozenset[Hex], most: int
) -> bool:
    """The search is steered by the cost over an empty map, which is dear to find for each goal.

    So it first heads straight for a single goal. That can miss a way, but never makes one up.
    """
    if len(goals) == 1 and {origin, *goals} <= scenario.land:
        (goal,) = goals
        away = scenario.board.distance(origin, goal)
        if away * min(ROAD_COSTS.values()) > most:
            return False
        pace = min(MP, most // (away + 1))
        floor = toward(scenario.board, goal, pace)
        if pace > ROAD_COSTS["road"] and _reaches(terms, origin, goals, most, floor):
            return True
    field = scenario.range(goals, most)
    return origin in field and _reaches(terms, origin, goals, most, lambda at: field.get(at, FAR))


def _reaches(
    terms: Terms, origin: Hex, goals: frozenset[Hex], most: int, floor: Callable[[Hex], int]
) -> bool:
    ways, barred, entering, _ = terms
    search = Search(ways, {origin: 0}, most, barred=barred, entering=entering, floor=floor)
    return search.reaches(goals)


class _Terrain:
    """What stands in the way of one side's traces, and the answers that it has given."""

    def __init__(
        self,
        scenario: Scenario,
        zone: frozenset[Hex],
        shut: frozenset[Hex],
        fallout: frozenset[Hex],
    ) -> None:
        self.scenario, self.zone, self.shut, self.fallout = scenario, zone, shut, fallout
        # 3.6.6, 3.6.8
        self._terms = Terms(ways(scenario, "column", fallout), shut, dict.fromkeys(zone, MP))
        # A cache of a method would be a cycle, and outlive the position by many moves.
        self.within = lru_cache(_KEPT_TRACES)(partial(_within, scenario, self._terms))
        self._by_road: dict[frozenset[Hex], Area] = {}

    def by_road(self, goals: frozenset[Hex]) -> Area:
        """The hexes from which a few steps over open ground lead to a road to a goal."""
        if goals not in self._by_road:
            scenario, area = self.scenario, self.scenario.grid.area
            clear = scenario.grid.everywhere - area(self.shut | self.zone)
            paved, sources = clear - area(self.fallout), scenario.area(goals)  # 18.2
            network = scenario.by_road.flood(sources & paved, paved) | sources
            near = scenario.overland.flood(network & clear, clear, ROAD_REACH - 1)
            self._by_road[goals] = network | scenario.overland.around(near)
        return self._by_road[goals]

    def area(self, goals: Iterable[Hex], most: int) -> set[Hex]:
        return set(self._back_from(goals, most))

    def origins(self, goals: frozenset[Hex], most: int) -> set[Hex]:
        """`area`, with the enemy's own hexes, in which a trace may start though none may enter."""
        net, shut, tolls, _ = self._terms
        costs = self._back_from(goals - shut, most)

        def leads_out(at: Hex) -> bool:
            steps = net[at].items()
            return any(
                n in costs and costs[n] + step + tolls.get(n, 0) <= most for n, step in steps
            )

        return {*costs, *goals, *filter(leads_out, shut & self.scenario.land)}

    def _back_from(self, goals: Iterable[Hex], most: int) -> dict[Hex, int]:
        # The trace runs the other way, so it pays for a zone as this search leaves it.
        starts, (net, shut, tolls, _) = dict.fromkeys(goals, 0), self._terms
        return Search(net, starts, most, barred=shut, leaving=tolls).all()


_terrain = per_scenario(8)(_Terrain)


@derived
def _facing(game: Game, side: Side, negated: bool) -> _Terrain:
    """With `negated`, friends lift the zones in their hexes (3.7.2)."""
    enemy = enemy_of(side)
    zone = zones.unnegated(game, side) if negated else zones.against(game, side)
    shut = frozenset({*game.stacks[enemy], *game.apart[enemy]})
    return _terrain(game.scenario, zone, shut, frozenset(game.state.fallout))


def within(game: Game, side: Side, origin: Hex, goals: frozenset[Hex], points: int) -> bool:
    """Whether a trace from the origin reaches a goal in so many movement points."""
    trace = origin, goals, points * MP
    return _facing(game, side, False).within(*trace) or _facing(game, side, True).within(*trace)


def reaches(game: Game, handle: str, superior: str, points: int | None = None) -> bool:
    """Whether a piece is in another's range, or within these points of it."""
    origin, goal = game.units[handle].hex, game.units[superior].hex
    points = game.counters[superior].range if points is None else points
    side = game.side_of(handle)
    return bool(origin and goal and within(game, side, origin, frozenset([goal]), points))


def area(game: Game, side: Side, goals: Iterable[Hex], points: int) -> set[Hex]:
    """Every hex from which a trace would reach a goal."""
    return _facing(game, side, True).area(goals, points * MP)


@derived
def sources(game: Game, nation: str, sector: str) -> frozenset[Hex]:
    """A nation's sources that its side still holds; for NATO, those in one sector."""
    scenario = game.scenario
    side = scenario.side_of_nation(nation)
    return frozenset(
        at
        for at in scenario.sources[nation]
        if game.control(at) == side and (side == "east" or sector in ("", scenario.sector(at)))
    )


def _by_road(game: Game, handle: str) -> Iterator[Area]:
    """The last leg: three hexes to a road, then any length of it, and never through a zone."""
    scenario, side, nation = game.scenario, game.side_of(handle), game.nation(handle)
    allies = filter(game.at_war, scenario.nations_of(side))
    nations = allies if side == "west" and nation != "FR" else [nation]
    goals = frozenset().union(*(sources(game, n, "") for n in nations))
    return (_facing(game, side, negated).by_road(goals) for negated in (False, True))


@derived
def _active_hqs(game: Game, side: Side) -> list[str]:
    return [hq for hq in game.hqs(side) if not game.frozen(hq)]


def superiors(game: Game, handle: str, at: Hex) -> list[str]:
    """3.6.5: those on the map to which a piece standing here may trace."""
    counters, counter = game.counters, game.counters[handle]
    if counter.kind == "army-group":
        return []
    if counter.kind == "unit" and counter.division in counters:
        return game.alive([counter.division])
    hqs = _active_hqs(game, counter.side)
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


def _links(game: Game, handle: str, at: Hex) -> Iterator[tuple[frozenset[Hex], int, Chain]]:
    """The goals to try in turn, each with its range and its line. Only `at`'s sector matters."""
    counter, ranges = game.counters[handle], game.charts.openings[game.side_of(handle)]
    if own := sources(game, counter.nation, game.scenario.sector(at)):  # 3.6.3
        far = counter.is_hq or game.scenario.outline.edge_sources
        yield own, ranges.source_range if far else ranges.unit_range, ()
    for above in sorted(superiors(game, handle, at), key=lambda h: game.units[h].interdicted):
        if (rest := chain(game, above)) is not None:
            yield frozenset([game.at(above)]), game.counters[above].range, (above, *rest)


def trace(game: Game, handle: str, at: Hex) -> Chain | None:
    """3.6.4: every link of the line that the piece would have in this hex, its marker aside."""
    if game.counters[handle].kind == "army-group":
        return () if any(at in each for each in _by_road(game, handle)) else None
    side = game.side_of(handle)
    for goals, points, line in _links(game, handle, at):
        if within(game, side, at, goals, points):
            return line
    return None


class Linked:
    """The hexes in which `trace` would find a line: for asking about many, in one position."""

    def __init__(self, game: Game, handle: str) -> None:
        self._game, self._handle, self._side = game, handle, game.side_of(handle)
        self._by_sector: dict[str, list[Container[Hex]]] = {}

    def __contains__(self, at: object) -> bool:
        scenario = self._game.scenario
        if not isinstance(at, str) or at not in scenario.land:
            return False
        if (sector := scenario.sector(at)) not in self._by_sector:
            self._by_sector[sector] = self._areas(at)
        return any(at in each for each in self._by_sector[sector])

    def _areas(self, at: Hex) -> list[Container[Hex]]:
        game, handle = self._game, self._handle
        if game.counters[handle].kind == "army-group":
            return [*_by_road(game, handle)]
        terrain = _facing(game, self._side, True)
        return [
            terrain.origins(goals, points * MP) for goals, points, _ in _links(game, handle, at)
        ]


@derived
def _relayed(game: Game, handle: str, at: Hex) -> Chain | None:
    """The line of a Cadre or an HQ, which many others end with."""
    return trace(game, handle, at)


def chain(game: Game, handle: str) -> Chain | None:
    unit = game.units[handle]
    if not (at := unit.hex) or unit.out_of_contact:  # 13.4
        return None
    return _relayed(game, handle, at) if game.counters[handle].range else trace(game, handle, at)


def linked(game: Game, handle: str) -> bool:
    """Whether it has a line of communication now."""
    return chain(game, handle) is not None
