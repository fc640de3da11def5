"""The random player's orders that only Brezhnev's War has."""

from fulda.engine.core.board import Hex
from fulda.engine.core.steps import Question

from ...rules.brezhnev import paradrops
from ...rules.brezhnev.electronic import DICTATE_COST, SpendPoints
from ...rules.brezhnev.game import BrezhnevGame
from ...rules.brezhnev.momentum import Momentum
from ...rules.combat.attacks import Assault
from ...rules.placement import Placement
from ...rules.sequence import order_name
from ..random_player import RandomPlayer


class BrezhnevRandomPlayer(RandomPlayer):
    game: BrezhnevGame

    def answer(self, question: Question) -> list[str]:
        match question:
            case Momentum():
                if not (options := question.options(self.game)):
                    return [question.prompt(self.game).example]
                target = self.chance.choice(options)
                return ["stay" if self.sometimes(0.3) else f"momentum {target}"]
            case SpendPoints():
                return [*self._electronic(question), "done"]
            case Placement():
                drops = [line for handle in question.units for line in self._drop([handle], 0.7)]
                return drops + super().answer(question)
        return super().answer(question)

    def _electronic(self, question: SpendPoints) -> list[str]:
        if question.points >= DICTATE_COST and self.sometimes(0.4):
            return [f"dictate {order_name(self.sometimes(0.5))}"]
        if not question.points:
            return []
        lines = [f"suppress {at}" for at in self.some(question.enemy_air(self.game), 1)]
        for at in self.some(question.stacks(self.game), 1):
            lines.append(f"jam {at} {self.chance.randint(1, question.points)}")
        return self.some(lines)

    def _drop(self, handles: list[str], probability: float) -> list[str]:
        if paradrops.grounded(self.game, self.question, handles) or not self.sometimes(probability):
            return []
        zones = paradrops.zones(self.game, self.question, handles).offers
        return self.some([offer.order for offer in zones], 1)

    def moves(self) -> list[str]:
        return self._drop(self.game.pool("airborne"), 0.3) + super().moves()

    def attack(self, question: Assault, target: Hex) -> str:
        game = self.game
        around = game.board.neighbours[target]
        ranged = any(game.at(handle) not in around for handle in question.able(game, target))
        if ranged and self.sometimes(0.5):
            return f"bombard {target}"
        return super().attack(question, target)

    def follow_ups(self, target: Hex) -> list[str]:
        return ["advance stop", f"then {self.chance.choice(self.game.board.neighbours[target])}"]
