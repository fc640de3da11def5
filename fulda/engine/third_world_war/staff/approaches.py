"""The ways in which the staff can play a phase: the settings, and the plans that they make."""

from dataclasses import dataclass, replace

from fulda.engine.core.sides import Side
from fulda.engine.staff import strategy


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


EASY = Approach()
_THOROUGH = Approach(
    "Take what lies open, cut his lines, and attack where it pays most.", noose=1.0, finish=True
)
USUAL: dict[Side, Approach] = {
    "east": replace(_THOROUGH, pull=1.4, spent=1.3, sea=2.5),
    "west": replace(_THOROUGH, cut_off=0.6, rest=0.7, line=0.8, odds=1),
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


MOVEMENT = {side: _variations(usual) for side, usual in USUAL.items()}
