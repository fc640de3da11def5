"""Tracing supply."""

from heapq import heappop, heappush

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of

from ..game import Game


def supplied(game: Game, handle: str) -> bool:
    at, side = game.at(handle), game.side_of(handle)
    if (exception := game.supply_exception(handle, at)) is not None:
        return exception
    return airlifted(game, side, at) or traces(game, side, at, game.sources_at(handle, at))


def airlifted(game: Game, side: Side, at: Hex) -> bool:
    return at in game.state.airlifts and game.sky(at).air_superiority == side


def blocked(game: Game, side: Side) -> set[Hex]:
    """Hexes that no line may pass: enemy units, enemy cities, and zones with no friend in them."""

    def work() -> set[Hex]:
        hexes = set(game.enemy_zones(side)).difference(game.stacks[side])
        hexes.update(game.enemy_hexes(side), filter(game.is_city, game.cities(enemy_of(side))))
        hexes.update(game.neutral_hexes)
        return hexes

    return game.memo(("blocked", side), work)


def _open_sources(game: Game, side: Side, sources: frozenset[Hex]) -> set[Hex]:

    def work() -> set[Hex]:
        return {at for at in sources - blocked(game, side) if game.holds_source(side, at)}

    return game.memo(("open", side, sources), work)


def traces(game: Game, side: Side, start: Hex, sources: frozenset[Hex]) -> bool:
    """Whether a line runs from a source into `start`, which may itself be in an enemy zone."""
    if start in sources and game.holds_source(side, start):
        return True
    goals, closed = _open_sources(game, side, sources), blocked(game, side)
    distance, overland = game.scenario.distances(sources), game.scenario.overland
    if not goals or start not in distance:
        return False
    # Lines run together, so one unit's search shortens the next.
    linked = game.memo(("linked", side, sources), lambda: set(goals))
    # Heading for the source first finds an open line in a few dozen steps.
    frontier, seen = [(0, start)], {start}
    while frontier:
        for step in overland[heappop(frontier)[1]]:
            if step in linked:
                if start not in closed:  # Or else it may join pockets that no line could.
                    linked.update(seen)
                return True
            if step not in seen and step not in closed:
                seen.add(step)
                heappush(frontier, (distance[step], step))
    return False


def network(game: Game, side: Side, sources: frozenset[Hex]) -> set[Hex]:
    """Every hex that `traces` would accept."""

    def work() -> set[Hex]:
        closed, overland = blocked(game, side), game.scenario.overland
        frontier = list(_open_sources(game, side, sources))
        reached = {at for at in sources if game.holds_source(side, at)}
        while frontier:
            for step in overland[frontier.pop()]:
                if step not in reached:
                    reached.add(step)
                    if step not in closed:
                        frontier.append(step)
        return reached

    return game.memo(("network", side, sources), work)


class SupplyArea:
    """Where a unit would be in supply, with every other unit staying where it is now."""

    def __init__(self, game: Game, handle: str) -> None:
        self._game, self._handle, self._side = game, handle, game.side_of(handle)
        self._networks: dict[frozenset[Hex], set[Hex]] = {}

    def __contains__(self, at: object) -> bool:
        game, handle = self._game, self._handle
        if not isinstance(at, str):
            return False
        if (exception := game.supply_exception(handle, at)) is not None:
            return exception
        if (sources := game.sources_at(handle, at)) not in self._networks:
            self._networks[sources] = network(game, self._side, sources)
        return at in self._networks[sources] or airlifted(game, self._side, at)
