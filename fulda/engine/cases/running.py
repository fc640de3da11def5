"""Playing a case's steps with their forced dice."""

import traceback
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, cycle, repeat

from ..core.errors import DataError, Refusal, quoted
from ..core.game import Game
from ..core.orders import Order
from ..core.sheets import sheet
from ..core.sides import Side
from ..core.text import Line, counted
from ..core.title import Title
from ..core.wording import narrate
from .file import Case, CaseStep
from .outcome import mismatches
from .position import set_up


@dataclass
class Report:
    told: list[str] = field(default_factory=list)
    """What happened, line by line."""
    mismatches: list[str] = field(default_factory=list)


class _WrongDice(Exception):
    pass


class _Cup:
    """A step's forced dice."""

    def __init__(self, dice: Sequence[int]) -> None:
        self.given, self.left = len(dice), list(dice)

    def __call__(self, sides: int) -> int:
        if not self.left:
            raise _WrongDice(f"more dice are needed than the {self.given} given")
        if self.left[0] > sides:
            raise _WrongDice(f"a die of {sides} sides cannot show {self.left[0]}")
        return self.left.pop(0)


def run(title: Title, case: Case) -> Report:
    """Play the steps until one goes wrong. Raises `DataError` if the position is unsound."""
    try:
        return _run(title, case)
    except DataError:
        raise
    except Refusal as refusal:
        raise DataError(f"the rules cannot play this position: {refusal}") from refusal
    except Exception as error:  # A case can write any state, and no check foresees them all.
        where = traceback.extract_tb(error.__traceback__)[-1].name
        raise DataError(
            f"the rules cannot play this position ({type(error).__name__} in `{where}`: "
            f"{quoted(str(error))}). Check its `units`, `board` and `state`"
        ) from error


def _run(title: Title, case: Case) -> Report:
    known = {rule.rule for rule in title.register.rules}
    if unknown := [rule for rule in case.rules if rule not in known]:
        raise DataError(f"rules: {title.name} has no rule {unknown[0]}")
    game, report = set_up(title, case), Report()
    if faults := title.faults(game):
        raise DataError(f"the position is illegal: {faults[0]}")
    for number, step in enumerate((case, *case.then), 1):
        try:
            wrong = _Play(game, step, report.told).mismatches()
        except _WrongDice as error:
            wrong = [str(error)]
        if wrong:
            report.mismatches = [f"step {number}: {each}" for each in wrong]
            break
        # Each step starts from the stored state, as each sitting does.
        game = title.open(game.scenario, game.state.dump())
    return report


class _Play:
    """One step."""

    def __init__(self, game: Game, step: CaseStep, told: list[str]) -> None:
        self.game, self.step, self.told = game, step, told
        self._reported = 0

    def mismatches(self) -> list[str]:
        game, step, first = self.game, self.step, len(self.told)
        game.loaded = cup = _Cup(step.dice)
        try:
            game.settle()
            self._tell_events()
            wrong = self._give_orders()
        finally:
            self._tell_events()
        if question := game.question:
            self.told.append(f"  ? {question.side} {question.name}: {question.prompt(game).text}")
        if cup.left:
            wrong.append(f"{counted(len(cup.left), 'die', 'dice')} left over: {cup.left}")
        wrong += game.title.faults(game)
        return wrong + mismatches(game, step.expect, game.events, "\n".join(self.told[first:]))

    def _tell_events(self) -> None:
        narrate(self.game)
        for event in self.game.events[self._reported :]:
            working = f" {event.battle.sum}" if event.battle else ""
            self.told.append(f"  {f'[{event.rule}] ' if event.rule else ''}{event.text}{working}")
        self._reported = len(self.game.events)

    def _watch(self, result: sheet.Result, order: Order) -> None:
        self._tell_events()
        # An illegal order has no forecast, and is refused as it is applied.
        with suppress(Refusal):
            if text := self.game.title.forecast(self.game, order).text:
                self.told.append(f"  {order}: {text}")

    def _give_orders(self) -> list[str]:
        game, step = self.game, self.step
        if not step.orders:
            return self._judge("refused", step.refused, []) + self._judge(
                "skipped", step.skipped, []
            )
        side = step.side or game.waiting or "east"
        self.told += [f"{side}> {line}" for line in "\n".join(step.orders).splitlines()]
        try:
            lines = sheet.read_sheet("\n".join(step.orders))
            failed = sheet.check(game, side, lines)
        except Refusal as refusal:
            return self._judge("refused", step.refused, [refusal])
        wrong = self._judge("refused", step.refused, _refusals(failed))
        if failed:
            return wrong + (self._refused_in_play(side, lines, failed[0]) if step.refused else [])
        if wrong:
            return wrong
        played = sheet.Runner(game, side, watch=self._watch).run(lines)
        self._tell_events()
        self.told += [f"  withheld: {each}" for each in _refusals(played.having("withheld"))]
        self.told += [f"  paused: {played.pause}"] if played.pause else []
        return self._judge("skipped", step.skipped, _refusals(played.having("illegal")))

    def _judge(self, fate: str, wanted: str | bool, refusals: list[Refusal]) -> list[str]:
        self.told += [f"  {fate}: {refusal}" for refusal in refusals]
        if not refusals:
            return [f"expected an order to be {fate}, and none was"] if wanted else []
        if not wanted:
            return [f"{fate}: {refusal}" for refusal in refusals]
        if wanted is True or refusals[0].rule == wanted:
            return []
        return [f"expected it to be {fate} under rule {wanted}, but: {refusals[0]}"]

    def _refused_in_play(
        self, side: Side, lines: Sequence[Line], checked: sheet.Result
    ) -> list[str]:
        """With no check first, the line must be refused alike, and change nothing."""
        game = self.game.title.open(self.game.scenario, self.game.state.dump())
        # Ones, as in the check's first rehearsal; but a tie that is rolled again must end.
        dice = chain(repeat(1, 1000), cycle((1, 1, 2)))
        game.loaded = lambda sides: next(dice)
        runner = sheet.Runner(game, side)
        if runner.run([line for line in lines if line.number < checked.line.number]).pause:
            return []
        before = game.state.dump(), game.reveals
        (result,) = runner.run([checked.line]).results
        if result.status == "kept":
            return []
        if not result.refusal or result.refusal.rule != _refusals([checked])[0].rule:
            return ["the check and the referee disagree about the refusal"]
        if not result.understood and (game.state.dump(), game.reveals) != before:
            return ["the refused order changed the game or rolled a die"]
        return []


def _refusals(results: Sequence[sheet.Result]) -> list[Refusal]:
    return [result.refusal for result in results if result.refusal]
