"""Answering each of the system's questions."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.steps import Question
from fulda.engine.core.title import Advice
from fulda.engine.staff import chief
from fulda.engine.staff.draft import Draft

from ..game import Game
from ..rules.air.missiles import Salvo
from ..rules.air.nuclear import Request
from ..rules.combat.losses import Losses
from ..rules.command.phase import Command
from ..rules.command.reserves import Reserves
from ..rules.logistics.detachments import Infiltration
from ..rules.logistics.purchases import Shopping
from ..rules.movement.segments import Segment
from ..rules.politics.allies import Wavering
from ..rules.strategy import Strategy
from . import counsel, landings, missiles, quartermaster, reserves, standing
from .activations import Activations
from .air_war import AirWar
from .approaches import EASY, Approach
from .situation import Situation


class Staff(chief.Staff[Game]):
    def __init__(self, game: Game, objective: Sequence[Hex], approach: Approach = EASY) -> None:
        super().__init__(game, objective)
        self.approach = approach

    def situation(self) -> Situation:
        return Situation(self.game, self.side, self.objective, self.approach)

    def answer(self, question: Question) -> Advice:
        game, situation = self.game, self.situation()
        match question:
            case Command() | Segment():
                orders = standing.orders(situation)
                return Activations(situation).plan()._replace(standing=orders)
            case Strategy():
                return self.strategy(situation)._replace(standing=standing.orders(situation))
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
        return self.routine("Answer", game.defaults(question) or ["done"])

    def strategy(self, situation: Situation) -> Advice:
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
