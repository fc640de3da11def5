"""The one way into every system's staff."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

from typing_extensions import TypeVar

from ..core.board import Hex
from ..core.game import Game
from ..core.steps import Question
from ..core.title import Advice

G = TypeVar("G", bound=Game, default=Any, covariant=True)


class Staff(ABC, Generic[G]):
    """Made afresh for one question. `game` is a sandbox, which it changes as it plans."""

    def __init__(self, game: G, objective: Sequence[Hex]) -> None:
        """`objective` is where the player has said to make for, if anywhere."""
        assert game.question
        self.game, self.objective, self.side = game, objective, game.question.side

    @abstractmethod
    def answer(self, question: Question) -> Advice:
        """A plan, and the orders for it."""

    def routine(self, doing: str, lines: list[str]) -> Advice:
        """For a question on which the staff has no view of its own."""
        return Advice(f"{doing} as your standing order has it.", lines)
