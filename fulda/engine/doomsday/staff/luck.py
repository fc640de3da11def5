"""The victory points that the dice and the cup gave the Pact, less what they give on average."""

from collections.abc import Sequence

from fulda.engine.core.events import Event

from ..game import Game
from ..rules import victory_points
from . import storming

_SIGNS = {"east": 1, "west": -1, None: 0}
_A_SUPPORT = 0.27
"""About what equipment, guns or aircraft add to the chance of winning a combat."""


def points(before: Game, events: Sequence[Event]) -> float:
    """Of one sheet's events. `before` is as it began."""
    sites = before.board.with_feature("objective").intersection(before.state.objectives)
    cup = before.state.objective_cup
    mean = sum(cup) / len(cup) if cup else 0
    luck = support = 0.0
    for event in events:
        sign, facts, at = _SIGNS[event.side], event.details, event.at or ""
        worth = victory_points.worth(before, at) if at in sites else 0
        if event.what == "check.support" and facts["die"]:
            needed = facts["needed"]
            support += sign * _A_SUPPORT * ((facts["die"] <= needed) - min(max(needed, 0), 10) / 10)
        elif event.what == "objective":
            luck += sign * ((event.count or 0) - worth)
        elif event.what == "battle" and event.battle:
            wins = sum(p for result, p in event.battle.chances.items() if result.startswith("D"))
            luck += 2 * worth * (sign * ((facts["winner"] == event.side) - wins) + support)
            # An objective that reporters bring is all luck, but for this.
            luck -= (
                sign * (2 * wins - 1) * mean * storming.reporters(before.scenario, facts["attack"])
            )
            support = 0
    return luck
