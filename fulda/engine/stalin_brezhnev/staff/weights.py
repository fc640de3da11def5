"""What the staff cares about, in points. One step of a good division is worth about five."""

# Units
LAST_STEP = 1.5
"""On top of its factors, since the unit's zone of control goes with it."""
LAST_BLOOD = {"east": 0.5, "west": 0.1}
"""What steps count for in each side's last turn."""
MARCH = 0.01
"""For each unit of movement cost, so that nobody moves for nothing."""

# Prizes
RETAKEN_AT_A_CHECK = 0.9
"""The share of a prize that is lost with it, when the game may end before it is won back."""
SWEPT = 0.3
"""How much each prize next door adds to the risk, since one move can take them all."""
SHELTERED = 0.12
"""The share of each neighbouring prize that a garrison's zone of control protects."""
ONWARD = 0.6
"""The share of the prizes nearby that a unit is expected to take on the same move."""
WORN_DOWN = 0.5
"""The share of a prize that is credited for wearing its garrison down."""
WORTHWHILE = 1.0
"""The least for which units are massed to attack."""
STATIC_HORIZON = 20
"""Movement points from the enemy at which a prize has half the claim on a static garrison."""
FOCUS_RANGE, IN_FOCUS, OUT_OF_FOCUS = 2, 2.0, 0.7
ORDERED_OBJECTIVE = 20.0
ORDERED_PULL = 1.0

# The enemy
THREAT_SHARE = 0.6
"""He cannot send everything against every hex."""
THREAT_CAP = 70
RIVER_SHIELD = 0.45
"""The share of a threat that a river along the whole front of a hex removes."""

# The line
LINE_DEPTHS = {1: 0.8, 2: 1.0, 3: 1.0, 4: 0.7}
"""How good a post is, by hexes ahead of the enemy."""
LINE_SPACING = {0: 0.0, 1: 0.1, 2: 0.6, 3: 1.0}
"""How good a post is, by hexes from the next. At three, their zones of control just meet."""
LINE_UNLINKED = 0.75
LINE_POST = 4.0
LINE_PRESSED = 5.0
"""On top, for a post that faces the greatest threat."""
SPEARHEAD = 12
"""The least strength for which the line gives way."""
LINE_FLANK = 0.5
"""How far the line trails back, for each hex to the side of an enemy spearhead."""
LINE_REMOTE = 90
"""Movement points from the main goal at which a post would be worth nothing."""
