"""Reserves for the objectives: plans filed beforehand, and a move when the side is woken (7.5)."""

from collections.abc import Iterable

from fulda.engine.core.board import Hex
from fulda.engine.core.title import Advice
from fulda.engine.staff.draft import Draft

from ..rules.combat import modifiers
from ..rules.command import plans, readiness
from ..rules.command.reserves import JOINING_REACH, Release
from ..rules.command.selection import Selection
from ..state import ReservePlan
from . import chances
from .situation import Situation

_SENT = 2
_THREATENED = 6


def _helpers(situation: Situation, at: Hex, units: Iterable[str]) -> list[str]:
    """Those near enough to join a combat there, that have no objective of their own to mind."""
    game, distance = situation.game, situation.game.board.distance
    found = [
        handle
        for handle in units
        if game.size(handle) > 1
        and game.counters[handle].kind != "cadre"
        and 1 < distance(game.at(handle), at) <= JOINING_REACH
        and game.board.gap(game.at(handle), game.state.objectives) > 1
    ]
    return sorted(found, key=lambda handle: distance(game.at(handle), at))[:_SENT]


def file_plans(situation: Situation, draft: Draft) -> None:
    """A player's own plans stand, unless they watch only objectives that have been claimed."""
    game, side = situation.game, situation.side
    filed = list(game.state.plans.get(side, ()))
    claimed = game.board.with_feature("objective") - set(game.state.objectives)
    for number, plan in reversed(list(enumerate(filed, 1))):
        near = (game.board.distance(game.at(h), plan.to) for h in game.alive(plan.units))
        if claimed.issuperset(plan.watch) or min(near, default=99) > _THREATENED:
            draft.give(str(plans.Drop(side, number)))
    watched = {at for plan in game.state.plans.get(side, ()) for at in plan.watch}
    troops = [h for h in game.troops(side) if game.commands(h) and not game.frozen(h)]
    for at in game.state.objectives:
        held = at in game.stacks[side] and at not in watched
        if held and situation.gap(at) <= _THREATENED and (units := _helpers(situation, at, troops)):
            plan = ReservePlan(watch=[at], hq="", units=units, to=at)
            if draft.give(plans.spell(plan)):
                draft.aim("keep reserves for", game.board.nearest(at))


def answer(situation: Situation) -> Advice:
    """Reserves lose their own phase, so they go only where they change an objective's odds."""
    game, side = situation.game, situation.side
    best, found = 1.0, None
    hqs = list(filter(game.commands, readiness.ready_hqs(game, side, True)))
    for attack in game.state.attacks:
        at = attack.target
        if not situation.stake(at):
            continue
        around = [at, *game.scenario.country[at]]
        own, enemy = (
            sum(game.size(h) for to in around for h in game.stacks[each].get(to, ()))
            for each in (side, situation.enemy)
        )
        enemy *= 2 if attack.kind == "deliberate" else 1
        for hq in hqs:
            able = filter(game.commands, readiness.candidates(game, hq, True))
            units = _helpers(situation, at, able)[: readiness.limit(game, hq, True)]
            before = modifiers.size_edge(game, enemy, own)
            after = modifiers.size_edge(game, enemy, own + sum(map(game.size, units)))
            worth = situation.stake(at) * (chances.wins(before) - chances.wins(after))
            if worth > best:
                best, found = worth, Release(Selection(side, hq, units, [], True), at)
    if not found or not found.to:
        return Advice("Keep the reserves for your own phase.", [str(Release(None))])
    return Advice(f"Send reserves to {game.board.nearest(found.to)}.", [str(found)])
