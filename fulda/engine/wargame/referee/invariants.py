"""What holds in every hex wargame's position."""

from collections.abc import Container

from ...core.board import Hex
from ...core.errors import Flaw
from ..position import Position


def faults(game: Position, contested: Container[Hex] = ()) -> list[str]:
    """`contested` hexes are those in which the rules now let both sides stand."""
    east, west = game.stacks["east"], game.stacks["west"]
    shared = (at for at in sorted(east) if at in west and at not in contested)
    ghosts = (handle for handle, unit in game.units.items() if unit.hex and unit.eliminated)
    return [
        *(Flaw(f"{at} holds both sides", value=at) for at in shared),
        *(f"{handle} is both dead and on the map" for handle in ghosts),
    ]


def uncontrolled(game: Position, contested: Container[Hex] = ()) -> list[str]:
    """For a game in which a unit takes each hex that it enters."""
    return [
        Flaw(f"{at} is occupied but not controlled", value=at)
        for side, stacks in game.stacks.items()
        for at in stacks
        if game.control(at) != side and at not in contested
    ]
