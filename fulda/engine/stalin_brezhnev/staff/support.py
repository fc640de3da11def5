"""Where airpower and aerial supply do most good."""

from collections.abc import Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of

from ..game import Game
from ..rules import air, supply
from .battles import strength
from .foresight import Expected
from .situation import Situation

_STRIKING_DISTANCE = 4
"""Stacks further apart than this are less and less likely to fight this turn."""
_UNFORESEEN = 0.1
_SPARED = 0.1
"""The share of an attack's worth that a column gives in any case, by freeing units for others."""
_OWN_STACKS = {True: 0.25, False: 0.7}
"""What covering one's own stack is worth against covering the enemy's, by whether attacking."""


def hot_spots(situation: Situation, owner: Side) -> dict[Hex, float]:
    """How much is at stake in each of a side's stacks this turn."""
    game, found = situation.game, {}
    enemy = [(at, strength(game, s)) for at, s in sorted(game.stacks[enemy_of(owner)].items())]
    for at, stack in sorted(game.stacks[owner].items()):
        foes = sum(
            might * min(_STRIKING_DISTANCE / game.board.distance(at, other), 1.0) ** 3
            for other, might in enemy
        )
        own = strength(game, stack)
        found[at] = (own + situation.prizes.get(at, 0.0)) * foes / (foes + own + 1)
    return found


def air_targets(situation: Situation) -> dict[Hex, float]:
    """What it is worth to have each stack in range of a marker."""
    side = situation.side
    share = _OWN_STACKS[situation.doctrine.attacking]
    spots = {at: share * heat for at, heat in hot_spots(situation, side).items()}
    return spots | hot_spots(situation, enemy_of(side))


def foreseen(spots: Mapping[Hex, float], attacks: Sequence[Expected]) -> dict[Hex, float]:
    """The attacks that are expected come first. The other stacks are for the enemy's reply."""
    found = {at: _UNFORESEEN * heat for at, heat in spots.items()}
    for at, value, column, _ in attacks:
        found[at] = found.get(at, 0.0) + column + _SPARED * value
    return found


def airlift(game: Game, side: Side, among: Sequence[str]) -> Hex | None:
    """The hex where aerial supply would restore the most strength among these units."""

    needs: dict[Hex, float] = {}
    for handle in among:
        at = game.at(handle)
        if air.no_airlift(game, side, at):
            continue
        if game.supply_exception(handle, at) is None and not supply.supplied(game, handle):
            needs[at] = needs.get(at, 0.0) + strength(game, [handle])
    return max(sorted(needs), key=needs.__getitem__, default=None)
