"""Section 11: what each hex costs, and the kinds of movement open to a stack."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.areas import Area
from fulda.engine.wargame.derived import derived
from fulda.engine.wargame.memo import per_scenario

from ...setup.charts import MP
from ...setup.stalin import StalinScenario
from .. import supply
from ..movement.pace import Leg, Legs, Pace
from ..movement.routes import crowds
from . import neutrals
from .books.book import Book
from .game import StalinGame

ROAD = MP // 2


class Going(NamedTuple):
    """All that the cost of a leg depends on, besides the map."""

    mountain: bool
    flooded: bool
    blasts: frozenset[Hex]
    neutral: frozenset[Hex]
    strafed: frozenset[Hex]
    """In range of enemy air, on a map with roads."""
    hostile: frozenset[Hex]
    """Un-nuked enemy cities, on a map with roads."""


def _leg(scenario: StalinScenario, going: Going, origin: Hex, to: Hex) -> Leg:
    """Stalin 11.12; Sandown 11.16."""
    ends = origin, to
    hexside, intact = scenario.board.between(origin, to), going.blasts.isdisjoint(ends)
    road = "road" in hexside and intact  # Sandown 11.16, 13.7
    if road and going.strafed.isdisjoint(ends) and to not in going.hostile:
        return Leg(ROAD)
    terrain = scenario.ground(to, to in going.blasts, going.flooded)
    cost = terrain.mountain_cost if going.mountain else terrain.cost
    if "pass" in hexside and intact:  # Pincher 11.10
        cost = 1
    bridged = scenario.book_of[scenario.board.cells[to].sheet].city_bridges and any(  # 11.12
        at in scenario.cities and at not in going.blasts for at in ends
    )
    river = scenario.river(origin, to) and not bridged
    return Leg(MP * (cost + 1 if river else cost), river)


@per_scenario(8)
def _legs(scenario: StalinScenario, going: Going) -> Legs:
    def out_of(origin: Hex) -> Mapping[Hex, Leg]:
        around: Iterable[Hex] = scenario.overland[origin]
        # Entering a neutral frees its zones of control, so leaving again takes a `continue`.
        if origin in going.neutral:
            around = filter(going.neutral.__contains__, around)
        return {to: _leg(scenario, going, origin, to) for to in around}

    return Legs(out_of)


def toll(game: StalinGame, at: Hex) -> int:
    """10.3: what a Soviet unit pays for its hex of entry."""
    strafed = at in game.under_air("west")
    by_road = "road-entry-soviet" in game.board.cells[at].features
    on_road = by_road and not strafed and at not in game.state.blasts
    cost = ROAD if on_road else MP * game.terrain(at).cost
    if strafed:
        cost += MP
    return cost + MP if at in game.enemy_zones("east") else cost


def _overland(game: StalinGame, handle: str) -> bool:
    """Pincher 11.16: aerial supply does not allow column movement."""
    at, side = game.at(handle), game.side_of(handle)
    if (march := game.units[handle].march) or not supply.airlifted(game, side, at):
        return not march or "column" in march.paces
    return bool(game.supply_exception(handle, at)) or supply.traces(
        game, side, at, game.sources(handle)
    )


@per_scenario(16)
def _united(scenario: StalinScenario, *parts: frozenset[Hex]) -> frozenset[Hex]:
    """Every stack of a phase is barred from much the same hundreds of hexes."""
    return frozenset[Hex]().union(*parts)


@derived
def _held(game: StalinGame, side: Side) -> frozenset[Hex]:
    return frozenset(game.enemy_hexes(side))


@derived
def _hostile(game: StalinGame, side: Side, book: Book) -> frozenset[Hex]:
    return book.cities.intersection(game.cities(enemy_of(side))).difference(game.state.blasts)


@per_scenario(16)
def _near(scenario: StalinScenario, countries: frozenset[Hex], steps: int) -> Area:
    grid = scenario.grid
    return grid.touching.flood(scenario.area(countries), grid.everywhere, steps)


@derived
def _across_the_border(game: StalinGame) -> frozenset[Hex]:
    """The zones that an invasion itself lets into a neutral country."""
    return game.neutral_hexes.intersection(
        n
        for at, stack in game.stacks["west"].items()
        if not set(stack) <= set(game.state.disrupted)
        for n in game.board.neighbours[at]
    )


def open_to(game: StalinGame, supplied: Mapping[str, bool]) -> list[Pace]:
    """Pincher 11.16."""
    handles = list(supplied)
    side, start = game.side_of(handles[0]), game.at(handles[0])
    book, zones, air = game.book(start), game.enemy_zones(side), game.under_air(enemy_of(side))
    hostile = _hostile(game, side, book)
    roads, nowhere = not book.column_movement, frozenset[Hex]()
    going = Going(
        mountain=all(game.has(handle, "mountain") for handle in handles),
        flooded=game.state.flooded,
        blasts=frozenset(game.state.blasts),
        neutral=game.neutral_hexes,
        strafed=air if roads else nowhere,
        hostile=hostile if roads else nowhere,
    )
    legs, friends = _legs(game.scenario, going), crowds(game, handles)
    barred = _united(game.scenario, _held(game, side), frozenset(neutrals.fences(game, handles)))
    least, points = ROAD if roads else MP, game.allowance(supplied)
    found = [Pace("regular", "11.1", points, legs, barred, zones, air, least=least, crowds=friends)]
    if (
        book.column_movement
        and start not in zones
        and start not in air  # 6.5
        and all(supplied[handle] and _overland(game, handle) for handle in handles)
    ):
        closed = _united(game.scenario, barred, zones, air, hostile)
        doubled = game.allowance(supplied, 2)
        found.append(Pace("column", "11.16", doubled, legs, closed, crowds=friends))
    return _with_neutrals(game, handles, found)


def _with_neutrals(game: StalinGame, handles: Sequence[str], paces: list[Pace]) -> list[Pace]:
    """A Soviet move enters a neutral country only where no other way will do."""
    scenario, start, neutral = game.scenario, game.at(handles[0]), game.neutral_hexes
    if start in neutral or not game.book(start).neutrals or not neutral:
        return paces
    found = [replace(pace, barred=_united(scenario, neutral, pace.barred)) for pace in paces]
    reach = paces[-1].allowance // MP
    if game.side_of(handles[0]) == "west" or start not in _near(scenario, neutral, reach):
        return found
    zones = _across_the_border(game)
    for pace in paces:
        invading = replace(pace, warning=neutrals.INVASION)
        if pace.name == "column":
            found.append(replace(invading, barred=_united(scenario, zones, pace.barred)))
        else:
            found.append(replace(invading, zones=_united(scenario, zones, pace.zones)))
    return found
