"""Section 8: lines of communication."""

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.areas import Area, Links
from fulda.engine.wargame.derived import derived
from fulda.engine.wargame.memo import per_scenario

from ..game import Game
from ..scenario import Scenario
from ..setup.counters import Gait
from . import zones
from .movement import bounds, passage
from .nations import partisans
from .transport import waters

Ferries = tuple[tuple[Hex, Hex], ...]


@per_scenario(2)
def _edges(scenario: Scenario, side: Side) -> frozenset[Hex]:
    """Turkey's edge counts only outside the mountains (8.2.1)."""
    others = (at for edge in scenario.outline.sources.get(side, ()) for at in scenario.edge(edge))
    passable = (at for at in others if side == "east" or scenario.terrain(at).key != "mountain")
    return scenario.edge(scenario.outline.edges[side]).union(passable)


@per_scenario(64)
def _home_sources(scenario: Scenario, nation: str) -> tuple[frozenset[Hex], frozenset[Hex]]:
    """Its places, which it must hold, and its map edges, which it need not (8.2.6)."""
    row, home = scenario.nations[nation], scenario.lands[scenario.homeland(nation)]
    places = (scenario.cities & home or scenario.ports & home) if row.home_source else frozenset()
    if "major-city" in row.sources:
        places |= scenario.major_cities & home
    edges = (scenario.edge(feature) for feature in row.sources if feature != "major-city")
    return places, home & frozenset().union(*edges)


@derived
def _ports(game: Game, side: Side) -> frozenset[Hex]:
    ports = game.scenario.ports - game.neutral_ground
    return frozenset(game.held(side, ports))


@derived
def sources(game: Game, side: Side, nation: str) -> frozenset[Hex]:
    """8.2, with a nation's own if it has any (8.2.3, 8.2.4, 8.2.5)."""
    scenario = game.scenario
    if nation:
        places, edges = _home_sources(scenario, nation)
        found = _side_sources(game, side).union(
            edges, game.held(side, places - game.neutral_ground)
        )
    else:
        found = _side_sources(game, side)
    shut = [bound.shut(scenario) for bound in bounds.of_neutrals(game, side, nation)]
    return found.difference(*(found & each for each in shut))


@derived
def _side_sources(game: Game, side: Side) -> frozenset[Hex]:
    return _edges(game.scenario, side).union(waters.sources(game, side, _ports(game, side)))


@derived
def _cut(game: Game, side: Side) -> Area:
    """The enemy, and his zones and partisans where no friend keeps them open (8.1, 15.2)."""
    hostile = zones.against(game, side)
    if haunted := partisans.ground(game, side):
        hostile |= haunted - zones.exerted(game, side).hexes
    held = game.occupied(enemy_of(side)) | game.scenario.area(game.garrisons)
    return (hostile - game.occupied(side)) | held


@per_scenario(64)
def _passable(scenario: Scenario, gait: Gait) -> Area:
    rows = {id(row): row for row in map(scenario.terrain, scenario.country)}
    ways = {
        key
        for key, row in rows.items()
        if row.cost(gait) is not None and (gait.flies or not row.wilderness)
    }
    return scenario.grid.area(at for at in scenario.country if id(scenario.terrain(at)) in ways)


def _open(game: Game, side: Side, gait: Gait, nation: str) -> Area:
    scenario = game.scenario
    shut = passage.closed_ground(game, side, gait, bounds.of_side(game, side, nation))
    return _passable(scenario, gait) - scenario.area(shut)


def _usable(game: Game, side: Side, gait: Gait, nation: str) -> Area:
    """The hexes that a line can enter (8.1)."""
    return _open(game, side, gait, nation) - _cut(game, side)


@per_scenario()
def _crossings(scenario: Scenario) -> Ferries:
    """13.4.4: adjacent ports with the sea between them."""
    board, ports = scenario.board, scenario.ports
    pairs = ((at, to) for at in sorted(ports) for to in board.neighbours[at] if to in ports)
    return tuple(pair for pair in pairs if "sea" in board.between(*pair))


@per_scenario(24)
def _homeward(scenario: Scenario, gait: Gait, wading: bool) -> Links:
    """The steps of a line, turned round to lead from its source."""
    legs = passage.unbridged(scenario, gait) if wading else scenario.legs(gait)
    passable = _passable(scenario, gait)
    steps = scenario.alike.sorted_by(lambda at, before: at in passable and at in legs[before])
    return steps.get(True) or Links(scenario.grid, lambda _: (), ())


@per_scenario(24)
def _ferried(scenario: Scenario, gait: Gait, wading: bool, ferries: Ferries) -> Links:
    ports = [at for at, _ in ferries if at in _passable(scenario, gait)]
    by_land = _homeward(scenario, gait, wading)
    return Links(
        scenario.grid, lambda port: [to for at, to in ferries if at == port], ports, by_land
    )


def _steps(game: Game, side: Side, gait: Gait) -> Links:
    ports = _ports(game, side)
    ferries = tuple(pair for pair in _crossings(game.scenario) if ports.issuperset(pair))
    return _ferried(game.scenario, gait, passage.bridges_down(game, side, gait), ferries)


def network(game: Game, side: Side) -> tuple[Links, Area, Area]:
    """A mechanized line's steps, all the side's sources, and its ground with no enemy about."""
    nations = sorted({"", *(home_source(game, handle) for handle in game.belligerents(side))})
    found = frozenset().union(*(sources(game, side, nation) for nation in nations))
    return _steps(game, side, Gait()), game.scenario.area(found), _open(game, side, Gait(), "")


@derived
def _served(game: Game, side: Side, gait: Gait, nation: str) -> Area:
    """Where a unit would have a line. Its own hex cannot block it."""
    scenario, links = game.scenario, _steps(game, side, gait)
    goals, usable = scenario.area(sources(game, side, nation)), _usable(game, side, gait, nation)
    lines = links.flood(goals & usable, usable)
    return goals | lines | links.around(lines)


def home_source(game: Game, handle: str) -> str:
    """Its nation, if that has sources or ways that the rest of its side has not."""
    row = game.scenario.nations[game.nation(handle)]
    guest = row.nation == bounds.GUEST and game.state.hosts
    return row.nation if row.home_source or row.sources or guest else ""


def linked(game: Game, handle: str) -> Area:
    """Where the unit could trace a line, if it stood there."""
    scenario, side, gait = game.scenario, game.side_of(handle), game.counters[handle].line_gait
    if game.nation(handle) in scenario.factions:  # 8.2.7
        return scenario.grid.everywhere
    found = _served(game, side, gait, "") | scenario.area(game.neutral_ground)
    nation = home_source(game, handle)
    return found | _served(game, side, gait, nation) if nation else found


def linked_at(game: Game, handle: str, at: Hex) -> bool:
    """Most units can trace to their side's sources, so their nation's are seldom looked for."""
    side, gait = game.side_of(handle), game.counters[handle].line_gait
    return at in _served(game, side, gait, "") or at in linked(game, handle)


def isolated(game: Game, handle: str) -> bool:
    unit, at = game.units[handle], game.at(handle)
    if game.inactive(handle) or linked_at(game, handle, at):
        return False
    garrison = game.has(handle, "berlin") and not unit.sallied
    if garrison and "west-berlin" in game.board.cells[at].features:  # 8.2.1
        return False
    return game.now >= unit.lifted_until  # 12.1, 12.2, 13.2, 13.3


def locations(game: Game, side: Side) -> Area:
    """8.4: the places that are not isolated, as for a mechanized unit standing there."""
    return _served(game, side, Gait(), "")


def corridor(game: Game, side: Side, starts: frozenset[Hex], ends: frozenset[Hex]) -> bool:
    """Whether a line joins them by land alone, and only through hexes that the side holds."""
    scenario, gait = game.scenario, Gait()
    held = scenario.grid.area(game.held(side, scenario.owner))
    held -= scenario.area(game.neutral_ground)
    links = _homeward(scenario, gait, passage.bridges_down(game, side, gait))
    usable, goals = held & _usable(game, side, gait, ""), scenario.area(ends)
    joined = goals | links.around(links.flood(goals & usable, usable))
    return bool(joined & held & scenario.area(starts))
