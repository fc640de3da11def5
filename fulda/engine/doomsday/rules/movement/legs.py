"""Spells of movement: who may still move in one, and Deploying at its end (7.4.1, 7.4.2)."""

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal

from ...game import Game, Step
from ...scenario import MP, points
from ...state import Leg
from .. import topics
from . import zones

BEST = "best"
"""In place of a terrain: the best that the unit can pay for."""
ALLOWANCES = {"initial": 5 * MP, "reserve": 5 * MP, "bonus": 3 * MP, "hq": 10 * MP}
RULES = {
    "initial": "7.4.1",
    "reserve": "7.5.1",
    "bonus": "7.6",
    "exploitation": "7.7.12",
    "hq": "7.10",
}


def left(leg: Leg, handle: str) -> int:
    return max(0, leg.allowance - leg.used.get(handle, 0))


def no_bonus(game: Game, handle: str) -> Illegal | None:
    """7.6"""
    unit, activation = game.units[handle], game.activation
    if absent := game.absent(handle):
        return absent
    for why, barred in {
        "is not active": handle not in activation.units,
        "has Deployed": handle in activation.settled,
        "has fought or declared": handle in activation.engaged,
        "is short of fuel": unit.fuel,
        "is Out of Contact": unit.out_of_contact,
        "is in an enemy zone of control": zones.pinned(game, handle),
    }.items():
        if barred:
            return Illegal(f"{handle} {why}, so it has no bonus move", "7.6")
    return None


def halted(game: Game, handle: str) -> Illegal | None:
    """Why a piece cannot spend movement points now."""
    leg = game.leg
    if absent := game.absent(handle):
        return absent
    if not leg or handle not in leg.units:
        if leg and leg.kind == "bonus" and (why := no_bonus(game, handle)):
            return why
        if game.state.activation and handle in game.activation.units:
            return Illegal(f"The time for {handle} to move has passed", "7.0")
        rule = RULES[leg.kind] if leg and leg.kind != "initial" else "7.2"
        return Illegal(f"{handle} is not active", rule, "`activate HQ with UNITS` comes first.")
    if game.units[handle].fuel == "no":
        return Illegal(f"{handle} has no fuel", "13.1.2")
    if handle in game.activation.settled:
        return Illegal(f"{handle} has Deployed, rallied or refitted, and moves no more", "7.4.2")
    if leg.kind == "bonus" and not leg.used.get(handle) and zones.pinned(game, handle):
        return no_bonus(game, handle)  # 3.7.2: the friend that negated the zone has moved.
    if handle in leg.finished:
        hint = "A unit's move ends when it declares, or when another begins."
        return Illegal(f"{handle} has finished its move", "7.4.1", hint)
    return None


def begin_move(leg: Leg, handle: str) -> None:
    """7.4.1: one unit finishes before the next begins."""
    if leg.mover and leg.mover != handle and leg.mover not in leg.finished:
        leg.finished.append(leg.mover)
    leg.mover = handle


def best_cover(game: Game, at: Hex, spare: int) -> str:
    """The terrain with the best defence that these points can Deploy in."""
    return game.scenario.cover(game.scenario.terrains(at), spare // MP)


def cannot_deploy(game: Game, handle: str, at: Hex, terrain: str, spare: int) -> Illegal | None:
    if game.counters[handle].is_hq:
        return Illegal("An HQ is always in Road Column", "7.4.5")
    if terrain not in (*game.scenario.terrains(at), "clear"):
        return Illegal(f"{at} has no {terrain}", "7.4.2")
    if (cost := game.charts.terrain[terrain].deploy) * MP > max(0, spare):
        has = f"{handle} would have {points(max(0, spare))}"
        return Illegal(f"Deploying in {terrain} costs {cost} MP, and {has}", "7.4.2")
    return None


def deploy(game: Game, leg: Leg, handle: str, terrain: str) -> None:
    leg.used[handle] = leg.used.get(handle, 0) + game.charts.terrain[terrain].deploy * MP
    game.change(handle, mode="", terrain=terrain)
    game.activation.settled.append(handle)
    game.report(
        "check.deploy", "7.4.2", leg.side, units=[handle], at=game.at(handle), terrain=terrain
    )


class CloseLeg(Step):
    """Units with points to spare, and no move to come, Deploy by standing order."""

    name = "doomsday-close-leg"

    def run(self, game: Game) -> None:
        leg, activation = game.state.legs.pop(), game.activation
        for handle in game.alive(leg.units):
            unit = game.units[handle]
            busy = handle in activation.settled or game.counters[handle].is_hq or unit.fuel == "no"
            later = leg.kind == "initial" and (
                handle in activation.engaged or not no_bonus(game, handle)
            )
            if busy or later:
                continue
            cover, chart = best_cover(game, game.at(handle), left(leg, handle)), game.charts.terrain
            wanted = game.ruling(leg.side, topics.DEPLOY, game.scopes([handle])).option == "best"
            if wanted and chart[cover].defence > chart[unit.terrain].defence:
                deploy(game, leg, handle, cover)
