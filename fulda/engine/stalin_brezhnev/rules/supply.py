"""Tracing supply."""

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.areas import Area
from fulda.engine.wargame.derived import derived
from fulda.engine.wargame.supply import lines

from ..game import Game


def supplied(game: Game, handle: str) -> bool:
    """Asked as a move starts and at each battle. Its lack bars no move and costs no step:
    Brezhnev 10.1, 10.10, 10.11; Stalin 9.1, 9.9, 9.10.
    """
    at, side = game.at(handle), game.side_of(handle)
    if (exception := game.supply_exception(handle, at)) is not None:
        return exception
    return airlifted(game, side, at) or traces(game, side, at, game.sources_at(handle, at))


def airlifted(game: Game, side: Side, at: Hex) -> bool:
    """Brezhnev 10.18; Pincher 9.18; Sandown 9.17."""
    return at in game.state.airlifts and game.sky(at).air_superiority == side


def traces(game: Game, side: Side, start: Hex, sources: frozenset[Hex]) -> bool:
    """Whether a line runs from the hex to one of the sources. `supplied` adds the exceptions."""
    # Most lines need no friend in an enemy zone, and those stay good while the side moves.
    if start in _reached(game, side, sources, False):
        return True
    return start in network(game, side, sources)


@derived
def _zones(game: Game, side: Side) -> Area:
    return game.scenario.area(game.enemy_zones(side))


@derived
def _held(game: Game, side: Side, sources: frozenset[Hex]) -> Area:
    return game.scenario.area(frozenset([at for at in sources if game.holds_source(side, at)]))


@derived
def _cities(game: Game, side: Side) -> Area:
    return game.scenario.area(frozenset(filter(game.is_city, game.cities(side))))


@derived
def _reached(game: Game, side: Side, sources: frozenset[Hex], aided: bool) -> Area:
    """Where a line from the sources can end: even in an enemy zone, which it could not pass.

    Brezhnev 9.4, 10.2, 10.3, 10.4, 10.6, 10.17; Stalin 8.4, 9.2, 9.3, 9.4, 9.5, 9.12.
    """
    grid, links, enemy = game.scenario.grid, game.scenario.links, enemy_of(side)
    held = _held(game, side, sources)
    barred = game.occupied(enemy) | game.scenario.area(game.neutral_hexes) | _cities(game, enemy)
    friends = game.occupied(side) if aided else grid.nowhere
    passable = lines(links, held, grid.everywhere - barred, _zones(game, side), friends)
    return held | passable | links.around(passable)


def network(game: Game, side: Side, sources: frozenset[Hex]) -> Area:
    """Every hex that `traces` accepts."""
    return _reached(game, side, sources, True)


class SupplyArea:
    """Where a unit would be in supply, with every other unit staying where it is now."""

    def __init__(self, game: Game, handle: str) -> None:
        self._game, self._handle, self._side = game, handle, game.side_of(handle)
        self._networks: dict[frozenset[Hex], Area] = {}

    def __contains__(self, at: object) -> bool:
        game, handle = self._game, self._handle
        if not isinstance(at, str):
            return False
        if (exception := game.supply_exception(handle, at)) is not None:
            return exception
        if (sources := game.sources_at(handle, at)) not in self._networks:
            self._networks[sources] = network(game, self._side, sources)
        return at in self._networks[sources] or airlifted(game, self._side, at)
