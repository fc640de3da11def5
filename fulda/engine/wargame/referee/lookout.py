"""What a system tells the warning of the enemy's next move."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

from ...core.board import Hex
from ...core.sides import Side, enemy_of
from ...core.view import Outcome
from ..areas import Area
from ..position import Position

G = TypeVar("G", bound=Position, contravariant=True)


class Lookout(ABC, Generic[G]):
    """Every game that it is given is a sandbox."""

    def timely(self, game: G) -> bool:
        """Whether the side that is asked could still do something about a warning."""
        return game.title.touches.moving(game) or game.title.touches.attacking(game)

    @abstractmethod
    def hand_over(self, game: G, side: Side) -> bool:
        """Make the game what the side would find at its next move. False if it has none."""

    @abstractmethod
    def verdict(self, game: G) -> Outcome | None:
        """How the game would end, were this turn to end with things as they stand."""

    def mobile(self, game: G, handles: Sequence[str]) -> list[str]:
        """Those of one side's units that could move, after `hand_over`."""
        return [handle for handle in handles if game.title.ground.can_move(game, handle)]

    def gait(self, game: G, handle: str) -> Hashable:
        """Units in one hex that have the same can reach the same empty hexes."""
        return handle

    def stands(self, game: G, handle: str) -> set[Hex]:
        """Where the unit is sure to be able to end its move. Only empty hexes matter."""
        return {at for at, way in game.title.ground.reach(game, [handle]).items() if way.sure}

    def occupy(self, game: G, handle: str, at: Hex) -> None:
        game.put(handle, at)
        game.give(at, game.side_of(handle))

    def prizes(self, game: G, side: Side) -> list[Hex]:
        """The side's hexes that the enemy would gain by entering."""
        return [at for at, held in game.title.touches.objectives(game).items() if held == side]

    def lanes(self, game: G, side: Side) -> Area:
        """Roughly, the hexes that the side's supply lines can pass through."""
        scenario = game.scenario
        zones = scenario.grid.area(game.title.touches.zones(game, side)) - game.occupied(side)
        shut = zones | game.occupied(enemy_of(side)) | scenario.area(scenario.sea)
        return scenario.grid.everywhere - shut
