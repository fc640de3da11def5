"""Section 8: lines of communication."""

from collections.abc import Iterable, Set

from ...core.board import Hex
from ...core.sides import Side
from ..counters import Gait
from ..war import War
from . import zones
from .passage import Passage, sea_open


def sources(game: War, side: Side, nation: str = "") -> frozenset[Hex]:
    """8.2, with a nation's own cities if it may trace to them."""
    world = game.scenario
    ports = [at for at in world.ports if sea_open(game, side, world.naval_zone.get(at, ""))]
    cities = world.cities & world.lands[nation] if nation else ()
    held = [at for at in (*ports, *cities) if game.holds(side, at)]
    return world.edge(world.outline.edges[side]).union(held)


def _partisan_ground(game: War, side: Side) -> set[Hex]:
    """15.2.4: partisans rise on the turn after their country joins the war."""
    world, state = game.scenario, game.state
    return {
        at
        for code, turn in state.joined.items()
        if turn < state.turn and world.nations[code].side != side
        for at in world.lands[code]
        if world.terrain(at).key in world.nations[code].partisans
        and at not in zones.exerted(game, side)
    }


def _flood(game: War, side: Side, gait: Gait, starts: Iterable[Hex], known: Set[Hex]) -> set[Hex]:
    world, passage = game.scenario, Passage(game, side, gait)
    cut = {*zones.against(game, side), *_partisan_ground(game, side)} - game.stacks[side].keys()
    ports = {at for at in world.ports if game.holds(side, at)}

    def usable(at: Hex) -> bool:
        return at not in cut and passage.open(at) and world.terrain(at).cost(gait) is not None

    queue = [at for at in starts if at not in known and usable(at)]
    found = {*known, *queue}
    for at in queue:
        onward = [to for to, _ in passage.steps(at) if to not in found and to not in cut]
        if at in ports:  # 13.4.4
            ferries = (to for to in game.board.neighbours[at] if to in ports and usable(to))
            onward += [
                to for to in ferries if to not in found and "sea" in game.board.between(at, to)
            ]
        found.update(onward)
        queue += onward
    return found


def _area(game: War, side: Side, gait: Gait, nation: str = "") -> Set[Hex]:
    def work() -> Set[Hex]:
        known = _area(game, side, gait) if nation else frozenset()
        return _flood(game, side, gait, sources(game, side, nation), known)

    return game.memo(("lines", side, gait, nation), work)


def home_source(game: War, handle: str) -> str:
    nation = game.nation(handle)
    return nation if game.scenario.nations[nation].home_source else ""


def area(game: War, handle: str) -> Set[Hex]:
    """The hexes that a line from the unit's sources can enter (8.1)."""
    gait = game.counters[handle].gait
    # Only what is barred matters to a line, and that is alike for all that do not fly.
    gait = gait if gait.flies else gait._replace(mobility="mechanized")
    return _area(game, game.side_of(handle), gait, home_source(game, handle))


def linked_at(game: War, handle: str, at: Hex) -> bool:
    """Whether the unit could trace a line if it stood in the hex."""
    lines = area(game, handle)
    if at in lines or at in game.neutral_ground:
        return True
    return any(to in lines for to, _ in Passage.of(game, handle).steps(at))


def isolated(game: War, handle: str) -> bool:
    unit, at = game.units[handle], game.at(handle)
    if game.now < unit.lifted_until:  # 12.1, 12.2, 13.2, 13.3
        return False
    garrison = game.has(handle, "berlin") and not unit.sallied
    if garrison and "west-berlin" in game.board.cells[at].features:  # 8.2.1
        return False
    return at not in game.neutral_ground and at not in area(game, handle)


def location_isolated(game: War, side: Side, at: Hex) -> bool:
    """8.4: as for a mechanized unit standing there."""
    lines = _area(game, side, Gait())
    if at in lines or at in game.memo(("sources", side), lambda: sources(game, side)):
        return False
    passage = game.memo((side, Gait(), ""), lambda: Passage(game, side, Gait()))
    return not any(to in lines for to, _ in passage.steps(at))
