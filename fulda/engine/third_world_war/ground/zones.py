"""Section 3: zones of control."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Literal

from ...core.board import Hex
from ...core.sides import Side, enemy_of
from ..diplomacy import limits
from ..war import War

Zone = Literal["standard", "airmobile"]


def _kind(game: War, handle: str, at: Hex) -> Zone:
    airmobile = game.has(handle, "airmobile-zoc") or game.counters[handle].gait.flies  # 3.1
    return "airmobile" if airmobile and game.weather_at(at) != "severe" else "standard"  # 14.2.3


def _border(game: War, side: Side) -> Callable[[Hex], bool] | None:
    """What tells the hexes that the side's zones do not reach just now."""
    if game.reacting and side == "east":  # 15.9.4
        return lambda to: game.owner(to) == "west"
    if limits.pre_war(game):
        return partial(limits.stops_zone, game, side)
    surprised = side == "west" and game.outbreak and "outbreak" in game.stage.flags  # 20.5.3.1.1
    return game.pact_country if surprised and not game.reacting else None


def reckon(game: War, side: Side, ignoring: Collection[str] = ()) -> dict[Hex, Zone]:
    world, board, neutral = game.scenario, game.board, game.neutral_ground
    beyond = _border(game, side)
    found: dict[Hex, Zone] = {}
    for at, stack in game.stacks[side].items():
        ashore = [
            handle
            for handle in stack
            if not (game.units[handle].landing or game.inactive(handle) or handle in ignoring)
        ]  # 13.3.1
        if at in neutral or not ashore:
            continue
        airmobile = any(_kind(game, handle, at) == "airmobile" for handle in ashore)
        gaits = [game.counters[handle].gait for handle in ashore]
        climbs = any(gait.mountain or gait.ski for gait in gaits)
        roams = climbs or any(gait.overland or gait.light for gait in gaits)
        for to in board.neighbours[at]:  # 3.2
            if to in neutral or (beyond and beyond(to)):
                continue
            if airmobile:
                found[to] = "airmobile"
            elif to not in found and not (to in world.sea or "sea" in board.between(at, to)):
                terrain = world.terrain(to)
                if (
                    roams
                    if terrain.wilderness
                    else climbs or terrain.key not in ("mountain", "pass")
                ):
                    found[to] = "standard"
    return found


def exerted(game: War, side: Side) -> Mapping[Hex, Zone]:
    return game.memo("zones", lambda: reckon(game, side), of=side)


def against(game: War, side: Side) -> Mapping[Hex, Zone]:
    return exerted(game, enemy_of(side))
