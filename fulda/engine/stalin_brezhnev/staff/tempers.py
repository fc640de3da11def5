"""The settings by which one staff plays in different ways."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.staff.strategy import Approach


@dataclass(frozen=True)
class Temper(Approach):
    """How a side trades blood for ground, in the points of `weights`."""

    own_losses: float = 1.0
    """What its own steps count for, against the enemy's."""
    caution: float = 0.6
    """How much it minds the losses that a position invites."""
    ground: float = 1.0
    """Clearing an enemy from a hex that is no prize."""
    detachment: float = 0.12
    """For each attack factor that a task takes from the main effort."""
    pull: float = 0.25
    """For each movement point nearer the goal."""
    main_effort: float = 4.0
    """What a unit is worth in the advance or the line, which an errand must beat."""
    urgent: float = 8.0
    """An errand worth this much comes before massing for attacks."""
    greed: float = 1.0
    """How much prizes count for, against steps."""
    aim: float = 1.0
    """How much more the prizes of the main goal count for than the rest, and draw the advance."""
    raided: float = 2.0
    """How many empty prizes one enemy unit is expected to take in a turn."""
    dispersal: float = 1.0
    """How much it minds a stack that would draw a bomb."""
    retaken: float = 0.55
    """The share of a prize's worth that is lost if the enemy walks into it."""
    exposed: float = 0.4
    """The share of a stand's hardship that counts against an attack, which weakens the threat."""
    out_of_supply: float = 0.4
    """For each attack and defence factor, halved, that ends its move cut off."""
    cover: float = 0.4
    """For each column that the terrain gives a defender."""
    prepared: float = 1.6
    """Fighting first leaves every unit its move, so its attacks count for this much more."""
    line: float = 1.0
    """How much a post in the line counts for."""
    river: float = 1.5
    """On top, for a post behind a river."""
    give_ground: int = 0
    """How many hexes further back the line runs."""
    patience: float = 1.0
    """How good a chance paratroops and bombs wait for."""
    reinforce: float = 0.0
    """How much it counts that a second unit makes a prize safer."""
    shares: bool = False
    """Attackers are shared out over the whole front, and not to the best target first."""
    cuts: bool = False
    """Attackers stand so as to cut the defender's supply and retreat, and count on it."""
    foresees: bool = False
    """Air and jamming go where the Soviets are about to attack, and not where stacks are large."""
    counts_turns: bool = False
    """In a side's last turn only a hex that is cleared counts, and steps count for little."""
    offensive: bool = False
    """The west holds no line, and makes for what it has lost."""
    pins: tuple[tuple[str, Hex], ...] = ()
    """Units that go to these hexes before anything else is done."""
    focus: Hex | None = None
    """The prizes round this hex count for more, and the rest for less."""
    blow: Hex | None = None
    """An enemy stack to mass against with all that helps, before anything else is done."""
    bypass: Hex | None = None
    """An enemy stack to leave alone."""
    encircle: Hex | None = None
    """An enemy stack to ring before anything else is done."""
    fight_first: bool | None = None
    """The phase order, where it is not to be weighed."""


ATTACKER = Temper(own_losses=0.7, ground=3.0, detachment=0.06, pull=0.35, main_effort=2.0)
DEFENDER = Temper()

USUAL: Mapping[Side, Temper] = {
    side: replace(
        easy, reason=reason, shares=True, cuts=True, foresees=True, counts_turns=True, reinforce=1.0
    )
    for side, easy, reason in zip(
        SIDES,
        (ATTACKER, DEFENDER),
        (
            "Press on along the whole front, and attack wherever the odds are good.",
            "Hold what matters, and strike where it is cheap.",
        ),
        strict=True,
    )
}
"""Above `easy`. Each title tunes their numbers."""
