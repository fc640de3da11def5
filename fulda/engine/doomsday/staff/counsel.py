"""Answers to the choices that standing orders make, for a side that has asked to be asked."""

from fulda.engine.core.title import Advice

from ..rules.air.nuclear import Request
from ..rules.combat.losses import Losses
from ..rules.combat.payment import Debt, Payment
from ..rules.politics import allies
from ..rules.politics.allies import Wavering
from ..rules.questions import NONE
from . import bills, missiles, weights
from .situation import Situation

_AN_ALLY = 0.35
"""For each size point that would leave the war, and each turn that it could still fight."""


def losses(situation: Situation, question: Losses) -> Advice:
    game = situation.game
    debt, target = Debt(game, situation.side), game.fight.attack.target

    def cost(payment: Payment) -> float:
        dead = debt.dead(payment)
        blood = payment.replacements + payment.works + sum(bills.death(game, h) for h in dead)
        blood += sum(bills.step(game, h) for h in payment.size + payment.cadres if h not in dead)
        blood += sum(bills.retreat(game, h, len(path)) for h, path in payment.retreats.items())
        total = payment.vp * weights.VICTORY_POINT + blood * situation.future
        held = game.stacks[situation.side].get(target, ())
        yielded = held and {*dead, *payment.retreats}.issuperset(held)
        return total + (
            1 + situation.goals.get(target, 0) - situation.stake(target) if yielded else 0
        )

    ways = [question.payment(game), *(debt.plan(way) for way in ("novp", "hold", "yield"))]
    return Advice("Pay in what can best be spared.", [str(min(ways, key=cost))])


def subsidy(situation: Situation, nation: str) -> int:
    """17.0: the VPs to spend, when each takes a sixth from the chance of losing an ally's army."""
    game, side = situation.game, situation.side
    if not (row := allies.band(game, nation)):
        return 0
    army = sum(game.size(h) for h in game.troops(side) if game.nation(h) == nation)
    worth = _AN_ALLY * army * min(5, situation.turns_left)
    useful = min(row.most_paid, row.leaves_on or 0, game.stores[side].victory)
    return useful if worth / 6 > weights.VICTORY_POINT else 0


def wavering(situation: Situation, question: Wavering) -> Advice:
    name = situation.game.scenario.nation_name(question.nation)
    paid = subsidy(situation, question.nation)
    plan = f"Keep {name} in the war." if paid else f"{name} is not worth the victory points."
    return Advice(plan, [f"choose {paid}"])


def request(situation: Situation, question: Request) -> Advice:
    game = situation.game
    for option in question.options(game):
        if option != NONE and missiles.worth_a_request(situation, option.split()[0]):
            return Advice("Ask for a nuclear weapon.", [f"choose {option}"])
    return Advice("No target is worth what a nuclear request gives away.", [f"choose {NONE}"])
