"""What the shared questions are built on."""

from collections.abc import Mapping
from typing import Any

from typing_extensions import TypeVar

from ...core.board import Hex
from ...core.steps import Offer, Offers, Question
from ...core.view import Shading
from ..position import Position

P = TypeVar("P", bound=Position, default=Any, contravariant=True)
"""The rule system's own kind of `Position`."""


class Decision(Question[P]):
    """A question that one line settles."""

    def answer(self, game: P) -> str:
        """The one that `done` would give."""
        return game.defaults(self)[0]

    def left_open(self, game: P) -> str:
        return f"it will order `{self.answer(game)}`"


def where(text: str, order: str, labels: Mapping[Hex, str], shaded: str = "") -> Offers:
    """A choice of hexes to end an order with, best first. `shaded` names them on the map."""
    offers = [Offer(label, f"{order} {at}") for at, label in labels.items()]
    overlay = [Shading(label=shaded, tone="good", hexes=list(labels))] if shaded else []
    return Offers(text, offers, next(iter(labels), None), overlay)
