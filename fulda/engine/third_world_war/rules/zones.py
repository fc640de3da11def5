"""Section 3: zones of control."""

from collections.abc import Callable, Collection, Mapping
from enum import IntEnum
from functools import partial
from typing import Literal

from fulda.engine.core.board import Hex
from fulda.engine.core.memo import per_scenario
from fulda.engine.core.sides import Side, enemy_of

from ..game import Game
from ..scenario import Scenario
from ..setup.counters import Gait
from .diplomacy import limits

Zone = Literal["standard", "airmobile"]
_KEPT_HEXES = 2000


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


@per_scenario(_KEPT_HEXES)
def _around(scenario: Scenario, at: Hex, reach: _Reach) -> tuple[Hex, ...]:
    def needed(to: Hex) -> _Reach:
        terrain = scenario.terrain(to)
        if to in scenario.sea or "sea" in scenario.board.between(at, to):
            return _Reach.WATER
        if terrain.wilderness:
            return _Reach.WILDERNESS
        return _Reach.MOUNTAINS if terrain.key in ("mountain", "pass") else _Reach.OPEN_GROUND

    return tuple(to for to in scenario.board.neighbours[at] if needed(to) <= reach)


@per_scenario(4)
def _opened(scenario: Scenario, neutrals: tuple[str, ...]) -> Mapping[Hex, str]:
    """Neutrals that admit some units still stop zones at their borders (3.2)."""
    return {at: code for code in neutrals for at in scenario.lands[code]}


def _border(game: Game, side: Side) -> Callable[[Hex], bool] | None:
    """What tells the hexes that the side's zones do not reach just now."""
    if game.reacting and side == "east":  # 15.9.4
        return lambda to: game.owner(to) == "west"
    if limits.pre_war(game):
        return partial(limits.stops_zone, game, side)
    surprised = side == "west" and game.outbreak and "outbreak" in game.stage.flags  # 20.5.3.1.1
    return game.pact_country if surprised and not game.reacting else None


def reckon(game: Game, side: Side, ignoring: Collection[str] = ()) -> dict[Hex, Zone]:
    scenario, neutral, units = game.scenario, game.neutral_ground, game.units
    severe = {theatre for theatre, sky in game.state.weather.items() if sky == "severe"}
    usual, grounded = _reaches(scenario, False), _reaches(scenario, True)
    admitting = filter(game.neutral, (*game.state.passage, *game.state.hosts))
    opened = _opened(scenario, (*admitting, *game.in_revolt))
    standard: list[Hex] = []
    airmobile: list[Hex] = []
    for at, stack in game.stacks[side].items():
        reaches = grounded if scenario.theatre[at] in severe else usual
        ashore = [
            reaches[handle]
            for handle in (() if at in neutral else stack)
            if not (units[handle].landing or handle in ignoring or game.inactive(handle))  # 13.3.1
        ]
        if ashore:
            reach = max(ashore)
            around = _around(scenario, at, reach)
            if opened:
                around = tuple(to for to in around if opened.get(to) == opened.get(at))
            (airmobile if reach is _Reach.WATER else standard).extend(around)
    found: dict[Hex, Zone] = dict.fromkeys(standard, "standard")
    found.update(dict.fromkeys(airmobile, "airmobile"))
    beyond = _border(game, side)
    return {
        to: kind for to, kind in found.items() if to not in neutral and not (beyond and beyond(to))
    }


def exerted(game: Game, side: Side) -> Mapping[Hex, Zone]:
    return game.memo("zones", lambda: reckon(game, side), of=side)


def against(game: Game, side: Side) -> Mapping[Hex, Zone]:
    return exerted(game, enemy_of(side))
