"""3.6 and 12.1: lines of communication.

A trace is first tried as if no friend negated a zone. That answer stands until the enemy moves,
so a side's own moves seldom cause a new search.
"""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache, partial

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.areas import Area
from fulda.engine.wargame.derived import derived
from fulda.engine.wargame.memo import per_scenario
from fulda.engine.wargame.paths import Search
from fulda.engine.wargame.recall import Terms

from ...game import Game
from ...scenario import ARMY_GROUPS, FAR, MP, Scenario
from ..movement import zones
from ..movement.routes import ways

ROAD_REACH = 3
_KEPT_TRACES = 4096

Chain = tuple[str, ...]
"""The Cadres and HQs that a line passes through, on its way to a source."""
Within = Callable[[Game, Side, Hex, frozenset[Hex], int], bool]


def _within(
    scenario: Scenario, terms: Terms, origin: Hex, goals: frozenset[Hex], most: int
) -> bool:
    """The search is steered by the cost over an empty map."""
    floor = scenario.range(goals, most)
    return origin in floor and Search(
        terms.ways,
        {origin: 0},
        most,
        barred=terms.barred,
        entering=terms.entering,
        floor=lambda at: floor.get(at, FAR),
    ).reaches(goals)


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

    @cached_property
    def _clear(self) -> Area:
        grid = self.scenario.grid
        return grid.everywhere - grid.area(self.shut | self.zone)

    def by_road(self, origin: Hex, goals: frozenset[Hex]) -> bool:
        scenario, area = self.scenario, self.scenario.grid.area
        paved, sources = self._clear - area(self.fallout), area(goals)  # 18.2
        network = scenario.by_road.flood(sources & paved, paved) | sources
        return bool(scenario.overland.flood(area([origin]), self._clear, ROAD_REACH) & network)

    def area(self, goals: Iterable[Hex], most: int) -> set[Hex]:
        # The trace runs the other way, so it pays for a zone as this search leaves it.
        starts, (net, shut, tolls, _) = dict.fromkeys(goals, 0), self._terms
        return set(Search(net, starts, most, barred=shut, leaving=tolls).all())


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


def flooding() -> Within:
    """As `within`, with one search for each goal: for asking about a whole map, in one position."""
    areas: dict[tuple[frozenset[Hex], int], set[Hex]] = {}

    def in_area(game: Game, side: Side, origin: Hex, goals: frozenset[Hex], points: int) -> bool:
        if origin in _facing(game, side, True).shut:
            return within(game, side, origin, goals, points)
        if (goals, points) not in areas:
            areas[goals, points] = area(game, side, goals, points)
        return origin in areas[goals, points]

    return in_area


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


def _by_road(game: Game, handle: str, origin: Hex) -> bool:
    """The last leg: three hexes to a road, then any length of it, and never through a zone."""
    scenario, side, nation = game.scenario, game.side_of(handle), game.nation(handle)
    allies = filter(game.at_war, scenario.nations_of(side))
    nations = allies if side == "west" and nation != "FR" else [nation]
    goals = frozenset(at for n in nations for at in sources(game, n, ""))
    return any(_facing(game, side, negated).by_road(origin, goals) for negated in (False, True))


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


def trace(game: Game, handle: str, at: Hex, within: Within = within) -> Chain | None:
    """3.6.4: every link of the line that the piece would have in this hex, its marker aside."""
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
