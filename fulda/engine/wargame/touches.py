"""What every hex wargame shows on a board."""

from collections.abc import Sequence
from typing import TypeVar

from ..core import touches
from ..core.board import Hex
from ..core.sides import Side
from .position import Position

P = TypeVar("P", bound=Position, contravariant=True)


class Touches(touches.Touches[P]):
    layers: Sequence[str] = ("supply", "zones", "threat", "objectives")

    def holder(self, game: P, at: Hex) -> Side | None:
        return game.control(at)
