"""The ways in which the staff can play a phase: the settings, and the plans that they make."""

from dataclasses import dataclass, replace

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
    reserve: float = 0.0
    """For each attack factor that ends its move clear of enemy zones, free to move again."""
    noose: float = 0.0
    """How much it makes of cutting the enemy's lines."""
    finish: bool = False
    """Open objectives are taken before attacks are planned, and on the last turn points rule."""


EASY = Approach()
USUAL = Approach(
    "Take what lies open, cut his lines, and attack where it pays most.", noose=1.0, finish=True
)
_PRESS = replace(
    USUAL,
    reason="Press for the objectives, and accept the losses.",
    own_losses=0.6,
    caution=0.5,
    point=2.0,
)
_HOLD = replace(
    USUAL,
    reason="Stand on the best ground, and make only the surest attacks.",
    own_losses=1.5,
    caution=1.6,
    cover=3.0,
    guard=1.5,
)
_ENCIRCLE = replace(USUAL, reason="Go round his stacks, and cut them off.", noose=3.0, caution=0.7)
_RESERVE = replace(
    USUAL, reason="Keep a reserve out of contact, and rest the worn.", reserve=0.3, rest=2.0
)
_MASS = replace(
    USUAL, reason="Thin the line, and mass for a breakthrough.", line=0.4, ground=2.0, pull=1.5
)
MOVEMENT = (USUAL, _PRESS, _HOLD, _ENCIRCLE, _RESERVE, _MASS)
