"""What a title tells the shared staff about its war."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence

from ...core.board import Hex
from ...core.sides import Side
from ..state import Attack
from ..war import War

Reachers = Callable[[Hex], list[str]]
"""The side's units that are sure to reach a hex in this phase."""


class Doctrine(ABC):
    """One side's reading of the victory conditions, in the position as it stands."""

    def __init__(self, game: War, side: Side) -> None:
        self.game, self.side = game, side

    @property
    def attacking(self) -> bool:
        """Whether the side drives on the main goal, or holds a line before it."""
        return self.side == "east"

    @property
    def last_word(self) -> bool:
        """No enemy turn follows this one."""
        return self.side == "west" and self.game.state.turn >= self.game.scenario.outline.turns

    @property
    def on_the_brink(self) -> bool:
        """What the enemy takes in his coming turn may decide the game."""
        return self.game.state.turn >= self.game.scenario.outline.turns

    @abstractmethod
    def prizes(self, reachers: Reachers) -> Mapping[Hex, float]:
        """What it is worth to hold each hex that matters, whoever holds it now."""

    @abstractmethod
    def main_goal(self) -> frozenset[Hex]: ...

    @abstractmethod
    def rear(self, side: Side) -> frozenset[Hex]:
        """The map edge that a side has at its back."""

    def open_to_drop(self, at: Hex) -> bool:
        """Whether the hex needs a garrison even with no enemy in reach."""
        return False

    def must_isolate(self) -> Sequence[Hex]:
        """Enemy hexes whose supply has to be cut in this turn."""
        return ()

    def weakness(self, defenders: Sequence[str]) -> int:
        """The columns that these units would give away by defending together."""
        return 0

    def attack_cost(self, handle: str) -> float:
        """What a unit risks by joining any attack, whatever the result."""
        return 0.0

    def with_support(self, attack: Attack, value: Callable[[Attack], float]) -> Attack:
        """The attack with any markers that are worth spending, which are then counted as spent."""
        return attack
