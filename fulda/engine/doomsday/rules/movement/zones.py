"""3.7: zones of control."""

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.wargame.derived import derived

from ...game import Game


def exerts(game: Game, handle: str) -> bool:
    unit = game.units[handle]
    return unit.morale != "routed" and unit.ammo != "no"  # 11.2, 13.1.2


@derived
def against(game: Game, side: Side) -> frozenset[Hex]:
    """3.7.1: the hexes in enemy zones, whether or not a friend negates them."""
    steps, stacks = game.scenario.country, game.stacks[enemy_of(side)].items()
    return frozenset().union(
        *(steps[at] for at, stack in stacks if any(exerts(game, h) for h in stack))
    )


@derived
def unnegated(game: Game, side: Side) -> frozenset[Hex]:
    """3.7.2: those in which no friendly unit stands."""
    return against(game, side).difference(game.stacks[side])


def felt(game: Game, side: Side, at: Hex, mover: str = "") -> bool:
    """3.7.2: in an enemy zone that no other friendly unit negates."""
    return at in against(game, side) and all(h == mover for h in game.stacks[side].get(at, ()))


def pinned(game: Game, handle: str) -> bool:
    return felt(game, game.side_of(handle), game.at(handle), handle)
