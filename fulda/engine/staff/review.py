"""Going over one side's turn: what each battle's dice were worth, and where the staff would be."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from statistics import fmean, stdev
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core import staff
from ..core.events import Event
from ..core.game import Game
from ..core.hindsight import Fortune, Leg, Review, Sheet
from ..core.scenario import Scenario
from ..core.sheets.sheet import Runner
from ..core.sides import Side
from ..core.text import Line, split_sheet
from ..core.title import Advice
from .trials import MOST_SHEETS, STRATA, Bench

if TYPE_CHECKING:
    from .strategy import Strategy

_BUDGET = 3_000
"""For a turn's battles, and as much for the staff's tries, in the units of `Strategy.cost`."""
_FEWEST_TRIES, _MOST_TRIES = 3, 12
_MOST_ANSWERS = 40


class _Throw(NamedTuple):
    """A battle, and the last moment before its dice."""

    before: Game
    side: Side
    order: str
    earlier: list[int]
    """The dice of the battles that the same order had already settled."""
    rolls: list[int]
    """Those, and its own."""
    results: list[str]
    """Of those battles, and its own."""
    event: Event

    @property
    def likelihood(self) -> float:
        battle = self.event.battle
        assert battle
        return battle.chances.get(battle.result, 0.5)


class Reviewer:
    def __init__(
        self, strategy: "Strategy[Any, Any]", scenario: Scenario, legs: Sequence[Leg], chances: bool
    ) -> None:
        self.strategy, self.scenario, self.legs, self.chances = strategy, scenario, legs, chances
        self.start = scenario.title.open(scenario, legs[0].state)
        self.bench = Bench(strategy, self.start, (), random.Random(0))
        self._certain: dict[int, Advice] = {}
        """The staff's answers before the first die, which every try shares."""

    def review(self) -> Review:
        throws = sorted(self._throws(), key=lambda throw: throw.likelihood)
        fortunes = []
        for throw in throws:
            if throw.likelihood < 1 and self.bench.spent < _BUDGET:
                fortunes += self._fortune(throw)
        self.bench.spent = 0
        first, advice = self._tried(0)
        ends = [first]
        while len(ends) < _FEWEST_TRIES or (len(ends) < _MOST_TRIES and self.bench.spent < _BUDGET):
            ends.append(self._tried(len(ends))[0])
        plans = list(dict.fromkeys(each.plan for each in advice if each.plan))
        orders = [line for each in advice for line in each.lines]
        return Review(fortunes, fmean(ends), stdev(ends) / len(ends) ** 0.5, plans, orders)

    def _value(self, game: Game) -> float:
        self.bench.spent += self.strategy.cost(game, None)
        worth, chance = self.strategy.reading(game)
        return chance if self.chances and chance is not None else worth

    def _throws(self) -> Iterator[_Throw]:
        for leg in self.legs:
            game = self.scenario.title.open(self.scenario, leg.state)
            for sheet in leg.sheets:
                throws = _replayed(game, sheet)
                if _results(game.events) != sheet.battles:
                    break  # The rules or the dice secret have changed since.
                yield from throws

    def _fortune(self, throw: _Throw) -> list[Fortune]:
        """None if the battle hung on a later choice, and so does not come out the same."""
        event, values = throw.event, []
        assert event.battle
        for trial in range(STRATA):
            game, throws = self._thrown(throw, trial, throw.rolls)
            if _results(game.events)[: len(throw.results)] != throw.results:
                return []
            values.append(self._value(game))
            if throws <= len(throw.rolls):
                break
        mean = fmean(self._value(self._thrown(throw, n, throw.earlier)[0]) for n in range(STRATA))
        alone = len(throw.rolls) - len(throw.earlier) == 1  # The chances are the last die's.
        battle = event.battle if alone else event.battle.model_copy(update={"chances": {}})
        return [Fortune(event.side, event.at, battle, fmean(values) - mean)]

    def _thrown(self, throw: _Throw, trial: int, rolls: Sequence[int]) -> tuple[Game, int]:
        """The position once the battle's losses, retreats and advances have their defaults."""
        game, throws = throw.before.twin(), count()
        game.loaded = self._dice(trial, throws, rolls)
        Runner(game, throw.side).run(split_sheet(throw.order))
        game.commanded = None
        for _ in range(_MOST_ANSWERS):
            if not (question := game.question) or not question.minor(game):
                break
            game.conclude(question)
            game.settle()
        return game, next(throws)

    def _dice(
        self, trial: int, throws: Iterator[int], rolls: Sequence[int] = ()
    ) -> Callable[[int], int]:
        def die(sides: int) -> int:
            number = next(throws)
            known = number < len(rolls)
            return min(rolls[number], sides) if known else self.bench.die(trial, number, sides)

        return die

    def _tried(self, trial: int) -> tuple[float, list[Advice]]:
        """The staff plays the turn, with the enemy's staff answering. Gives its main sheets too."""
        strategy, side = self.strategy, self.start.state.phasing
        assert side
        game, thrown, given = self.start.sandbox(side), [], []
        dice = self._dice(trial, count())

        def die(sides: int) -> int:
            thrown.append(sides)
            return dice(sides)

        game.loaded, game.rehearsing = die, False
        for step in range(MOST_SHEETS):
            question = game.question
            if not question or strategy.spell(game) != strategy.spell(self.start):
                break
            if thrown or not (advice := self._certain.get(step)):
                self.bench.spent += strategy.cost(game, question)
                usual = strategy.usual(game, question)
                advice = strategy.answer(game.sandbox(question.side), (), usual)
            if not thrown:
                self._certain[step] = advice
            if question.side == side and not question.minor(game):
                given.append(advice)
            staff.follow(game, question.side, advice.lines)
        return self._value(game), given


def _results(events: Sequence[Event]) -> list[str]:
    return [event.battle.result for event in events if event.battle]


def _replayed(game: Game, sheet: Sheet) -> list[_Throw]:
    """Runs the sheet on its own dice, and leaves its events in the game."""
    marks: list[tuple[int, Game, str]] = []
    game.events, game.commanded = [], sheet.commanded
    game.passed = []  # As in play, where no sheet is given for a sitting that holds only `done`.

    def mark(order: str) -> None:
        if marks and not any(event.battle for event in game.events[marks[-1][0] :]):
            marks.pop()
        marks.append((len(game.events), game.twin(), order))

    def before_line(line: Line) -> bool:
        mark(line.text)
        return False

    watching = (lambda _, order: mark(str(order))) if sheet.battles else None
    until = before_line if sheet.battles else None
    Runner(game, sheet.side, watch=watching, until=until).run(split_sheet(sheet.text))
    throws, ends = [], [*(start for start, _, _ in marks[1:]), len(game.events)]
    for (start, before, order), end in zip(marks, ends, strict=False):
        earlier: list[int] = []
        for index in (n for n in range(start, end) if game.events[n].battle):
            events = game.events[start : index + 1]
            rolls = [roll.value for event in events for roll in event.rolls]
            if rolls != earlier:
                results = _results(events)
                throws.append(
                    _Throw(before, sheet.side, order, earlier, rolls, results, events[-1])
                )
            earlier = rolls
    return throws
