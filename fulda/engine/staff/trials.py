"""Playing one course out, with made-up dice and the usual approach on both sides."""

import random
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core import staff
from ..core.board import Hex
from ..core.game import Game
from ..core.title import Advice

if TYPE_CHECKING:
    from .strategy import Strategy

MOST_SHEETS = 200
STRATA = 6


@dataclass
class Bench:
    """What the trials of one search share."""

    strategy: "Strategy[Any, Any]"
    game: Game
    objective: Sequence[Hex]
    chance: random.Random
    spent: float = 0.0
    _dice: dict[tuple[int, Hashable], list[float]] = field(default_factory=dict)

    def die(self, trial: int, throw: Hashable, sides: int) -> int:
        """The same for every course. Over six trials each throw covers its range evenly."""
        block, place = divmod(trial, STRATA)
        if (block, throw) not in self._dice:
            strata = self.chance.sample(range(STRATA), STRATA)
            self._dice[block, throw] = [(n + self.chance.random()) / STRATA for n in strata]
        return int(self._dice[block, throw][place] * sides) + 1


class _Fork(NamedTuple):
    """The point up to which no die is thrown, so that every trial can start there."""

    game: Game
    advice: Advice
    spell: Hashable
    spells_left: int


class Trials:
    def __init__(self, bench: Bench, advice: Advice, spells: int) -> None:
        assert bench.game.waiting
        self.bench, self.side = bench, bench.game.waiting
        self.results: list[float] = []
        """What the position was worth to the side at the end of each."""
        self.cost = 0.0
        """Of the last one."""
        self._fork = _Fork(bench.game, advice, bench.strategy.spell(bench.game), spells)
        self._throws = 0

    def run(self, number: int) -> None:
        if self.results and not self._throws:
            self.results.append(self.results[0])
            return
        bench, before = self.bench, self.bench.spent
        game, luck = self._played(number)
        bench.spent += bench.strategy.cost(game, None)
        worth = bench.strategy.judged(game) - luck
        self.results.append(worth if self.side == "east" else -worth)
        self.cost = bench.spent - before

    def _played(self, number: int) -> tuple[Game, float]:
        """The last position, and what the dice on the way gave the east beyond their average."""
        bench, strategy = self.bench, self.bench.strategy
        start, advice, spell, left = self._fork
        game, self._throws = start.sandbox(self.side), 0
        thrown, luck = Counter[Hashable](), 0.0

        def throw(sides: int) -> int:
            self._throws += 1
            thrown[occasion := strategy.occasion(game)] += 1
            return bench.die(number, (occasion, thrown[occasion]), sides)

        game.loaded, game.picking, game.rehearsing = throw, throw, False
        for _ in range(MOST_SHEETS):
            assert game.waiting
            before, game.events = game.twin(), []
            staff.follow(game, game.waiting, advice.lines)
            luck += strategy.sheet_luck(before, game.events)
            game.commanded = None
            left -= spell != (spell := strategy.spell(game))
            if left <= 0 or not (question := game.question):
                break
            bench.spent += strategy.cost(game, question)
            usual = strategy.usual(game, question)
            objective = bench.objective if question.side == self.side else ()
            advice = strategy.answer(game.sandbox(question.side), objective, usual)
            if not self._throws and question.side == self.side:
                self._fork = _Fork(game.sandbox(self.side), advice, spell, left)
        return game, luck
