"""A player that orders at random, to take the rules where sensible play never goes."""

import random
from collections.abc import Sequence
from typing import Generic

from ..core.steps import Question
from .chief import G


class RandomPlayer(Generic[G]):
    """It presses buttons; a system adds what can only be typed.

    Its orders need not be legal: refusals are part of what it exercises. `game` is a sandbox.
    """

    def __init__(self, game: G, chance: random.Random) -> None:
        assert game.question
        self.game, self.chance, self.question = game, chance, game.question
        self.side = game.question.side

    def orders(self) -> list[str]:
        return self.answer(self.question) or ["done"]

    def answer(self, question: Question) -> list[str]:
        return self.press_buttons()

    def sometimes(self, probability: float) -> bool:
        return self.chance.random() < probability

    def some(self, items: Sequence[str], most: int | None = None) -> list[str]:
        """At least one of them, if there are any."""
        most = min(len(items), most or len(items))
        return self.chance.sample(items, self.chance.randint(1, most)) if most else []

    def press_buttons(self) -> list[str]:
        """The order that a walk down the question's menus ends at, unless it gives up."""
        picks: list[str] = []
        while (offers := self.question.offers(self.game, picks).offers) and self.sometimes(0.85):
            offer = self.chance.choice(offers)
            if offer.order:
                return [offer.order]
            picks.append(offer.pick)
        return []
