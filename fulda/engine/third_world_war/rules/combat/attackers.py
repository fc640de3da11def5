"""6.1 and 6.2: who may attack what."""

from collections.abc import Sequence
from functools import partial

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side
from fulda.engine.core.text import listed
from fulda.engine.core.view import Mark
from fulda.engine.wargame.attacks import force

from ...game import Game
from ...state import Attack
from .. import stacking
from ..movement import bounds
from ..nations import activity, rivalry
from . import odds

_ONLY_MOVES = ("15.1.3", *bounds.BREAKABLE)
"""The bounds that a unit may attack across."""


def unwilling(game: Game, handle: str, origin: Hex, target: Hex) -> Illegal | None:
    nation, country = game.nation(handle), game.scenario.country
    name, morale = game.scenario.nation_name(nation), game.state.morale.get(nation)
    if morale == "demoralized":
        return Illegal(f"{name} is demoralized, so {handle} will not attack", "17.4.1")
    if morale == "shaken" and not country[origin] == country[target] == nation:
        return Illegal(f"{name} is shaken, so {handle} attacks only within its borders", "17.3.1")
    return None


def _unready(game: Game, handle: str) -> Illegal | None:
    unit = game.units[handle]
    if idle := activity.idle(game, handle):
        return idle
    if bound_for := bounds.destination(game, handle):
        return Illegal(f"{handle} may not attack until it has left home", bound_for[1])
    if unit.fought:
        return Illegal(f"{handle} already has an attack in this phase", "6.2.4")
    if unit.engaged:
        rule = "6.1.2" if game.side_of(handle) == "east" else "6.1.3"
        return Illegal(f"{handle} began this impulse or echelon in an enemy zone of control", rule)
    if unit.disarmed:
        return Illegal(f"{handle} may not attack after its journey", unit.disarmed)
    return None


def unable(game: Game, handle: str, target: Hex) -> Illegal | None:
    if objection := game.absent(handle) or _unready(game, handle):
        return objection
    at, gait, terrain = game.at(handle), game.counters[handle].gait, game.scenario.terrain(target)
    if target not in game.board.neighbours[at]:
        return Illegal(f"{handle} is not next to {game.board.describe(target)}", "6.2")
    sides = game.board.between(at, target)
    if "sea" in sides and "bosphorus" not in sides and not (gait.flies or gait.amphibious):
        return Illegal(f"{handle} cannot attack across the water", "6.2.1")
    if terrain.cost(gait) is None and terrain.wilderness:
        return Illegal(f"{handle} cannot attack into the wilderness", "6.2.3")
    if terrain.cost(gait) is None:
        return Illegal(f"{handle} cannot attack into the mountains", "6.2.2")
    if terrain.key == "pass" and "pass" not in sides and not gait.climbs:
        return Illegal(f"{handle} can attack a pass only along it", "6.2.2")
    limits = [b for b in bounds.of_unit(game, handle) if b.rule not in _ONLY_MOVES]
    return bounds.broken(game, handle, tuple(limits), target) or unwilling(game, handle, at, target)


def no_target(game: Game, side: Side, target: Hex) -> Illegal | None:
    if target in game.neutral_ground:
        return Illegal(f"{game.board.describe(target)} is in a neutral country", "16.0")
    if target not in game.enemy_hexes(side):
        return Illegal(f"There is no enemy unit in {game.board.describe(target)}", "6.2")
    return None


def _by_origin(game: Game, handles: Sequence[str]) -> dict[Hex, list[str]]:
    """Units that land from the sea count as coming from one hex."""
    groups: dict[Hex, list[str]] = {}
    for handle in handles:
        groups.setdefault(game.units[handle].landing or game.at(handle), []).append(handle)
    return groups


def crowded(game: Game, handles: Sequence[str], target: Hex) -> Illegal | None:
    if rivals := rivalry.clash(game, handles):
        return Illegal(f"{rivals[0]} and {rivals[1]} are rivals, so attack apart", "15.4.1.3")
    for group in _by_origin(game, handles).values():
        if not stacking.fits(game, group, target):
            most = stacking.limit(game, group, target)
            size = f"{game.size(group)} stacking points"
            reason = f"From one hex, {most} may attack there, and {listed(group)} make {size}"
            return Illegal(reason, "6.2.5")
    return None


def declared(game: Game, target: Hex) -> Attack | None:
    return next((attack for attack in game.state.attacks if attack.target == target), None)


def mark(game: Game, attack: Attack, label: str) -> Mark:
    sources = game.by_hex(handle for handle in attack.units if not game.units[handle].landing)
    side = game.side_of(attack.units[0])
    return Mark(kind="battle", side=side, path=[attack.target], sources=[*sources], label=label)


def free(game: Game, side: Side, target: Hex) -> list[str]:
    """All that could be added to the attack on a hex, though perhaps not together."""
    near = (h for at in game.board.neighbours[target] for h in game.stacks[side].get(at, ()))
    return [h for h in near if game.commands(h) and not unable(game, h, target)]


def full_force(game: Game, side: Side, target: Hex) -> list[str]:
    """The strongest units that can be added to the attack on a hex."""
    earlier, found = declared(game, target), []
    for at, able in game.by_hex(free(game, side, target)).items():
        able.sort(key=lambda handle: -odds.strength(game, handle, target))
        present = _by_origin(game, earlier.units).get(at, []) if earlier else []
        found += stacking.as_many_as_fit(game, able, target, present)
    found.sort(key=lambda handle: -odds.strength(game, handle, target))
    return game.in_order(rivalry.compatible(game, found, earlier.units if earlier else ()))


def rating(game: Game, target: Hex, units: Sequence[str]) -> int | None:
    """The level if these joined the attack on the hex, or None if they may not."""
    earlier = declared(game, target)
    whole = [*(earlier.units if earlier else ()), *units]
    if crowded(game, whole, target):
        return None
    return odds.assess(game, Attack(target=target, units=whole)).level


def least_force(game: Game, attack: Attack, pool: Sequence[str], goal: int) -> list[str]:
    target, kept = attack.target, [*attack.losses, *(attack.advancers or ())]
    recruits = [
        force.Recruit(h, float(odds.strength(game, h, target)), game.counters[h].attack)
        for h in pool
    ]
    found = force.least(game, recruits, partial(rating, game, target), goal, kept)
    return found.units if found else []


def in_contact(game: Game, side: Side) -> list[Hex]:
    """Enemy hexes next to one of the side's units."""
    own = game.stacks[side]
    return [
        at
        for at in sorted(game.enemy_hexes(side))
        if at not in game.neutral_ground and any(n in own for n in game.board.neighbours[at])
    ]


def openings(game: Game, side: Side) -> list[tuple[Attack, odds.Odds]]:
    """Each undeclared attack that could be made at full force, the best odds first."""
    attacks = [
        Attack(target=at, units=units)
        for at in in_contact(game, side)
        if not declared(game, at) and (units := full_force(game, side, at))
    ]
    return sorted(((a, odds.assess(game, a)) for a in attacks), key=lambda pair: -pair[1].level)
