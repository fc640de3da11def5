"""How each side usually plays above `easy`. The figures were tuned in self-play."""

from dataclasses import replace
from importlib.resources import files

from ..strategy import Strategy
from ..tempers import USUAL_ATTACKER, USUAL_DEFENDER
from .chief import BrezhnevStaff

EAST = replace(
    USUAL_ATTACKER,
    caution=0.45,
    prepared=1.2,
)
WEST = replace(
    USUAL_DEFENDER,
    greed=1.6,
    retaken=0.8,
    main_effort=3.0,
    urgent=6.0,
    cover=0.3,
    line=1.2,
)
STRATEGY = Strategy(BrezhnevStaff, {"east": EAST, "west": WEST}, files(__package__) / "worth.json")
