"""Missiles, and whether chemical or nuclear warheads are worth their victory points (16.2, 18)."""

from fulda.engine.core.board import Hex
from fulda.engine.staff.draft import Draft

from ..rules.air import missiles, nuclear, planes
from ..rules.air.allocation import Fly
from ..rules.air.missiles import Missile
from ..rules.casualties import spare_steps
from ..rules.logistics import assets
from . import bills, weights
from .situation import Situation

_A_KILL = 3.0
"""A target worth this much is worth the last missile."""
_SALVO = 4
_OVERRUN = 0.3
"""The chance of an objective that is gained once its lone garrison can be overrun (7.7.4.1)."""


def _worth(situation: Situation, target: str) -> float:
    """Of a conventional hit."""
    game = situation.game
    if target == nuclear.INFRASTRUCTURE:
        room = game.stores[situation.enemy].infrastructure > nuclear.LEAST_INFRASTRUCTURE
        return 0.7 * min(4, situation.turns_left) if room else 0
    at = game.at(target)
    worth = bills.step(game, target) * situation.future
    if not situation.presses:
        return worth
    last = not spare_steps(game, target) and game.stacks[situation.enemy][at] == [target]
    if situation.approach.storm and situation.stake(at):
        stacks = game.stacks[situation.enemy]
        around = (h for to in (at, *game.scenario.country[at]) for h in stacks.get(to, ()))
        if sum(map(game.size, around)) == game.size(target) == 1:
            return worth + situation.stake(at) * _OVERRUN * situation.threat(at)
    return worth + situation.stake(at) * (0.5 if last else 0.04)


def _warhead(situation: Situation, target: str) -> str:
    """18.1: gas hits one time in six more often and gives NATO a VP, or two if it is to last."""
    if not situation.presses or target == nuclear.INFRASTRUCTURE:
        return ""
    return "chemical" if _worth(situation, target) / 6 > weights.VICTORY_POINT else ""


def ground_zero(situation: Situation) -> tuple[float, Hex]:
    """The enemy stack whose destruction is worth most, less the VPs that the strike gives."""
    game = situation.game

    def worth(at: Hex) -> float:
        stack = [h for h in game.stacks[situation.enemy][at] if not game.frozen(h)]
        killed = situation.future * sum(bills.death(game, h) for h in stack)
        return killed - nuclear.STRIKE_COST * weights.VICTORY_POINT

    return max(((worth(at), at) for at in game.stacks[situation.enemy]), default=(0, ""))


def worth_a_request(situation: Situation, nation: str) -> bool:
    """18.2: asking gives the enemy a VP, a refusal another, and use takes a second roll."""
    if situation.game.stores[situation.side].warheads:
        return False
    chance = assets.value(situation.game, nation, "nuclear") / 10
    gain, _ = ground_zero(situation)
    used = 1 - (1 - chance) ** min(2, situation.turns_left)
    return chance * used * gain > (2 - chance) * weights.VICTORY_POINT


def bomb(situation: Situation, draft: Draft) -> None:
    """One released weapon a turn, if a target is worth it."""
    game, side = situation.game, situation.side
    if not game.stores[side].warheads or (found := ground_zero(situation))[0] <= 0:
        return
    bombers = [p for p in planes.in_box(game, side, "available") if planes.has(game, p, "nuclear")]
    orders = [
        Missile(side, found[1], "nuclear"),
        *(Fly(side, [p], "nuclear", found[1]) for p in bombers),
    ]
    if any(draft.give(str(order)) for order in orders):
        draft.aim("use a nuclear weapon at", game.board.nearest(found[1]))


def salvo(situation: Situation) -> list[Missile]:
    """Each failed launch wears the missiles down, so some are kept for better targets."""
    game, side = situation.game, situation.side
    if not (launchers := missiles.launchers(game, side)):
        return []
    own = situation.fighting(side)
    front = [
        handle
        for at, stack in sorted(game.stacks[situation.enemy].items())
        if game.board.gap(at, own) <= 6
        for handle in stack
        if not game.frozen(handle) and game.counters[handle].size_points
    ]
    targets = sorted([nuclear.INFRASTRUCTURE, *front], key=lambda t: -_worth(situation, t))
    found = []
    for target in targets[:_SALVO]:
        thrifty = situation.turns_left and _worth(situation, target) < _A_KILL
        floor = min(4, situation.turns_left + 1) if thrifty else 0
        order = Missile(side, target, _warhead(situation, target), above=floor)
        if _worth(situation, target) and max(launchers.values()) > floor:
            found.append(order)
    return found
