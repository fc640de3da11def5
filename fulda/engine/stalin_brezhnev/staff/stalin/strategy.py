"""How each side usually plays above `easy`. The figures were tuned in self-play."""

from dataclasses import replace
from importlib.resources import files

from ..strategy import Strategy
from ..tempers import ATTACKER, DEFENDER
from .chief import StalinStaff

EAST = replace(
    ATTACKER,
    reason="Attack wherever a fair share of the army pays.",
    shares=True,
    cuts=True,
    reinforce=1.0,
    own_losses=1.0,
    ground=2.0,
    pull=0.5,
    exposed=0.6,
    cover=0.2,
    aim=1.3,
)
WEST = replace(
    DEFENDER,
    reason="Hold what matters, and strike where it is cheap.",
    shares=True,
    cuts=True,
    reinforce=0.7,
    aim=1.6,
    retaken=0.45,
)
STRATEGY = Strategy(StalinStaff, {"east": EAST, "west": WEST}, files(__package__) / "worth.json")
