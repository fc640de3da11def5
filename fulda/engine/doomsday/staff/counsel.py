"""Answers to the choices that standing orders make, for a side that has asked to be asked."""

from ...core.title import Advice
from ..air.nuclear import Request
from ..combat.losses import Losses
from ..combat.payment import Debt, Payment
from ..politics import allies
from ..politics.allies import Wavering
from ..questions import NONE
from . import missiles, weights
from .situation import Situation

_MORALE = (0.0, 0.0, 3.0, 5.0)
"""For a retreat of so many hexes: Disrupted, then Routed."""
_AN_ALLY = 0.35
"""For each size point that would leave the war, and each turn that it could still fight."""


def losses(situation: Situation, question: Losses) -> Advice:
    game = situation.game
    debt, target = Debt(game, situation.side), game.fight.attack.target

    def cost(payment: Payment) -> float:
        dead = debt.dead(payment)
        total = payment.vp * weights.VICTORY_POINT + payment.replacements + payment.works
        total += 1.5 * len(payment.size + payment.cadres)
        total += sum(weights.KILL + game.steps_left(h) * payment.everything for h in dead)
        total += sum(0.5 + _MORALE[len(path)] for path in payment.retreats.values())
        held = game.stacks[situation.side].get(target, ())
        yielded = held and {*dead, *payment.retreats}.issuperset(held)
        return total + (1 + situation.goals.get(target, 0) - situation.stake(target)) * bool(
            yielded
        )

    ways = [question.payment(game), *(debt.plan(way) for way in ("novp", "hold", "yield"))]
    return Advice("Pay in what can best be spared.", [str(min(ways, key=cost))])


def wavering(situation: Situation, question: Wavering) -> Advice:
    """17.0: each VP takes a sixth from the chance of losing the ally's whole army."""
    game, name = situation.game, situation.game.scenario.nation_name(question.nation)
    row = allies.band(game, question.nation)
    assert row
    army = sum(
        game.size(h) for h in game.troops(situation.side) if game.nation(h) == question.nation
    )
    worth = _AN_ALLY * army * min(5, situation.turns_left)
    useful = min(row.most_paid, row.leaves_on or 0, game.stores[situation.side].victory)
    if useful and worth / 6 > weights.VICTORY_POINT:
        return Advice(f"Keep {name} in the war.", [f"choose {useful}"])
    return Advice(f"{name} is not worth the victory points.", ["choose 0"])


def request(situation: Situation, question: Request) -> Advice:
    game = situation.game
    for option in question.options(game):
        armed = game.stores[situation.side].warheads
        if option != NONE and not armed and missiles.worth_a_request(situation, option.split()[0]):
            return Advice("Ask for a nuclear weapon.", [f"choose {option}"])
    return Advice("No target is worth what a nuclear request gives away.", [f"choose {NONE}"])
