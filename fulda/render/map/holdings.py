"""Which side of the front each hex is on.

Control, in the rules, follows each unit's path. Here the ground between those paths goes with
them, unless the enemy is nearer. A hex with troops, or a city, is always on its holder's side.
"""

from typing import NamedTuple

from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.view import View

from ..specs import Footing
from .lattice import Lattice

_BYPASSED = 3
"""Ground up to twice so wide, between two advances, is taken with them."""
_GUARDED = 3
"""How far troops keep their own ground from being taken so."""
_MAINLAND = 40
"""Hexes of its own country, with which a side's troops are in no pocket."""


class Holdings(NamedTuple):
    east: int
    west: int
    pockets: tuple[tuple[Side, int], ...] = ()

    def of(self, side: Side) -> int:
        return self.east if side == "east" else self.west


def homelands(lattice: Lattice, view: View) -> Holdings:
    """Without the countries that only neutral troops stand in."""
    neutral = lattice.area(face.hex for face in view.faces if face.neutral)
    fighting = lattice.area(face.hex for face in view.faces if not face.neutral)
    home = dict.fromkeys(SIDES, 0)
    for country, land in lattice.countries.items():
        if (side := view.homelands.get(country)) and (land & fighting or not land & neutral):
            home[side] |= land
    return Holdings(home["east"], home["west"])


def holdings(lattice: Lattice, home: Holdings, footing: Footing) -> Holdings:
    stands = [lattice.area(footing.stands.get(side, ())) & lattice.land for side in SIDES]
    taken = [
        lattice.area(at for at, holder in footing.captured.items() if holder == side) & lattice.land
        for side in SIDES
    ]
    homes = [home.of(side) for side in SIDES]
    held = [homes[i] & ~taken[1 - i] | taken[i] for i in (0, 1)]
    # A hex that both sides stand in stays with the side that controls it.
    alone = [stands[i] & ~stands[1 - i] for i in (0, 1)]
    held = [held[i] & ~alone[1 - i] | alone[i] for i in (0, 1)]
    fixed = stands[0] | stands[1] | lattice.cities
    abroad = [held[i] & ~homes[i] for i in (0, 1)]
    stirred = lattice.grown(abroad[0] | abroad[1], _BYPASSED + 1)
    if stirred:
        guarded = _guarded(lattice, stands)
        for i in (0, 1):
            swept = _swept(lattice, held[i], abroad[i], held[0] | held[1])
            _give(held, i, swept & ~guarded[1 - i] & ~abroad[1 - i] & ~fixed)
        for _ in range(3):
            for i in (0, 1):
                _give(held, i, lattice.touching(held[i], 4) & stirred & ~fixed)
    for i in (0, 1):
        for part in list(lattice.parts(held[i])):
            if part & stirred and not part & stands[i] and _cut_off(lattice, part, i, held, homes):
                _give(held, 1 - i, part & ~lattice.cities)
    pockets = tuple(
        (side, part)
        for i, side in enumerate(SIDES)
        for part in lattice.parts(held[i])
        if part & stands[i] and _cut_off(lattice, part, i, held, homes)
    )
    east, west = (held[SIDES.index(side)] for side in ("east", "west"))
    return Holdings(east, west, pockets)


def _give(held: list[int], to: int, area: int) -> None:
    area &= held[1 - to]
    held[to] |= area
    held[1 - to] &= ~area


def _guarded(lattice: Lattice, stands: list[int]) -> list[int]:
    """For each side, the ground that is nearer to its troops than to the enemy's, or as near."""
    guarded, reach = list(stands), list(stands)
    for _ in range(_GUARDED):
        known = reach[0] | reach[1]
        reach = [lattice.grown(area) for area in reach]
        guarded = [guarded[i] | reach[i] & ~known for i in (0, 1)]
    return guarded


def _swept(lattice: Lattice, held: int, abroad: int, in_play: int) -> int:
    """What an advance has passed close by, or on both sides of."""
    if not abroad:
        return 0
    wide = held | lattice.grown(abroad) & in_play
    closed = lattice.shrunk(lattice.grown(wide, _BYPASSED), _BYPASSED)
    return closed & lattice.grown(abroad, _BYPASSED + 1)


def _cut_off(lattice: Lattice, part: int, side: int, held: list[int], homes: list[int]) -> bool:
    own = part & homes[side]
    if own & lattice.rim or own.bit_count() >= _MAINLAND:
        return False
    return bool(lattice.grown(part) & held[1 - side])
