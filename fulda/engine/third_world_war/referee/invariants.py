"""Invariants that no position may break."""

from collections import Counter

from fulda.engine.core.errors import Flaw
from fulda.engine.wargame.referee import invariants

from ..game import Game
from ..rules import stacking
from ..rules.movement.passage import out_of_bounds


def _ground(game: Game) -> list[str]:
    contested = game.state.contested
    found = invariants.faults(game, contested)
    for stacks in game.stacks.values():
        for at, stack in stacks.items():
            if crowded := stacking.no_room(game, stack, at):
                found.append(Flaw(crowded.reason, value=at))
    found += invariants.uncontrolled(game, contested)
    for handle in game.alive(game.counters):
        unit, nation = game.units[handle], game.nation(handle)
        if unit.voyage or unit.entry or unit.replaced:
            found.append(f"{handle} is both on and off the map")
        if unit.disruptions >= game.counters[handle].proficiency:
            found.append(Flaw(f"{handle} has too many disruptions to be alive", row=handle))
        if game.inactive(handle):
            if game.scenario.country[game.at(handle)] != game.scenario.homeland(nation):
                found.append(Flaw(f"{handle} is neutral and abroad", row=handle, column="hex"))
        elif not game.reacting:
            astray = out_of_bounds(game, handle, game.at(handle), game.has(handle, "airborne"))
            found += [Flaw(astray.reason, row=handle, column="hex")] if astray else []
    return found


def _air(game: Game) -> list[str]:
    crews = Counter(
        handle
        for mission in game.state.missions
        for handles in (*mission.raiders.values(), *mission.fighters.values())
        for handle in handles
    )
    found = []
    for handle in game.aircraft:
        unit = game.units[handle]
        if crews[handle] != (unit.box == "flying"):
            found.append(f"{handle} is in the box `{unit.box}` with {crews[handle]} missions")
        if unit.hex or (unit.box and (unit.eliminated or unit.base not in game.scenario.theatres)):
            found.append(f"{handle} is not on any air theatre display")
    return found


def faults(game: Game) -> list[str]:
    state = game.state
    found = _ground(game) + _air(game)
    attacks = [*state.attacks, *filter(None, [state.battle])]
    declared = Counter(handle for attack in attacks for handle in attack.units)
    found += [f"{handle} is in two attacks" for handle, count in declared.items() if count > 1]
    found += [
        f"{h} is landing with no attack"
        for h, u in game.units.items()
        if u.landing and h not in declared
    ]
    found += [
        f"{handle} is in play after its nation's surrender"
        for handle, unit in game.units.items()
        if game.nation(handle) in state.surrendered and not unit.eliminated
    ]
    return found
