"""The system's part in the warning of the enemy's next move."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.steps import Step
from fulda.engine.core.view import Outcome
from fulda.engine.wargame.areas import Area
from fulda.engine.wargame.referee import lookout

from ..game import Game
from ..rules import supply
from ..rules.movement import routes
from ..rules.sequence import PlayerTurn

G = TypeVar("G", bound=Game)


@dataclass(frozen=True)
class Lookout(lookout.Lookout[G]):
    check: Callable[[G], Outcome | None]
    next_turn: Step[G]

    def hand_over(self, game: G, side: Side) -> bool:
        """A new turn takes the markers off. Those that its dice will bring are left out."""
        if PlayerTurn(side=side) not in game.state.steps:
            if self.check(game):
                return False
            self.next_turn.run(game)
        game.state.phasing = side
        game.note_mixed_stacks(side)
        return True

    def verdict(self, game: G) -> Outcome | None:
        return self.check(game)

    def gait(self, game: G, handle: str) -> Hashable:
        counter = game.counters[handle]
        kind = counter.nation, counter.movement, counter.size, frozenset(counter.traits)
        return kind, game.delay(handle), supply.supplied(game, handle)

    def stands(self, game: G, handle: str) -> set[Hex]:
        """Half the work of `reach`, which also finds where luck could take it."""
        start, paces = game.at(handle), routes.paces(game, [handle])
        return {
            at
            for pace in paces
            if not pace.warning
            for at in routes.costs(game, pace, start, pace.allowance, worst=True)
            if not (pace.flies and game.closed([handle], at))
        }

    def lanes(self, game: G, side: Side) -> Area:
        shut = game.neutral_hexes | game.cities(enemy_of(side))
        return super().lanes(game, side) - game.scenario.area(shut)
