"""A moderator's correction of one unit."""

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse

from ..game import Game
from ..rules.sequence import CombatPhase, MovementPhase, PhaseOrder


def correct(game: Game, handle: str, at: Hex | None, strength: str) -> None:
    # Any other question holds units or hexes that a correction could pull from under it.
    if not isinstance(game.question, PhaseOrder | MovementPhase | CombatPhase):
        raise Illegal("A unit can be corrected only in a player's turn, between battles")
    if strength == "eliminated":
        game.eliminate(handle)
        return
    if strength == "reduced" and not game.counters[handle].two_step:
        raise Illegal(f"{handle} has only one step")
    at = at or game.at(handle)
    refuse(game.closed([handle], at))
    reduced = strength == "reduced" if strength else game.units[handle].reduced
    game.change(handle, eliminated=False, reduced=reduced)
    game.enter([handle], [at])
