"""What the staff cares about, in points. A good division is worth about twenty."""

from typing import NamedTuple

from fulda.engine.core.sides import Side


class Temper(NamedTuple):
    """How a side trades blood for ground."""

    own_losses: float
    """What its own losses count for, against the enemy's."""
    caution: float
    """How much it minds the attacks that a position invites."""
    ground: float
    """Clearing the enemy from a hex that is no objective."""
    detachment: float
    """For each attack factor that an attack takes from other work."""
    pull: float
    """For each movement point nearer the goal."""
    line: float
    """For each hex of the front that a unit's zone of control is the first to cover."""
    guard: float
    """How much it minds leaving an objective empty."""
    screen: float
    """The share of the enemy's strength in a sector that is kept there to face him."""
    onward: float
    """How much an objective's nearness to the enemy's rear draws the advance."""
    presses: bool
    """Its goal is the enemy's objectives, and not its own front."""


TEMPERS: dict[Side, Temper] = {
    "east": Temper(
        own_losses=0.7,
        caution=0.12,
        ground=4.0,
        detachment=0.02,
        pull=0.9,
        line=0.4,
        guard=0.5,
        screen=0.7,
        onward=0.5,
        presses=True,
    ),
    "west": Temper(
        own_losses=1.0,
        caution=0.5,
        ground=1.5,
        detachment=0.05,
        pull=0.3,
        line=1.2,
        guard=1.0,
        screen=0.6,
        onward=0.0,
        presses=False,
    ),
}
CLOSING = TEMPERS["east"]._replace(own_losses=0.4, pull=0.15, line=1.2, guard=1.5)
"""The advancing side's last impulse, after which it can only keep what it holds."""
STRETCHED = TEMPERS["east"]._replace(
    own_losses=1.4, caution=0.35, ground=2.0, pull=0.5, line=0.6, guard=1.2, onward=0.0
)
OUTNUMBERED = (1.0, 1.4)
"""The enemy's stacking points for each of its own, over which an advancing side becomes so."""

# Units
USUAL_PROFICIENCY = 6
DISRUPTION = 0.12
"""For each attack and defence factor of the unit that suffers it."""
REPLACEABLE = 0.6
"""The share of its worth that is lost with a unit that can be raised again (15.8)."""
ROUT = 0.4
"""The disruptions that a retreat is expected to add."""
CUT_OFF = 0.25
"""For each attack and defence factor that ends its move isolated."""
REST = 1.0
"""The share of a disruption's cost that regrouping wins back."""
SPENT = 0.4
"""A unit that has lost this share of its proficiency leaves the line to regroup."""
DIVISION = 9
"""The attack factor that feels the whole pull of the goal."""
LEAST_PULL = 0.3
ERRAND_PULL = 1.0
"""For each movement point nearer the one place that a unit is sent to take or to guard."""
INERTIA = 0.4
"""For staying put, so that nobody moves for nothing."""
COVER = 0.3
"""For each column that the terrain gives a defender at the front."""

# Objectives
POINT_EARLY = 5.0
POINT_LATE = 12.0
"""A victory point, as the game opens and on its last turn."""
LAST_TURN = 2.0
LAST_MOVES = 5.0
"""What multiplies that in a thorough NATO staff's last turn, and in its last impulse."""
UNLINKED = 0.25
"""The share of its worth that an isolated objective keeps (8.4)."""
WORN_DOWN = 0.8
"""The share of a major city that is credited for wearing its garrison down."""
FORTRESS = 2.0
"""How much more a major city needs guarding, since whoever walks in is hard to shift (6.7.2)."""
LAST_PLACES = 3
"""With so few cities and ports left, a country's surrender is worth playing for (18.1)."""
ARMY_POINT = 4
MOST_FOR_AN_ARMY = 5
"""The stacking points whose surrender is as good as a victory point, and the most points."""
GARRISON = {1: 0.9, 2: 0.8, 3: 0.6, 4: 0.4, 5: 0.25, 6: 0.1}
"""The chance of losing an empty objective, by hexes from the enemy."""
SECOND_IMPULSE = 0.6
"""The same for one that he needs both impulses to reach."""
OFF_THE_AXIS = 40
"""The depth that stands in for an island's."""
SIDESHOW = 20
"""The movement points that units will go past a hex worth almost nothing."""
SEA_CONTROL = 0.5
"""The victory points that a Norwegian airfield is worth besides its own (13.4.3.1)."""
RETAKEN = 0.6
"""The chance that paratroops lose such an airfield, if the enemy can march there."""
SORTIE_HOPE = 0.5
"""The share of the Black Sea Fleet's points that is credited to clearing its shores."""
FOCUS = 3.0
"""What multiplies the worth of the objective that a plan is built round."""
ORDERED_OBJECTIVE = 25.0
ORDERED_PULL = 1.5

# The enemy
THREAT = (1.0, 1.0, 0.8, 0.6, 0.35, 0.15)
"""The share of a stack's attack that bears on a hex, by hexes from it."""
BESIEGED = 0.3
"""The share of that which an isolated stack keeps."""
RAIDER = 8
"""The threat that is enough to take an empty objective."""
THREAT_SHARE = 0.55
"""He cannot send everything against every hex."""
THREAT_CAP = 80
BRIGADE = 3
"""The usual attack, and the usual defence, of one stacking point."""
MOST_FACES = 3
"""The hexes from which he can hope to attack one."""
ALONE = 0.7
COMPANY = 3
"""The caution of a stack with no other within so many hexes to draw the enemy's blows."""
ATTACKER_LOSS = 5.0
"""What each disruption of an attacking force is taken to cost the enemy."""
BETWEEN_IMPULSES = 0.35
"""The share of the danger that attackers mind, if the enemy's main move is not next."""

# The line
LINE_DEPTHS = {1: 0.7, 2: 1.0, 3: 0.5}
"""How much a hex needs covering, by hexes from the enemy."""
LINE_PRESSED = 60
"""The threat at which a hex needs it most."""
LINE_QUIET = 0.4
"""The share of that need which the quietest hex has."""
QUIET_DETOUR = 10
"""The movement points that reserves will go past a quiet sector to reach a pressed one."""

# Sectors
SECTOR = 4
"""The hexes from its centre within which enemy stacks make one sector."""
SECTOR_REACH = 7
"""The hexes from its centre within which it has its goals, and threatens objectives."""
CALL = 14
LONGEST_CALL = 30
"""The hexes, and the movement points, from which a sector can call on a unit."""
MILITIA = 2
"""The most attack for which a brigade may be left to guard a city against paratroops."""
ENOUGH = 2.0
"""The ratio of strength beyond which a sector is crowded."""
GLUT = 10.0
MOST_GLUT = 30.0
"""The movement points that reserves will go past it for each multiple more, and at most."""
QUEUE = 15.0
"""The same, for each time that those behind the front could fill the hexes that face a stack."""
COLUMN_DEPTH = 8
"""The hexes from the enemy within which a unit is taken to be waiting its turn."""
RESERVE = 0.5
"""The share of that room which may wait behind it without making a queue."""
UNCORKED = 1.0
"""For each of those movement points, in clearing the hex that causes the queue."""
RELIEVED = 1.25
"""How much harder a waiting unit must hit, to take another's place at the head of a queue."""

# Attacks
WORTHWHILE = 1.0
LEAST_ODDS: dict[Side, int] = {"east": 0, "west": 1}
"""1:1 and 1.5:1."""
WORTH_A_RISK = 2
"""The victory points at stake for which a careful staff still attacks at those odds."""
USUAL_LEAD = 1.8
"""The ratio of strength round a target at which an attacker is as thrifty as his temper says."""
THRIFT = (0.55, 1.4)
"""The least and the most by which that ratio multiplies his losses."""
MOST_ATTACKERS = 12
AIR_HOPE = 1
"""The columns that aircraft are expected to add, while any can fly ground attack."""

# Errands and nooses
WAGE = 0.25
"""For each attack factor that is kept out of the phase's attacks."""
CANDIDATES = 6
"""The cheapest units that are considered for one post."""
TRAPPED = 1.2
SURROUNDED = 0.5
"""The disruptions that isolating a stack is worth, if it is being attacked and if it is not."""
BRIEFLY_CUT = 0.1
"""The share of an objective that isolating it earns, while the enemy has time to reopen it."""
NOOSE_DEPTH = 2
LAST_NOOSE_DEPTH = 8
"""The hexes from its quarry within which a noose is drawn, usually and in the last moves."""
MOST_IN_A_NOOSE = 4
DOUBTFUL = 4.0
"""For an errand that hangs on the dice or on a second march."""

# The rear
LASTING = (1.0, 0.55, 0.35)
"""The share of a raider's prize that he keeps, by the turns that are left to turn him out."""
HOME_TURNS = 3
"""The last turns, in which garrisons march to the objectives that he could raid."""
LANDING = 0.6
"""The chance that marines land where it hurts, if the sea is open to them."""
BLOCKADE = 0.75
"""About the chance of crossing a disputed sea in time (13.4.3.2)."""
VITAL, FIRST_CALL = 0.5, 1.5
"""The victory points for which a post is manned before the line, and before the attacks."""
KEPT = 0.8
"""The chance that he attacks a hex which is worth points, whatever else is on offer."""
OPENED = 0.4
"""The chance of driving a stack off a road in one turn."""
NOOSED = 0.4
"""The chance that raiders combine to cut a road which they can reach."""
STRANDED = 0.2
"""The victory points that a stacking point is worth, when it is cut off."""
HOPELESS = 0.02
"""The share of its worth that an objective keeps in the last turn, if it can have no line."""
GATE = 4
GATEKEEPERS = 2
"""The most victory points for which a defile is held, and the brigades to expect in it."""
IRRELEVANT = 0.4
"""The share of its worth that an attack has in a sideshow."""

# The air war
SORTIE = 2.0
"""The least for which an air unit is risked."""
FLAK = 1.0
"""The same for ground attack, once the enemy has no fighter left to send."""
GETS_THROUGH = 0.6
"""The share of a raider's rating that outlasts fighters and air defence."""
BATTLES_TO_COVER = 6
"""The ground attack units with which the enemy is sure to send one against an attack."""
COLUMN = 2.0
"""A point of ground attack rating, kept back for the battles to come."""
REAR_TARGET = 0.5
"""The share of a strike's worth that is left if the stack has time to regroup."""
SIEGE = 0.15
"""The share of a hex's worth that disrupting its garrison earns, with attackers at hand."""
SOFTENING = 0.3
"""The same for a wary staff, which strikes where it means to attack."""
UNSUPPLIED = 0.2
"""For each enemy attack factor that a logistical strike cuts off."""
ESCORTING = 0.5
"""The share of the fighters that may be spent on escort."""
LEAST_ESCORTS = 2
FEARED = 3
"""A wary staff spares so many in any case, and sends no bare raid to meet a fighter so good."""
BOMBER = 3
"""The least strike rating for which a unit is given a target a turn ahead."""
ENEMY_SORTIE = 0.9
"""For each rating point of an enemy air unit that cannot fly for a turn."""
FULL_AIRFIELDS = 4
"""With fewer enemy air units in a theatre, craters may ground nothing."""
CROWDED_AIRFIELDS = 8
"""With fewer than this, a wary staff expects half as much of them."""
DEEP_RISK = 0.8
"""A deep strike's chance of getting through, against a strike's."""
SECOND_RAID = 0.8
"""The share of a deep strike's worth that the next like it has."""
QUIET_SKY = 0.15
"""The share of another theatre's fighting below which air units leave for it."""
MARGIN = 2
"""Fighters to commit beyond the enemy's number, before the rest are kept for ground attack."""

# Air and sea
ASSAULT = 3.0
"""The least for which an airborne or amphibious assault is risked."""
STANDING_BY = 3.0
"""For a brigade that waits where it can embark."""
LONG_HAUL = 14
"""The movement points that an airlift must save."""
SAILING = 8.0
"""The movement points that a passage by sea is taken to cost, with the wait in port."""
TURN_AWAY: dict[Side, float] = {"east": 26.0, "west": 16.0}
"""The movement points that a unit gives up by leaving the map."""
OTHER_FRONT = 20.0
"""The movement points further that a unit will go to stay on its own front."""
GUARDING = 3.0
"""A unit whose post is worth this is not shipped away."""
RELIEF = 8
"""The hexes from other troops beyond which a landing is ever less likely to be kept."""

# Neutrals
WALKOVER = 3.0
"""The ratio of strength at which a neutral is invaded for its oil."""
ROAD_FULL = 60
PASSAGE_TURNS = 3
"""The strength in Arctic Norway, and the turns left, for which a second road is sought."""

# Organization
SURROUNDINGS = 3
ALPINE = 0.4
"""The share of mountains within so many hexes for which a division is trained to climb."""
