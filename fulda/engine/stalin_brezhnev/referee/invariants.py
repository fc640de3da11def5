"""What must hold in every position."""

from fulda.engine.core.errors import Flaw
from fulda.engine.core.sides import SIDES
from fulda.engine.wargame.referee import invariants

from ..game import Game
from ..rules import placement


def faults(game: Game) -> list[str]:
    found = invariants.faults(game)
    for side in SIDES:
        for at, stack in game.stacks[side].items():
            if reason := game.closed(stack, at):
                found.append(Flaw(f"{at}: {reason}", value=at))
    placing = isinstance(game.question, placement.Placement)
    return found if placing else found + invariants.uncontrolled(game)
