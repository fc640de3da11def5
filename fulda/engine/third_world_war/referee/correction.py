"""A moderator's correction of one ground unit."""

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse

from ..game import Game
from ..rules import stacking
from ..rules.combat.declaring import CombatPhase
from ..rules.movement.passage import barred
from ..rules.movement.phase import MovementPhase


def correct(game: Game, handle: str, at: Hex | None, strength: str) -> None:
    """`full` clears its disruptions, and `reduced` adds one."""
    # Any other question holds units or hexes that a correction could pull from under it.
    if not isinstance(game.question, MovementPhase | CombatPhase) or game.state.attacks:
        raise Illegal(
            "A unit can be corrected only in a movement or combat phase, with no attack waiting"
        )
    if strength == "eliminated":
        game.eliminate(handle)
        return
    if handle not in game.counters or game.nation(handle) in game.state.surrendered:
        raise Illegal(f"{handle} cannot be put on the map")
    unit, at = game.units[handle], at or game.at(handle)
    refuse(barred(game, handle, at), stacking.no_room(game, [handle], at))
    disruptions = {"full": 0, "reduced": unit.disruptions + 1}.get(strength, unit.disruptions)
    if disruptions >= game.counters[handle].proficiency:
        raise Illegal(f"Another disruption would eliminate {handle}", "6.6.2")
    game.change(handle, eliminated=False, disruptions=disruptions)
    game.enter([handle], [at])
