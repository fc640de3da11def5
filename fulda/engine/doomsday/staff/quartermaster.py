"""Supply and Replacements (9, 12.2, 15.2)."""

from fulda.engine.staff.draft import Draft

from ..rules.command import lines
from ..rules.logistics import purchases, replacements, supply
from ..rules.logistics.purchases import Buy
from ..rules.logistics.replacements import Rebuild, Transfer
from ..setup.counters import SLOTS
from . import weights
from .situation import Situation

_IMPROVEMENT = 2
_A_LONG_WAR = 3
_ENOUGH = 3
"""The Infrastructure, for each HQ, past which more would go unspent."""


def _wants_infrastructure(situation: Situation) -> bool:
    game = situation.game
    enough = min(replacements.MOST - 1, _ENOUGH * len(game.hqs(situation.side)))
    return game.stores[situation.side].infrastructure < enough


def _keystones(situation: Situation) -> list[str]:
    """The HQs that must be Fresh next turn, since the new supply refreshes only an active one."""
    game = situation.game
    able = [hq for hq in game.hqs(situation.side) if not game.frozen(hq) and lines.linked(game, hq)]
    groups = [hq for hq in able if game.counters[hq].kind == "army-group"]
    return groups or sorted(able, key=lambda hq: game.units[hq].spent)[:1]


def _refugees(situation: Situation) -> int:
    """Those worth removing: each pair costs Infrastructure every turn, and one costs nothing."""
    lasting = not situation.presses and situation.turns_left > 1
    return max(0, situation.game.state.refugees - 1) if lasting else 0


def supply_price(situation: Situation, hq: str) -> float:
    """Of making the HQ Fresh again. Supply is dear once what is left will not do for next turn."""
    game, side = situation.game, situation.side
    if not situation.turns_left:
        return 0
    cost = supply.refresh_cost(game, hq)
    spent = {h: supply.refresh_cost(game, h) for h in game.hqs(side) if game.units[h].spent}
    left = game.stores[side].supply - cost
    if left < sum(spent.get(h, 0) for h in _keystones(situation)) and hq in spent:
        return cost * weights.LAST_SUPPLY
    owed = sum(spent.values()) + _refugees(situation)
    if situation.turns_left > 1 and _wants_infrastructure(situation):
        owed += _IMPROVEMENT
    return cost * (weights.SPARE_SUPPLY if left >= owed else weights.SCARCE_SUPPLY)


def muster(situation: Situation, draft: Draft) -> None:
    """Rebuild Cadres first, as their divisions are cut off without them; then even out losses."""
    game = situation.game
    own = [h for h in game.counters if game.side_of(h) == situation.side and game.commands(h)]
    lost = [handle for handle in own if game.units[handle].box == "replacements"]

    def need(handle: str) -> tuple[bool, float, int]:
        counter = game.counters[handle]
        kit = game.charts.equipment.get((counter.nation, counter.primary))
        return counter.kind == "cadre", kit.value if kit else 0, counter.size_points

    for handle in sorted(lost, key=need, reverse=True):
        vital = game.counters[handle].kind == "cadre"
        kept = 0 if vital else (2 if situation.turns_left else 0)  # For losses in combat (7.7.10)
        affordable = (
            replacements.cost(game, handle) + kept <= game.stores[situation.side].replacements
        )
        if affordable and game.counters[handle].primary and draft.give(str(Rebuild(handle))):
            draft.aim("rebuild", handle)
    for handle in game.alive(own):
        unit, cadre = game.units[handle], game.counters[handle].division
        if cadre in ("", handle) or cadre not in game.alive(own):
            continue
        gifts = (
            [Transfer(handle, None)] if unit.size_losses > game.units[cadre].size_losses + 1 else []
        )
        gifts += [Transfer(handle, SLOTS[0])] * max(0, unit.primary - game.units[cadre].primary - 1)
        for gift in gifts:
            if not gift.illegal(game) and draft.give(str(gift)):
                draft.aim("reinforce", handle)


def shopping(situation: Situation) -> list[Buy]:
    """What last turn's supply goes on. Whatever is not spent now is lost (9.2)."""
    game, side = situation.game, situation.side

    def wants(item: str) -> list[Buy]:
        return [
            buy
            for buy in purchases.wants(game, side, item)
            if not buy.unit or game.commands(buy.unit)
        ]

    hqs = wants("refresh")
    keystones = _keystones(situation)
    first = [buy for buy in hqs if buy.unit in keystones]
    growth = (
        wants("infrastructure")
        if _wants_infrastructure(situation) and situation.turns_left > 0
        else []
    )
    shortages = wants("fuel") + wants("ammo")
    dire = [buy for buy in shortages if getattr(game.units[buy.unit], buy.item) == "no"]
    refugees = wants("refugees")[: _refugees(situation)]

    def exposed(buy: Buy) -> float:
        at = game.at(buy.unit)
        return situation.pressure(at) * (2 if at in situation.goals else 1)

    works = sorted((buy for buy in wants("dig") if exposed(buy)), key=exposed, reverse=True)
    # In a long war the refugees cost more than an idle corps does.
    urgent = [*refugees, *hqs] if situation.turns_left > _A_LONG_WAR else [*hqs, *refugees]
    wanted = [*first, *growth, *urgent, *dire, *wants("sams")[:1], *shortages, *works]
    left, bought = game.stores[side].supply, list[Buy]()
    for buy in wanted:
        if (buy not in bought or not buy.unit) and (cost := buy.cost(game)) <= left:
            left -= cost
            bought.append(buy)
    return bought
