"""A moderator's correction of one piece."""

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import enemy_of

from ..game import Game
from ..rules.casualties import lose_size, spare_steps
from ..rules.command.phase import Command
from ..rules.strategy import Strategy


def correct(game: Game, handle: str, at: Hex | None, strength: str) -> None:
    """`full` restores its size and equipment, and `reduced` takes a size."""
    if not isinstance(game.question, Command | Strategy):
        raise Illegal(
            "A piece can be corrected only between activations, or in the Strategic Phase"
        )
    counter, enemy = game.counters[handle], enemy_of(game.side_of(handle))
    if counter.nation in game.state.departed:
        raise Illegal(f"{handle}'s nation has left the war", "17.0")
    if strength == "eliminated":
        if counter.is_hq:
            raise Illegal("An HQ cannot be eliminated", "12.3")
        game.eliminate(handle, "3.3.2")
        return
    at = at or game.at(handle)
    if at not in game.scenario.land or at in game.stacks[enemy] or at in game.apart[enemy]:
        raise Illegal(f"{handle} cannot stand in {at}", "3.4.1")
    if at in game.state.fallout:
        raise Illegal(f"{handle} cannot stand in the fallout at {at}", "18.2")
    if strength == "reduced" and not spare_steps(game, handle):
        raise Illegal(f"{handle} has no size left to lose", "13.2.2")
    if at != game.units[handle].hex:
        game.change(handle, eliminated=False, terrain="clear")
    game.put(handle, at)
    if strength == "full":
        game.change(handle, size_losses=0, primary=0, secondary=0, artillery=0)
    elif strength == "reduced":
        lose_size(game, handle)
