"""What the dice of a battle or a bomb gave, beyond their average."""

from collections.abc import Mapping
from typing import NamedTuple

from fulda.engine.core.events import Event
from fulda.engine.core.sides import enemy_of

from ..game import Game
from . import weights
from .battles import step_value, strength
from .stalin.atomic import effect


class Windfall(NamedTuple):
    """For the side that threw."""

    army: float = 0.0
    """In points."""
    ground: float = 0.0
    """Of the hex: 1 for clearing it against all odds."""


def windfall(before: Game, event: Event) -> Windfall:
    if not (event.side and event.at):
        return Windfall()
    defenders = before.alive(event.details.get("defenders", event.units))
    if event.kind == "strike" and defenders and event.count is not None:
        steps = before.total_steps(defenders)
        mean, wiped = effect(event.details["terrain"], steps)
        whole = strength(before, defenders) + weights.LAST_STEP * len(defenders)
        lost = min(event.count, steps)
        return Windfall(whole * (lost - mean) / steps, (lost == steps) - wiped)
    if not (event.battle and defenders and (attackers := before.alive(event.units))):
        return Windfall()
    assert before.side_of(defenders[0]) == enemy_of(event.side)
    theirs = [step_value(before, handle) for handle in defenders]
    ours, steps = min(step_value(before, h) for h in attackers), before.total_steps(defenders)
    army = {
        "DE": sum(theirs),
        "DL1": min(theirs),
        before.exchange: min(theirs) - ours,
        "AL1": -ours,
    }
    last = steps == 1
    ground = {"DE": steps == len(defenders), "DR": True, "DL1": last, before.exchange: last}
    result, chances = event.battle.result, event.battle.chances

    def surprise(values: Mapping[str, float]) -> float:
        return values.get(result, 0.0) - sum(p * values.get(r, 0.0) for r, p in chances.items())

    return Windfall(surprise(army), surprise(ground))
