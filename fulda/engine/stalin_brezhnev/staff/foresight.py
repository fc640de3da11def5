"""The attacks that the Soviets are about to make, for those who must place support before them."""

from collections.abc import Sequence
from typing import NamedTuple

from fulda.engine.core.board import Hex

from ..rules.combat import odds
from ..state import Attack
from .battles import Stakes
from .doctrine import Doctrine
from .manoeuvre import Manoeuvre
from .massing import Massed
from .tempers import USUAL


class Expected(NamedTuple):
    target: Hex
    value: float
    column: float
    """What one more column would be worth."""
    short: int
    """The attack factors that it lacks for that column."""


def expected(doctrine: Doctrine, objective: Sequence[Hex], air: bool = False) -> list[Expected]:
    """With `air`, the side has markers yet to place, and may count on one over any target."""
    own = doctrine.side == "east"
    game = doctrine.game.sandbox(doctrine.side)
    if not own:
        game.commanded = None
    elif air:
        game.state.air_markers = sorted({*game.state.air_markers, *game.enemy_hexes("east")})
    temper = doctrine.temper if own else USUAL["east"]
    manoeuvre = Manoeuvre(type(doctrine)(game, "east", temper), objective if own else ())
    return [_expected(manoeuvre.situation.stakes, plan, air) for plan in manoeuvre.prospects()]


def _expected(stakes: Stakes, plan: Massed, air: bool) -> Expected:
    attack = Attack(side="east", target=plan.target, units=list(plan.stands))
    assessed, outcomes = odds.assess(stakes.game, attack), stakes.outcomes(attack)

    def worth(column: int) -> float:
        chances = odds.column_chances(stakes.game, attack, column)
        return sum(outcomes.get(result, 0.0) * chance for result, chance in chances.items())

    # Two steps are averaged, since the plan is drawn up again once the support is known.
    column = assessed.column - air
    gain = max(worth(column + 1) - worth(column - 1), 0.0) / 2
    defence = max(assessed.defence, 1)
    return Expected(plan.target, plan.value, gain, defence - assessed.attack % defence)
