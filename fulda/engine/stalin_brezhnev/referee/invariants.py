"""What must hold in every position."""

from fulda.engine.core.errors import Flaw
from fulda.engine.core.sides import SIDES

from ..game import Game
from ..rules import placement


def faults(game: Game) -> list[str]:
    found: list[str] = [
        Flaw(f"{at} holds both sides", value=at)
        for at in game.stacks["east"]
        if at in game.stacks["west"]
    ]
    if set(game.units) != set(game.counters):
        found.append("the units are not the scenario's")
    found += [
        f"{h} is both dead and on the map" for h, u in game.units.items() if u.hex and u.eliminated
    ]
    placing = isinstance(game.question, placement.Placement)
    for side in SIDES:
        for at, stack in game.stacks[side].items():
            if reason := game.closed(stack, at):
                found.append(Flaw(f"{at}: {reason}", value=at))
            if game.control(at) != side and not placing:
                found.append(Flaw(f"{at} is occupied but not controlled", value=at))
    return found
