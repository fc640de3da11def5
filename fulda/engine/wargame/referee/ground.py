"""A reading of the ground, for the core's orders by intent and overlays."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from ...core.board import Hex
from ...core.sides import Side, enemy_of
from ...core.title import Reach
from ..position import Position

G = TypeVar("G", bound=Position, contravariant=True)


class Menace(NamedTuple):
    """What one unit or stack could attack in its next turn."""

    strength: int
    targets: set[Hex]


class Ground(ABC, Generic[G]):
    """As it stands, for a game with no supply and no cover."""

    def can_move(self, game: G, handle: str) -> bool:
        return game.question is not None and handle in game.question.idle(game)

    @abstractmethod
    def reach(self, game: G, handles: Sequence[str]) -> Mapping[Hex, Reach]: ...

    def supplied(self, game: G, handle: str) -> bool:
        return game.at(handle) in self.supplied_area(game, handle)

    def supplied_area(self, game: G, handle: str) -> Container[Hex]:
        return game.board.cells

    def distances(self, game: G, goal: frozenset[Hex]) -> Mapping[Hex, int]:
        return game.scenario.distances(goal)

    def cover(self, game: G, at: Hex) -> int:
        return 0

    def menaces(self, game: G, side: Side) -> Iterable[Menace]:
        """The side's own. With none, `map threat` shows nothing."""
        return ()

    def threats(self, game: G, side: Side) -> Mapping[Hex, int]:
        strengths: Counter[Hex] = Counter()
        for strength, targets in self.menaces(game, enemy_of(side)):
            strengths.update(dict.fromkeys(targets, strength))
        held = game.enemy_hexes(side)
        return {at: total for at, total in strengths.items() if at not in held}
