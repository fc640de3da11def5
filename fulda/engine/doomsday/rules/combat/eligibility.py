"""Who may be in a combat, and what support they may call (7.7.4, 11, 13.1.2, 19.2)."""

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side

from ...game import Game
from ...setup.charts import GONE
from ...setup.counters import SLOTS, Slot
from ...state import Fight, Force
from ..air import planes
from ..command import lines
from . import modifiers


def unfit(game: Game, handle: str) -> Illegal | None:
    """Why a unit outside the Combat Hex cannot add its size."""
    unit = game.units[handle]
    if game.counters[handle].is_hq:
        return Illegal(f"{handle} is an HQ, and cannot fight", "3.2.1")
    if why := game.neutral(handle):
        return why
    if unit.morale == "routed":
        return Illegal(f"{handle} is Routed", "11.2")
    if game.state.activation and handle in game.activation.resting:
        return Illegal(f"{handle} has rallied or refitted, and does nothing else", "11.1")
    if unit.radio_out or unit.ammo:  # 13.1.1 has No Ammo as the worse face, so it bars as much.
        want = "its radio out" if unit.radio_out else f"{unit.ammo.capitalize()} Ammo"
        return Illegal(f"{handle} has {want}, and cannot join a combat", "13.1.2")
    return None


def bound(game: Game, fight: Fight, side: Side) -> list[str]:
    """7.7.9.1: those that are in the combat whatever their owner says."""
    attack = fight.attack
    if side != fight.attacker:
        return list(game.stacks[side].get(attack.target, ()))
    mates = game.stacks[side][game.at(attack.declarer)]
    return [attack.declarer, *(h for h in mates if h != attack.declarer and not unfit(game, h))]


def cannot_join(game: Game, fight: Fight, side: Side, lead: str, handle: str) -> Illegal | None:
    attack = fight.attack
    if why := game.absent(handle) or unfit(game, handle):
        return why
    if attack.target not in game.scenario.country[game.at(handle)]:
        return Illegal(f"{handle} is not next to {attack.target}", "7.7.4.1")
    if side == fight.attacker:
        alone = "A unit that declares in Road Column fights with its own stack only"
        return Illegal(alone, "7.7.4.1") if attack.column else None
    if game.units[lead].morale == "routed":
        return Illegal(f"{lead} is Routed, and can have no support", "11.2")
    if any(game.units[h].radio_out for h in game.stacks[side][attack.target]):
        return Illegal("A radio is out in the Combat Hex, so none can join", "13.1.2")
    return None


def neighbours(game: Game, fight: Fight, side: Side, lead: str) -> list[str]:
    """Those that may join."""
    already, stacks = bound(game, fight, side), game.stacks[side]
    near = [h for at in game.scenario.country[fight.attack.target] for h in stacks.get(at, ())]
    return [h for h in near if h not in already and not cannot_join(game, fight, side, lead, h)]


def slots(game: Game, handle: str) -> list[Slot]:
    unit = game.units[handle]
    if unit.ammo == "no" or unit.morale == "routed":
        return []
    open_to = SLOTS[:1] if unit.ammo else SLOTS
    return [s for s in open_to if game.counters[handle].carries(s) and unit.losses(s) < GONE]


def callers(game: Game, fight: Fight, force: Force) -> list[str]:
    """Those in the combat through which artillery, aircraft and helicopters may be called."""
    lead = game.units[force.lead]
    if lead.radio_out or lead.morale == "routed":
        return []
    return [
        handle
        for handle in force.units
        if not game.units[handle].radio_out
        and game.units[handle].morale != "routed"
        and (game.nation(handle) != "FR" or handle == fight.attack.declarer)
        and lines.linked(game, handle)
    ]


def batteries(game: Game, fight: Fight, force: Force) -> list[str]:
    """The HQs whose artillery may fire, best first."""
    if game.side_of(force.lead) != fight.attacker and game.units[force.lead].morale:  # 11.1
        return []
    stripes = dict.fromkeys(game.counters[h].corps for h in callers(game, fight, force))
    hqs = game.alive(hq for hq in stripes if hq in game.counters)
    values = {hq: modifiers.artillery_value(game, hq) for hq in hqs}
    return sorted((hq for hq in hqs if values[hq]), key=lambda hq: -values[hq])


def nations(game: Game, fight: Fight, force: Force, asset: str) -> list[str]:
    """The nations that may try this asset, best first."""
    if asset == "engineers":
        units = [h for h in force.units if game.nation(h) != "FR" or h == fight.attack.declarer]
    else:
        units = callers(game, fight, force)
    values = {game.nation(h): game.state.support[game.nation(h)].get(asset, 0) for h in units}
    return sorted((nation for nation in values if values[nation]), key=lambda n: -values[n])


def most_planes(fight: Fight, side: Side) -> int:
    chit = fight.attack.chit
    if side == fight.attacker:
        return 2 if chit and chit.support in "CD" else 1
    return 1 if fight.attack.kind == "meeting" else 2


def wings(game: Game, fight: Fight, force: Force) -> list[str]:
    """The Ground Support aircraft, best first, of the best nation that has any to call."""
    waiting = planes.in_box(game, game.side_of(force.lead), "support", "tactical")
    for nation in nations(game, fight, force, "air") if waiting else ():
        if own := [plane for plane in waiting if game.charts.aircraft[plane].nation == nation]:
            return own
    return []
