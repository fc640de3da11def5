"""How each side usually plays above `easy`. The figures were tuned in self-play."""

from dataclasses import replace
from importlib.resources import files

from ..strategy import Strategy
from ..tempers import USUAL
from .chief import BrezhnevStaff

EAST = replace(
    USUAL["east"],
    caution=0.8,
    prepared=1.0,
    pull=0.7,
    main_effort=3.5,
    greed=1.4,
    aim=1.3,
    exposed=0.6,
    cover=0.2,
)
WEST = replace(
    USUAL["west"],
    greed=1.5,
    retaken=0.8,
    main_effort=2.5,
    urgent=6.0,
    cover=0.3,
    line=1.2,
    own_losses=0.8,
    caution=0.45,
    out_of_supply=0.7,
)
STRATEGY = Strategy(BrezhnevStaff, {"east": EAST, "west": WEST}, files(__package__) / "worth.json")
