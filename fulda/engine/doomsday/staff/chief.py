"""Answering each of the system's questions."""

from collections.abc import Sequence

from ...core.board import Hex
from ...core.title import Advice
from ..air.missiles import Salvo
from ..air.nuclear import Request
from ..combat.losses import Losses
from ..command.phase import Command
from ..command.reserves import Reserves
from ..game import Doomsday
from ..logistics.detachments import Infiltration
from ..logistics.purchases import Shopping
from ..movement.segments import Segment
from ..politics.allies import Wavering
from ..strategy import Strategy
from . import counsel, landings, missiles, quartermaster, reserves, standing
from .activations import Activations
from .air_war import AirWar
from .situation import Situation
from .wording import Draft


def advise(game: Doomsday, objective: Sequence[Hex]) -> Advice:
    """Works in a sandbox, which it changes as it plans."""
    question = game.question
    assert question
    situation = Situation(game, question.side, objective)
    match question:
        case Command() | Segment():
            orders = standing.orders(situation)
            return Activations(situation).plan()._replace(standing=orders)
        case Strategy():
            return _strategy(situation)._replace(standing=standing.orders(situation))
        case Infiltration():
            return landings.infiltrate(situation)
        case Reserves():
            return reserves.answer(situation)
        case Losses():
            return counsel.losses(situation, question)
        case Wavering():
            return counsel.wavering(situation, question)
        case Request():
            return counsel.request(situation, question)
        case Shopping():
            buys = quartermaster.shopping(situation)
            return Advice("Spend the supply that is left.", [*map(str, buys), "done"])
        case Salvo():
            return Advice("Fire no more missiles than those that you filed.", ["done"])
    return Advice("Answer as your standing order has it.", game.defaults(question) or ["done"])


def _strategy(situation: Situation) -> Advice:
    game, draft = situation.game, Draft(situation.game, situation.side)
    quartermaster.muster(situation, draft)
    if game.commanded is None and not game.state.filed.get(situation.side):
        missiles.bomb(situation, draft)
        AirWar(situation).allocate(draft)
        for missile in missiles.salvo(situation):
            if draft.give(str(missile)):
                draft.aim("fire missiles at", missile.target)
        for buy in quartermaster.shopping(situation):
            if draft.give(str(buy)) and buy.item in ("refresh", "infrastructure"):
                draft.aim("refresh" if buy.unit else "build up", buy.unit or "Infrastructure")
    reserves.file_plans(situation, draft)
    draft.write("done")
    return draft.advice("leave the rest to your standing orders")
