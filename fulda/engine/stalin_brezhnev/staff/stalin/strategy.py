"""How each side usually plays above `easy`. The figures were tuned in self-play."""

from dataclasses import replace
from importlib.resources import files

from ..strategy import Strategy
from ..tempers import USUAL_ATTACKER, USUAL_DEFENDER
from .chief import StalinStaff

EAST = replace(
    USUAL_ATTACKER,
    own_losses=1.0,
    ground=2.0,
    pull=0.5,
    exposed=0.6,
    cover=0.2,
    aim=1.3,
)
WEST = replace(
    USUAL_DEFENDER,
    reinforce=0.7,
    aim=1.6,
    retaken=0.45,
)
STRATEGY = Strategy(StalinStaff, {"east": EAST, "west": WEST}, files(__package__) / "worth.json")
