"""Small changes to a temper, by which the search climbs."""

from dataclasses import replace
from random import Random

from fulda.engine.core.sides import enemy_of

from .doctrine import Doctrine
from .squads import Squads
from .tempers import Temper

_DIALS = ("own_losses", "caution", "detachment", "greed", "retaken", "exposed", "main_effort")
_TURNS = (0.4, 0.65, 1.5, 2.5)
_PINNING, _BYPASSING = 0.7, 0.1
_NEAR = 8
"""Hexes from the enemy within which a prize is in play."""


def variant(doctrine: Doctrine, chance: Random) -> Temper:
    temper, draw = doctrine.temper, chance.random()
    if draw < _PINNING:
        return _pinned(doctrine, chance)
    stacks = sorted(doctrine.game.enemy_hexes(doctrine.side))
    if draw < _PINNING + _BYPASSING and stacks and not temper.bypass:
        return replace(
            temper, bypass=chance.choice([at for at in stacks if at != temper.blow] or [None])
        )
    dial = chance.choice(_DIALS)
    return replace(temper, **{dial: getattr(temper, dial) * chance.choice(_TURNS)})


def _pinned(doctrine: Doctrine, chance: Random) -> Temper:
    """With one more unit sent into a prize that is in play, or beside one."""
    game, side, temper = doctrine.game, doctrine.side, doctrine.temper
    prizes, enemy = doctrine.prizes(lambda _: []), game.enemy_hexes(side)
    away = game.scenario.within
    live = [
        at
        for at in sorted(prizes)
        if game.control(at) == enemy_of(side) or not set(away(at, _NEAR)).isdisjoint(enemy)
    ]
    squads = Squads(game, side).free
    options = [
        (handle, hexes, prizes[at] ** 2 / len(squad.units))
        for squad in squads
        for at in live
        if (hexes := [n for n in (at, *game.scenario.overland[at]) if n in squad.costs])
        for handle in squad.units
    ]
    if not options:
        return temper
    handle, hexes, _ = chance.choices(options, [weight for *_, weight in options])[0]
    at = hexes[0] if hexes[0] in prizes and chance.random() < 0.6 else chance.choice(hexes)
    return replace(temper, pins=(*(pin for pin in temper.pins if pin[0] != handle), (handle, at)))
