"""What the staff cares about, in points. One step of a good division is worth about five."""

from typing import NamedTuple


class Temper(NamedTuple):
    """How a side trades blood for ground."""

    own_losses: float
    """What its own steps count for, against the enemy's."""
    caution: float
    """How much it minds the losses that a position invites."""
    ground: float
    """Clearing an enemy from a hex that is no prize."""
    detachment: float
    """For each attack factor that a task takes from the main effort."""
    pull: float
    """For each movement point nearer the goal."""
    main_effort: float
    """What a unit is worth in the advance or the line, which an errand must beat."""


ATTACKER = Temper(
    own_losses=0.7, caution=0.6, ground=3.0, detachment=0.06, pull=0.35, main_effort=2.0
)
DEFENDER = Temper(
    own_losses=1.0, caution=0.6, ground=1.0, detachment=0.12, pull=0.25, main_effort=4.0
)

# Units
LAST_STEP = 1.5
"""On top of its factors, since the unit's zone of control goes with it."""
OUT_OF_SUPPLY = 0.4
"""For each attack and defence factor, halved, that ends its move cut off."""
MARCH = 0.01
"""For each unit of movement cost, so that nobody moves for nothing."""
COVER = 0.4
"""For each column that the terrain gives a defender."""

# Prizes
RETAKEN = 0.55
"""The share of a prize's worth that is lost if the enemy walks into it."""
RETAKEN_AT_A_CHECK = 0.9
"""The same, when the game may end before it could be won back."""
RAIDED = 2.0
"""How many empty prizes one enemy unit is expected to take in a turn."""
SWEPT = 0.3
"""How much each prize next door adds to the risk, since one move can take them all."""
SHELTERED = 0.12
"""The share of each neighbouring prize that a garrison's zone of control protects."""
ONWARD = 0.6
"""The share of the prizes nearby that a unit is expected to take on the same move."""
WORN_DOWN = 0.5
"""The share of a prize that is credited for wearing its garrison down."""
URGENT = 8.0
"""An errand worth this much comes before massing for attacks."""
WORTHWHILE = 1.0
"""The least for which units are massed to attack."""
STATIC_HORIZON = 20
"""Movement points from the enemy at which a prize has half the claim on a static garrison."""
ORDERED_OBJECTIVE = 20.0
ORDERED_PULL = 1.0

# The enemy
THREAT_SHARE = 0.6
"""He cannot send everything against every hex."""
THREAT_CAP = 70
RIVER_SHIELD = 0.45
"""The share of a threat that a river along the whole front of a hex removes."""
ATTACKERS_EXPOSED = 0.4
"""The share of a stand's hardship that counts against an attack, which weakens the threat."""
FIGHT_FIRST = 1.6
"""Fighting first leaves every unit its move, so its attacks count for this much more."""

# The line
LINE_DEPTHS = {1: 0.8, 2: 1.0, 3: 1.0, 4: 0.7}
"""How good a post is, by hexes ahead of the enemy."""
LINE_SPACING = {0: 0.0, 1: 0.1, 2: 0.6, 3: 1.0}
"""How good a post is, by hexes from the next. At three, their zones of control just meet."""
LINE_UNLINKED = 0.75
LINE_POST = 4.0
LINE_PRESSED = 5.0
"""On top, for a post that faces the greatest threat."""
LINE_RIVER = 1.5
SPEARHEAD = 12
"""The least strength for which the line gives way."""
LINE_FLANK = 0.5
"""How far the line trails back, for each hex to the side of an enemy spearhead."""
LINE_REMOTE = 90
"""Movement points from the main goal at which a post would be worth nothing."""
