"""A hex wargame's title. Its staff and its random player are built on `engine.staff`."""

import random
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Protocol

from typing_extensions import TypeVar

from ..core import title
from ..core.board import Hex
from ..core.hindsight import Leg, Reading, Review
from ..core.orders import Forecast, parse
from ..core.sides import Side
from ..core.steps import Question
from ..core.view import Winner
from . import perils
from .position import Position
from .referee import invariants
from .referee.lookout import Lookout
from .scenario import Scenario

G = TypeVar("G", bound=Position, default=Position)
S = TypeVar("S", bound=Scenario, default=Scenario)


class Staff(Protocol):
    def answer(self, question: Question) -> title.Advice: ...


class Strategy(Protocol):
    def courses(
        self, game: Any, objective: Sequence[Hex], level: title.Level
    ) -> list[title.Course]: ...

    def chance(self, game: Any) -> float | None: ...

    def spell(self, game: Any) -> Hashable: ...

    def reading(self, game: Any) -> Reading: ...

    def review(self, scenario: Any, legs: Sequence[Leg], chances: bool) -> Review: ...


class RandomPlayer(Protocol):
    def orders(self) -> list[str]: ...


class Title(title.Title[G, S]):
    staff: Callable[[G, Sequence[Hex]], Staff]
    strategy: Strategy | None = None
    """Without one, the staff plays every level alike."""
    lookout: Lookout[G] | None = None
    """Without one, nobody is warned of the enemy's next move."""
    random_player: Callable[[G, random.Random], RandomPlayer]

    def odds(self, game: G, side: Side, words: Sequence[str]) -> Forecast:
        return self.forecast(game, parse(game, side, ["attack", *words]))

    def ahead(self, game: G) -> Winner | None:
        return self.adjudicate(game).winner

    def faults(self, game: G) -> list[str]:
        if game.units.keys() != game.scenario.counters.keys():
            return ["the units are not the scenario's"]
        return self.broken_rules(game)

    def broken_rules(self, game: G) -> list[str]:
        """The invariants that a position with all its counters breaks."""
        return invariants.faults(game)

    def advise(self, game: G, objective: Sequence[Hex]) -> title.Advice:
        assert game.question
        return self.staff(game, objective).answer(game.question)

    def courses(self, game: G, objective: Sequence[Hex], level: title.Level) -> list[title.Course]:
        if not self.strategy or level == "easy":
            return super().courses(game, objective, level)
        return self.strategy.courses(game, objective, level)

    def chance(self, game: G) -> float | None:
        return self.strategy.chance(game) if self.strategy else None

    def perils(self, game: G, side: Side) -> list[title.Peril]:
        return perils.perils(game, self.lookout, side) if self.lookout else []

    def spell(self, game: G) -> Hashable:
        return self.strategy.spell(game) if self.strategy else super().spell(game)

    def reading(self, game: G) -> Reading | None:
        return self.strategy.reading(game) if self.strategy else None

    def review(self, scenario: S, legs: Sequence[Leg], chances: bool) -> Review | None:
        return self.strategy.review(scenario, legs, chances) if self.strategy else None

    def improvise(self, game: G, chance: random.Random) -> list[str]:
        return self.random_player(game, chance).orders()
