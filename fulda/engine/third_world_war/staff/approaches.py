"""The ways in which the staff can play a phase: the settings, and the plans that they make."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.staff import strategy
from fulda.engine.staff.wording import names
from fulda.engine.wargame.areas import Gaps

from ..game import Game
from . import aims


@dataclass(frozen=True)
class Approach(strategy.Approach):
    """Each number multiplies the weight of that name, or the temper's."""

    own_losses: float = 1.0
    caution: float = 1.0
    pull: float = 1.0
    line: float = 1.0
    guard: float = 1.0
    ground: float = 1.0
    point: float = 1.0
    cover: float = 1.0
    rest: float = 1.0
    cut_off: float = 1.0
    spent: float = 1.0
    odds: int = 0
    """The columns that it adds to the least odds at which it attacks."""
    reserve: float = 0.0
    """For each attack factor that ends its move clear of enemy zones, free to move again."""
    noose: float = 0.0
    """How much it makes of cutting the enemy's lines."""
    sea: float = 0.0
    """The victory points that a Norwegian airfield is worth for the dice at sea, even cut off."""
    finish: bool = False
    """Open objectives are taken before attacks are planned, and the last moves are for points."""
    wary: bool = False
    """It minds what lies behind the front (`rear.py`), and its last moves raid the enemy's."""
    focus: Hex = ""
    """An objective that counts for more than its points."""


EASY = Approach()
_THOROUGH = Approach(
    "Take what lies open, cut his lines, and attack where it pays most.",
    noose=1.0,
    finish=True,
    wary=True,
)
USUAL: dict[Side, Approach] = {
    "east": replace(_THOROUGH, pull=1.4, spent=1.3, sea=2.5),
    "west": replace(_THOROUGH, cut_off=0.6, rest=0.7, line=0.8, odds=1, sea=2.0),
}


def _variations(usual: Approach) -> tuple[Approach, ...]:
    press = "Press for the objectives, and accept the losses."
    hold = "Stand on the best ground, and make only the surest attacks."
    encircle = "Go round his stacks, and cut them off."
    reserve = "Keep a reserve out of contact, and rest the worn."
    mass = "Thin the line, and mass for a breakthrough."
    return (
        usual,
        replace(usual, reason=press, own_losses=0.6, caution=0.5, point=2.0),
        replace(usual, reason=hold, own_losses=1.5, caution=1.6, cover=3.0, guard=1.5),
        replace(usual, reason=encircle, noose=3.0, caution=0.7, cut_off=0.4),
        replace(usual, reason=reserve, reserve=0.3, rest=2.0, spent=0.8),
        replace(usual, reason=mass, line=0.4, ground=2.0, pull=usual.pull * 1.5),
    )


_MOODS = {side: _variations(usual) for side, usual in USUAL.items()}
_FOCUSES, _REACH = 4, 3
"""So many objectives have a plan of their own, of those within so many hexes of both armies."""
_DIALS = ("own_losses", "caution", "pull", "line", "guard", "ground", "point", "rest", "cut_off")
_TURN = 1.8
"""The factor by which a variant turns one of them up or down."""


def _focuses(game: Game, side: Side) -> Iterator[Approach]:
    grid, points = game.scenario.grid, aims.points(game, side, conquest=False)
    gaps = [Gaps(grid.touching, game.occupied(each), grid.size) for each in SIDES]
    contested = [at for at in sorted(points) if max(each[at] for each in gaps) <= _REACH]
    contested.sort(key=lambda at: -points[at] / (1 + sum(each[at] for each in gaps)))
    for at in contested[:_FOCUSES]:
        doing = "Hold" if game.control(at) == side else "Take"
        reason = f"{doing} {names(game, [at])[0]} first, and risk the rest."
        yield replace(USUAL[side], focus=at, reason=reason)


def for_movement(game: Game, side: Side) -> list[Approach]:
    """The usual plan and the two that differ most, then the rest by turns."""
    moods = _MOODS[side]
    rest = chain(*zip_longest(_focuses(game, side), moods[3:]))
    return [*moods[:3], *filter(None, rest)]


def varied(approach: Approach, chance: random.Random) -> Approach:
    dial = chance.choice(_DIALS)
    return replace(approach, **{dial: getattr(approach, dial) * _TURN ** chance.choice((-1, 1))})
