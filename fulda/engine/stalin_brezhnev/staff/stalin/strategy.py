"""How each side usually plays above `easy`. The figures were tuned in self-play."""

from dataclasses import replace
from importlib.resources import files

from ..strategy import Strategy
from ..tempers import USUAL
from .chief import StalinStaff

EAST = replace(
    USUAL["east"],
    own_losses=1.0,
    ground=2.0,
    pull=0.5,
    exposed=0.6,
    cover=0.2,
    aim=1.3,
    dispersal=1.7,
)
WEST = replace(
    USUAL["west"],
    reinforce=0.7,
    aim=1.6,
    retaken=0.45,
)
STRATEGY = Strategy(StalinStaff, {"east": EAST, "west": WEST}, files(__package__) / "worth.json")
