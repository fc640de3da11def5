"""Section 8: lines of communication."""

from collections.abc import Hashable, Iterator, Mapping
from heapq import heappop, heappush

from fulda.engine.core.board import Hex
from fulda.engine.core.memo import per_scenario
from fulda.engine.core.search import cheapest
from fulda.engine.core.sides import Side

from ..game import Game
from ..scenario import Scenario
from ..setup.counters import Gait
from . import zones
from .movement import bounds
from .movement.passage import Passage
from .nations import partisans
from .transport import waters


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


def sources(game: Game, side: Side, nation: str = "") -> frozenset[Hex]:
    """8.2, with a nation's own if it has any."""

    def work() -> frozenset[Hex]:
        scenario = game.scenario
        found = game.memo(("harbours", side), lambda: _harbours(game, side)) | _edges(
            scenario, side
        )
        if nation:
            places, edges = _home_sources(scenario, nation)
            found = found.union(edges, (at for at in places if game.holds(side, at)))
        shut = [bound.shut(scenario) for bound in bounds.of_neutrals(game, side, nation)]
        return found.difference(*(found & each for each in shut))

    return game.memo(("sources", side, nation), work)


def _ports(game: Game, side: Side) -> frozenset[Hex]:
    return frozenset(at for at in game.scenario.ports if game.holds(side, at))


def _harbours(game: Game, side: Side) -> frozenset[Hex]:
    ports = game.memo(("ports", side), lambda: _ports(game, side))
    return frozenset(at for at in ports if waters.is_source(game, side, at))


def _cut(game: Game, side: Side) -> frozenset[Hex]:
    """Enemy zones and partisan ground, where no friendly unit keeps them open (8.1, 15.2)."""
    haunted = partisans.ground(game, side)
    unpatrolled = haunted.difference(zones.exerted(game, side)) if haunted else haunted
    return unpatrolled.union(zones.against(game, side)).difference(game.stacks[side])


@per_scenario(64)
def _barred(scenario: Scenario, gait: Gait) -> frozenset[Hex]:
    terrains = ((at, scenario.terrain(at)) for at in scenario.country)
    return frozenset(
        at for at, row in terrains if row.cost(gait) is None or (row.wilderness and not gait.flies)
    )


@per_scenario(64)
def _answers(scenario: Scenario, facts: Hashable) -> dict[Hex, bool]:
    return {}


class Lines:
    """The hexes that a line from some sources can enter (8.1).

    Each question searches toward the sources and keeps what it learns, so no answer costs the map.
    """

    def __init__(self, game: Game, side: Side, gait: Gait, nation: str = "") -> None:
        scenario, goals = game.scenario, sources(game, side, nation)
        self._game, self._goals = game, goals
        self._ferries = game.memo(("ports", side), lambda: _ports(game, side))
        self._passage = Passage(game, side, gait, bounds.of_side(game, side, nation))
        self._cut = game.memo(("cut", side), lambda: _cut(game, side))
        self._barred = _barred(scenario, gait)
        self._away = _compass(scenario, side)
        # Most moves, and most phases, change none of this, so the answers outlive the position.
        facts = gait, goals, self._cut, self._ferries, self._passage.obstacles
        self._known = _answers(scenario, facts)

    def usable(self, at: Hex) -> bool:
        return at not in self._cut and at not in self._barred and self._passage.open(at)

    def _onward(self, at: Hex) -> Iterator[Hex]:
        game = self._game
        yield from (to for to, _ in self._passage.steps(at))
        if at in self._ferries:  # 13.4.4
            for to in game.board.neighbours[at]:
                if to in self._ferries and "sea" in game.board.between(at, to):
                    yield to

    def __contains__(self, at: Hex) -> bool:
        known, away = self._known, self._away
        if at in known:
            return known[at]
        if not self.usable(at):
            return False
        seen, frontier, linked = {at}, [(0, at)], at in self._goals
        while frontier and not linked:
            for to in self._onward(heappop(frontier)[1]):
                if known.get(to):
                    linked = True
                elif to not in seen and self.usable(to):
                    seen.add(to)
                    heappush(frontier, (away.get(to, 0), to))
                    linked |= to in self._goals
        known.update(dict.fromkeys(seen, linked))
        return linked

    def serve(self, at: Hex) -> bool:
        """Whether a unit standing there would have a line. Its own hex cannot block it."""
        return (
            self._known.get(at)
            or at in self
            or at in self._goals
            or any(to in self for to in self._onward(at))
        )


@per_scenario(2)
def _compass(scenario: Scenario, side: Side) -> Mapping[Hex, int]:
    """Hexes to the likely sources. They only steer the search."""
    seas = {
        key for key, sea in scenario.outline.seas.items() if side in sea.groups and not sea.needs
    }
    ports = (at for at in scenario.ports if scenario.naval_zone.get(at) in seas)
    return scenario.gaps(
        _edges(scenario, side).union(at for at in ports if scenario.owner.get(at) == side)
    )


def _lines(game: Game, side: Side, gait: Gait, nation: str = "") -> Lines:
    return game.memo(("lines", side, gait, nation), lambda: Lines(game, side, gait, nation))


def home_source(game: Game, handle: str) -> str:
    """Its nation, if that has sources or ways that the rest of its side has not."""
    row = game.scenario.nations[game.nation(handle)]
    guest = row.nation == bounds.GUEST and game.state.hosts
    return row.nation if row.home_source or row.sources or guest else ""


def linked_at(game: Game, handle: str, at: Hex) -> bool:
    """Whether the unit could trace a line if it stood in the hex."""
    if at in game.neutral_ground or game.nation(handle) in game.scenario.factions:  # 8.2.7
        return True
    side, gait = game.side_of(handle), game.counters[handle].line_gait
    if _lines(game, side, gait).serve(at):
        return True
    nation = home_source(game, handle)
    return bool(nation) and _lines(game, side, gait, nation).serve(at)


def isolated(game: Game, handle: str) -> bool:
    unit, at = game.units[handle], game.at(handle)
    if game.now < unit.lifted_until or game.inactive(handle):  # 12.1, 12.2, 13.2, 13.3
        return False
    garrison = game.has(handle, "berlin") and not unit.sallied
    if garrison and "west-berlin" in game.board.cells[at].features:  # 8.2.1
        return False
    return not linked_at(game, handle, at)


def location_isolated(game: Game, side: Side, at: Hex) -> bool:
    """8.4: as for a mechanized unit standing there."""
    return not _lines(game, side, Gait()).serve(at)


def corridor(game: Game, side: Side, starts: frozenset[Hex], ends: frozenset[Hex]) -> bool:
    """Whether a line joins them by land alone, and only through hexes that the side holds."""
    lines, passage = _lines(game, side, Gait()), Passage(game, side, Gait())

    def onward(at: Hex) -> Iterator[tuple[Hex, int]]:
        return ((to, 1) for to, _ in passage.steps(at) if game.holds(side, to) and lines.usable(to))

    held = {at: 0 for at in starts if game.holds(side, at)}
    return not ends.isdisjoint(cheapest(held, onward))
