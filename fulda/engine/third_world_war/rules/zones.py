"""Section 3: zones of control."""

from collections.abc import Collection, Mapping
from enum import IntEnum
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.areas import Area, Links
from fulda.engine.wargame.derived import derived
from fulda.engine.wargame.memo import per_scenario

from ..game import Game
from ..scenario import Scenario
from ..setup.counters import Gait
from .diplomacy import limits


class Zones(NamedTuple):
    """3.1. A hex that is in both kinds counts as airmobile."""

    standard: Area
    airmobile: Area

    @property
    def hexes(self) -> Area:
        return self.standard | self.airmobile


class _Reach(IntEnum):
    """3.2. Each goes wherever those before it do."""

    OPEN_GROUND, WILDERNESS, MOUNTAINS, WATER = range(4)


@per_scenario(2)
def _reaches(scenario: Scenario, grounded: bool) -> Mapping[str, _Reach]:
    """Each unit's. `grounded` is for severe storms, which make every zone standard (14.2.3)."""

    def reach(gait: Gait, airmobile: bool) -> _Reach:
        if (airmobile or gait.flies) and not grounded:  # 3.1
            return _Reach.WATER
        if gait.mountain or gait.ski:
            return _Reach.MOUNTAINS
        return _Reach.WILDERNESS if gait.overland or gait.light else _Reach.OPEN_GROUND

    return {h: reach(c.gait, "airmobile-zoc" in c.traits) for h, c in scenario.ground.items()}


@per_scenario(4)
def _ground(scenario: Scenario, reach: _Reach) -> Area:
    """The hexes that a zone of this reach extends into."""

    def needed(to: Hex) -> _Reach:
        terrain = scenario.terrain(to)
        if to in scenario.sea:
            return _Reach.WATER
        if terrain.wilderness:
            return _Reach.WILDERNESS
        return _Reach.MOUNTAINS if terrain.key in ("mountain", "pass") else _Reach.OPEN_GROUND

    return scenario.grid.area(at for at in scenario.country if needed(at) <= reach)


@per_scenario()
def _dry_hexsides(scenario: Scenario) -> Links:
    around, between = scenario.board.neighbours, scenario.board.between
    return Links(scenario.grid, lambda at: [n for n in around[at] if "sea" not in between(at, n)])


def _hexsides(scenario: Scenario, reach: _Reach) -> Links:
    return scenario.grid.touching if reach is _Reach.WATER else _dry_hexsides(scenario)


def _beyond_the_border(game: Game, side: Side) -> Area:
    """The hexes that the side's zones do not reach just now."""
    if game.reacting and side == "east":  # 15.9.4
        return game.countries_of("west")
    if limits.pre_war(game):
        return limits.closed_to_zones(game, side)
    surprised = side == "west" and game.outbreak and "outbreak" in game.stage.flags  # 20.5.3.1.1
    return game.pact_countries if surprised and not game.reacting else game.scenario.grid.nowhere


@derived
def _reckon(game: Game, side: Side, ignoring: frozenset[str]) -> Zones:
    """3.0: the six hexes round each unit, less those that it cannot reach."""
    scenario, grid = game.scenario, game.scenario.grid
    severe = {theatre for theatre, sky in game.state.weather.items() if sky == "severe"}
    usual, grounded = _reaches(scenario, False), _reaches(scenario, True)
    stands: dict[_Reach, list[Hex]] = {reach: [] for reach in _Reach}
    for at, stack in game.stacks[side].items():
        reaches = grounded if scenario.theatre[at] in severe else usual
        for handle in stack:
            if handle not in ignoring:
                stands[reaches[handle]].append(at)

    # Neutrals that admit some units still stop zones at their borders (3.2).
    opened = [*filter(game.neutral, (*game.state.passage, *game.state.hosts)), *game.in_revolt]
    neutral = scenario.area(game.neutral_ground)
    parts = [scenario.area(scenario.lands[code]) - neutral for code in opened]
    parts.append(scenario.area(scenario.beyond(*opened)) - neutral)

    def spread(reach: _Reach) -> Area:
        links = _hexsides(scenario, reach)
        found, units = grid.nowhere, grid.area(stands[reach])
        for part in parts:
            found |= links.around(units & part) & part
        return found & _ground(scenario, reach)

    open_ground, wilderness, mountains, airmobile = map(spread, _Reach)
    shut = _beyond_the_border(game, side)
    return Zones((open_ground | wilderness | mountains) - airmobile - shut, airmobile - shut)


def cast(game: Game, handle: str, at: Hex) -> Area:
    """The zone that a unit would have in a hex, borders aside."""
    scenario, grid = game.scenario, game.scenario.grid
    reach = _reaches(scenario, game.weather_at(at) == "severe")[handle]
    links = _hexsides(scenario, reach)
    return links.around(Area(grid, 1 << grid.places[at])) & _ground(scenario, reach)


@derived
def _without_zones(game: Game, side: Side) -> frozenset[str]:
    """Neutral units, and those that are making an opposed landing (13.3.1)."""
    scenario, sides, units = game.scenario, game.sides, game.units
    neutral = [h for code in game.still_neutral for h in scenario.armies.get(code, ())]
    landing = [h for h in scenario.marines if sides[h] == side and units[h].landing]
    return frozenset([*landing, *(h for h in neutral if sides[h] == side and not units[h].side)])


def exerted(game: Game, side: Side, ignoring: Collection[str] = ()) -> Zones:
    return _reckon(game, side, _without_zones(game, side).union(ignoring))


@derived
def against(game: Game, side: Side) -> Area:
    return exerted(game, enemy_of(side)).hexes
