"""What a system tells the look-ahead: its ways of playing, and what a position is worth."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources.abc import Traversable
from typing import Any, Generic

from pydantic import BaseModel
from typing_extensions import TypeVar

from ..core.board import Hex
from ..core.events import Event
from ..core.game import Game
from ..core.hindsight import Leg, Reading, Review
from ..core.scenario import Scenario
from ..core.steps import Question
from ..core.title import Advice, Course, Level
from . import lookahead
from .review import Reviewer

_VICTORY = 4.0
"""What winning outright adds to a position's worth."""


@dataclass(frozen=True)
class Approach:
    """One way to play. A system adds the settings that its staff reads."""

    reason: str = ""
    """The idea, as a sentence for the player."""


G = TypeVar("G", bound=Game, default=Any)
A = TypeVar("A", bound=Approach, default=Approach)


class Fitted(BaseModel):
    """Written by `tools.worth`."""

    weights: dict[str, float]
    """By feature, for judging a scenario that has no forecast."""
    forecasts: dict[str, dict[str, float]] = {}
    """By scenario: the same with `bias` and `elapsed`, where held-out games bore them out."""


class Strategy(ABC, Generic[G, A]):
    prior: Mapping[str, float]
    """Our own guess at each feature's weight, toward which the fit is drawn."""
    fit: Traversable
    """The file that holds a `Fitted`."""
    planning: float = 3.0
    """A course is worth drawing up only if there is budget for this many times its cost."""
    choices: int = 1
    """So many are drawn up for `suggest` whenever the budget pays for that, trials or no."""

    @abstractmethod
    def approaches(self, game: G, question: Question) -> Sequence[A]:
        """Those worth trying here. The first is the usual one, which trials expect of all."""

    @abstractmethod
    def answer(self, game: G, objective: Sequence[Hex], approach: A) -> Advice:
        """The staff's answer in one pass. `game` is a sandbox, its own to change."""

    @abstractmethod
    def features(self, game: G) -> Mapping[str, float]:
        """What tells who is winning, in public facts, each of about unit size and for the east."""

    @abstractmethod
    def cost(self, game: G, question: Question | None) -> float:
        """About the milliseconds that it takes to answer and obey, or with None to judge.

        It is worked out from the position and never timed, so that a seed gives one game.
        """

    def usual(self, game: G, question: Question) -> A:
        """The first of the approaches, for a system that can name it without listing the rest."""
        return self.approaches(game, question)[0]

    def variant(self, game: G, approach: A, chance: random.Random) -> A | None:
        """The approach with one small change, for the search to climb by. It keeps its reason."""
        return None

    def occasion(self, game: G) -> Hashable:
        """What the die in hand is for, so that one battle has one die in every course."""
        return None

    def luck(self, before: G, event: Event) -> float:
        """About what the event's dice gave the east in `worth`, less their average.

        Trials take it off, so that a few of them tell of the plan and not of the dice. A poor
        estimate does no harm, so long as it averages nothing. `before` is as the sheet began.
        """
        return 0.0

    def sheet_luck(self, before: G, events: Sequence[Event]) -> float:
        """For a system in which one event's `luck` hangs on others."""
        return sum(self.luck(before, event) for event in events)

    def share(self, game: G, question: Question) -> float:
        """The part of a phase's budget that one question may have."""
        return 1.0

    def least_budget(self, game: G, question: Question) -> float:
        """With less than this to spend, trials would choose by luck, and so none is made."""
        return 0.0

    def spell(self, game: G) -> Hashable:
        """Changes when the initiative passes. `normal` looks to one change, and `hard` to two."""
        return game.state.turn, game.state.phasing

    def courses(self, game: G, objective: Sequence[Hex], level: Level) -> list[Course]:
        return lookahead.courses(self, game, objective, level)

    @cached_property
    def fitted(self) -> Fitted:
        return Fitted.model_validate_json(self.fit.read_bytes())

    def inputs(self, game: G) -> dict[str, float]:
        elapsed = game.state.turn / game.scenario.outline.turns
        return {"bias": 1.0, "elapsed": elapsed, **self.features(game)}

    def weights(self, game: G) -> Mapping[str, float]:
        own = self.fitted.forecasts.get(game.scenario.outline.id, {})
        return {**self.prior, **self.fitted.weights, **own}

    def worth(self, game: G) -> float:
        """How well the east stands, in log odds from an arbitrary zero."""
        return _weighed(self.features(game), self.weights(game))

    def judged(self, game: G) -> float:
        """`worth`, with a victory counted in."""
        winner = game.state.outcome.winner if game.state.outcome else ""
        return self.worth(game) + {"east": _VICTORY, "west": -_VICTORY}.get(winner, 0.0)

    def reading(self, game: G) -> Reading:
        return Reading(self.judged(game), self.chance(game))

    def review(self, scenario: Scenario, legs: Sequence[Leg], chances: bool) -> Review:
        return Reviewer(self, scenario, legs, chances).review()

    def chance(self, game: G) -> float | None:
        if outcome := game.state.outcome:
            return {"east": 1.0, "west": 0.0}.get(outcome.winner, 0.5)
        if not (weights := self.fitted.forecasts.get(game.scenario.outline.id)):
            return None
        return (1 + math.tanh(_weighed(self.inputs(game), weights) / 2)) / 2


def _weighed(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in features.items())
