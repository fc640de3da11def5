"""Reserves for the objectives: plans filed beforehand, and a move when the side is woken (7.5)."""

from collections.abc import Iterable, Mapping

from fulda.engine.core.board import Hex
from fulda.engine.core.title import Advice
from fulda.engine.staff.draft import Draft

from ..rules.combat import modifiers
from ..rules.command import plans, readiness
from ..rules.command.reserves import JOINING_REACH, Release
from ..rules.command.selection import Selection
from ..rules.movement import legs, zones
from ..scenario import FAR, MP
from ..state import ReservePlan
from . import chances
from .situation import Situation

_SENT = 2
_THREATENED = 6
_FORESTALLED = 3
"""The Pact makes few more activations in a phase, and each plan that runs costs supply."""
_WORTH_A_PHASE = 4.0
"""A unit that moves in reserve loses its own."""
_AND_DEPLOY = 3 * MP
"""The furthest that it can go, and still Deploy in a city."""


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


def _exposed(situation: Situation, at: Hex) -> float:
    """What the Pact stands to gain at an objective that is empty, or held in the open."""
    game, stack = situation.game, situation.game.stacks["west"].get(at, ())
    if not stack:
        return situation.stake(at) * situation.threat(at)
    chart = game.charts.terrain
    cover = max(chart[terrain].defence for terrain in game.scenario.terrains(at))
    lacking = cover - max(chart[game.units[handle].terrain].defence for handle in stack)
    return situation.stake(at) * situation.threat(at) * (0.5 - chances.wins(0.5 - lacking))


def _forestall(situation: Situation, draft: Draft, troops: list[str]) -> None:
    """One plan runs after each enemy activation, so the most urgent is filed first."""
    game = situation.game
    free = [h for h in troops if game.size(h) and not zones.pinned(game, h)]
    needs = {at: _exposed(situation, at) for at in game.state.objectives}
    for at in sorted(needs, key=needs.__getitem__, reverse=True)[:_FORESTALLED]:
        away = game.scenario.distances(frozenset([at]))
        near = [
            handle
            for handle in free
            if away.get(game.at(handle), FAR) <= legs.ALLOWANCES["reserve"]
            and (game.at(handle) == at or game.at(handle) not in needs)
        ]
        if needs[at] < _WORTH_A_PHASE or not near:
            continue

        def unfit(handle: str, away: Mapping[Hex, int] = away) -> tuple[bool, bool, int]:
            cost = away[game.at(handle)]
            return cost > _AND_DEPLOY, game.counters[handle].kind == "cadre", cost

        free.remove(handle := min(near, key=unfit))
        within = game.board.gap(at, game.stacks["east"])
        if draft.give(
            plans.spell(ReservePlan(watch=[at], within=within, hq="", units=[handle], to=at))
        ):
            draft.aim("man", game.board.nearest(at))


def file_plans(situation: Situation, draft: Draft) -> None:
    """A player's own plans stand, unless they watch only objectives that have been claimed."""
    game, side = situation.game, situation.side
    filed = list(game.state.plans.get(side, ()))
    claimed = game.board.with_feature("objective") - set(game.state.objectives)
    for number, plan in reversed(list(enumerate(filed, 1))):
        near = (game.board.distance(game.at(h), plan.to) for h in game.alive(plan.units))
        manning = plan.within is not None and plan.watch == [plan.to] and len(plan.units) == 1
        spent = manning and situation.approach.forestall and plan.to in game.stacks[side]
        if spent or claimed.issuperset(plan.watch) or min(near, default=99) > _THREATENED:
            draft.give(str(plans.Drop(side, number)))
    watched = {at for plan in game.state.plans.get(side, ()) for at in plan.watch}
    troops = [h for h in game.troops(side) if game.commands(h) and not game.frozen(h)]
    if situation.approach.forestall and not situation.presses:
        _forestall(situation, draft, troops)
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
