"""What a title tells the shared staff about its war."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side

from ..game import Game
from ..state import Attack
from . import weights
from .tempers import ATTACKER, DEFENDER, Temper

Reachers = Callable[[Hex], list[str]]
"""The side's units that are sure to reach a hex in this phase."""


class Doctrine(ABC):
    """One side's reading of the victory conditions, in the position as it stands."""

    def __init__(self, game: Game, side: Side, temper: Temper | None = None) -> None:
        self.game, self.side = game, side
        self.temper = temper or (ATTACKER if side == "east" else DEFENDER)

    @property
    def attacking(self) -> bool:
        """Whether the side drives on the main goal, or holds a line before it."""
        return self.side == "east" or self.temper.offensive

    @property
    def last_word(self) -> bool:
        """No enemy turn follows this one."""
        state = self.game.state
        return (
            self.side == state.phasing == "west" and state.turn >= self.game.scenario.outline.turns
        )

    @property
    def closing(self) -> bool:
        """The side will not attack again after this turn."""
        last = self.game.state.turn >= self.game.scenario.outline.turns
        return self.last_word or (last and self.temper.counts_turns)

    @property
    def enemy_closing(self) -> bool:
        """The enemy's coming turn is his last."""
        left = self.game.scenario.outline.turns - self.game.state.turn
        moved = self.side == "west" and self.game.state.phasing == "west"
        return self.temper.counts_turns and left <= moved

    @property
    def blood(self) -> float:
        """What steps still count for. The Soviets' last turn has a reply to face."""
        if not (self.closing and self.temper.counts_turns):
            return 1.0
        return weights.LAST_BLOOD[self.side]

    @property
    def on_the_brink(self) -> bool:
        """What the enemy takes in his coming turn may decide the game."""
        return self.game.state.turn >= self.game.scenario.outline.turns

    @abstractmethod
    def prizes(self, reachers: Reachers) -> Mapping[Hex, float]:
        """What it is worth to hold each hex that matters, whoever holds it now."""

    @abstractmethod
    def standing(self) -> tuple[float, float]:
        """The Soviets' gains in points, and how far beyond winning they would be at the end.

        The second is in about what one good battle takes, and is negative when they fall short.
        """

    @abstractmethod
    def points(self, at: Hex) -> float:
        """About what the hex adds to the first of those figures."""

    @abstractmethod
    def tally(self, at: Hex) -> float:
        """And to the second."""

    @abstractmethod
    def main_goal(self) -> frozenset[Hex]: ...

    @abstractmethod
    def rear(self, side: Side) -> frozenset[Hex]:
        """The map edge that a side has at its back."""

    @property
    def dispersed(self) -> bool:
        """Whether units keep apart where they can, since a stack would draw a bomb."""
        return False

    def exposure(self, handles: Sequence[str], at: Hex) -> float:
        """What these units risk from the air by standing in one hex."""
        return 0.0

    def spared(self) -> Collection[Hex]:
        """Hexes that no attack or probe may touch."""
        return ()

    def distances(self, goal: frozenset[Hex]) -> Mapping[Hex, float]:
        """Movement points from each hex to the goal."""
        return self.game.scenario.distances(goal)

    def open_to_drop(self, at: Hex) -> float:
        """The chance of losing the hex if it is left empty, even with no enemy in reach."""
        return 0.0

    def must_isolate(self) -> Sequence[Hex]:
        """Enemy hexes whose supply has to be cut in this turn."""
        return ()

    def weakness(self, defenders: Sequence[str]) -> int:
        """The columns that these units would give away by defending together."""
        return 0

    def head_start(self, target: Hex) -> int:
        """The attack factors that any attack on the hex has for nothing."""
        return 0

    def attack_cost(self, handle: str) -> float:
        """What a unit risks by joining any attack, whatever the result."""
        return 0.0

    def with_support(self, attack: Attack, value: Callable[[Attack], float]) -> Attack:
        """The attack with any markers that are worth spending, which are then counted as spent."""
        return attack
