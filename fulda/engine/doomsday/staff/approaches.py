"""The ways in which the staff can play a phase: the settings, and the plans that they make."""

from dataclasses import dataclass, replace

from fulda.engine.staff import strategy


@dataclass(frozen=True)
class Approach(strategy.Approach):
    """Each number multiplies the weight of that name, or the temper's."""

    own_losses: float = 1.0
    caution: float = 1.0
    pin: float = 1.0
    screen: float = 1.0
    guard: float = 1.0
    patience: float = 1.0
    prize: float = 1.0
    """What a better chance at an objective counts for, against blood and position."""
    close_support: float = 1.0
    """Ground support against the other missions, once the war's end is near."""
    interdiction: float = 1.0
    """The same for NATO's interdiction, which can stop an attack's guns and aircraft."""
    storm: bool = False
    """Attacks on objectives come first, at exact chances, and against what waiting would give.
    Missiles go at a lone garrison, so that it can be overrun."""
    husband: bool = False
    """Aircraft, helicopters and engineers are kept for the objectives, and all spent there."""
    pathfinders: bool = False
    """Spetsnaz guide the airmobile units in, which wait to see what the columns cannot reach."""
    garrison: bool = False
    """An objective's defence is judged by its equipment and guns as well as by size and cover."""
    forestall: bool = False
    """NATO's reserves man the empty objectives between the Pact's activations."""


EASY = Approach()
USUAL = Approach(
    "Fight for the objectives first, and keep the aircraft for them.",
    prize=2.5,
    close_support=2.5,
    interdiction=2.0,
    storm=True,
    husband=True,
    pathfinders=True,
    garrison=True,
    forestall=True,
)
_RUSH = replace(
    USUAL, reason="Storm the objectives now, before they are reinforced.", patience=0.4, caution=0.5
)
_GATHER = replace(
    USUAL, reason="Close up on the objectives, and storm only the weakest.", patience=1.6
)
_GRIND = replace(
    USUAL, reason="Wear down his brigades first, and accept the losses.", own_losses=0.4, pin=2.0
)
_BYPASS = replace(
    USUAL, reason="Go round his brigades, and keep the divisions whole.", own_losses=3.0, pin=0.0
)
_FORTRESS = replace(
    USUAL,
    reason="Pack the objectives, and make only the surest attacks.",
    guard=2.5,
    screen=0.4,
    own_losses=1.6,
)
_SPOIL = replace(
    USUAL,
    reason="Strike at his spearheads, so that they lose their next move.",
    own_losses=0.6,
    caution=0.6,
    pin=2.0,
)
_SCREEN = replace(USUAL, reason="Bar the roads, and keep him from the objectives.", screen=3.0)
PLANS = {
    "east": (USUAL, _RUSH, _GATHER, _GRIND, _BYPASS),
    "west": (USUAL, _FORTRESS, _SPOIL, _SCREEN),
}
