"""Running a sheet, when the enemy may strike before it ends a movement phase: Stalin 13.4."""

from fulda.engine.core.sheets import sheet
from fulda.engine.core.steps import Question
from fulda.engine.core.text import Line

from ..game import Game, Order
from ..rules.movement.moves import end_move
from ..rules.sequence import MovementPhase


class Runner(sheet.Runner):
    game: Game

    def _check_may_end(self, question: Question, order: Order, line: Line) -> None:
        super()._check_may_end(question, order, line)
        if isinstance(question, MovementPhase):
            self.game.cut_in(*end_move(self.game, question.side))
