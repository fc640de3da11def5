"""Running a sheet that leaves its activations unsaid (7.1)."""

from collections.abc import Sequence
from contextlib import suppress

from fulda.engine.core.errors import Refusal, refuse
from fulda.engine.core.orders import parse_line
from fulda.engine.core.sheets import sheet
from fulda.engine.core.sheets.sheet import Pause, Result, Run
from fulda.engine.core.steps import Question
from fulda.engine.core.text import Line, split_sheet

from ..game import Game, Order
from ..rules.command import implied
from ..rules.movement.segments import Segment
from . import juniors


class Runner(sheet.Runner):
    game: Game
    _presumed = False
    """The sheet has taken an order for granted."""

    def run(self, lines: Sequence[Line], sound: int | None = None) -> Run:
        run = super().run(lines, sound)
        if self._presumed and not (run.having("kept") or self._skipped) and sound is None:
            with self._standing(run.results):
                self._resolve(run.results[-1])
        return run

    def _resolve(self, last: Result) -> None:
        """A sheet that began no activation in so many words need not end its last one either."""
        if self.game.state.attacks and isinstance(self.game.question, Segment):
            result = Result(split_sheet("resolve")[0]._replace(number=last.line.number))
            with suppress(Pause):
                self._run_line(result)
            last.understood += result.understood
            last.public += result.public
            last.revealed |= result.revealed

    def _read(self, result: Result) -> tuple[Question, Order]:
        """First give the orders that the line takes for granted."""
        game = self.game
        while True:
            question, order = super()._read(result)
            if (granted := self._granted(order)) is None:
                return question, order
            self._presumed = True
            if question.minor(game):
                self._give_way(question, order, result, granted)
            else:
                for line in granted:
                    self._carry_out(question, parse_line(game, self.side, line), result)

    def _granted(self, order: Order) -> list[str] | None:
        game = self.game
        astray = self._presumed and self._skipped and not game.rehearsing
        trusted = self._presumed and not astray
        try:
            refuse(juniors.trespass(game, order))
            return implied.taken_for_granted(game, order, self._ahead, trusted)
        except Refusal:
            if astray:
                raise Pause("A line was skipped, so the sheet waits for you to mend it.") from None
            raise
