"""17.5.1 and 20.3.3.5: a change of sides has left enemies in one hex, and the weaker must go."""

from pydantic import Field

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import SIDES, Side, enemy_of

from ...game import Game, Step
from .. import advantage
from . import odds
from .retreat import Retreat
from .retreat_paths import Rout


class Parting(Step):
    """Clears `state.contested`. Attack decides, or with `total` all three factors and a die."""

    name = "tww-parting"
    total: bool = False
    ignoring: list[str] = Field(default_factory=list)
    """The units whose zones have no effect, besides those in the hex."""

    def _weight(self, game: Game, side: Side, at: Hex) -> int:
        def weight(handle: str) -> int:
            counter = game.counters[handle]
            rest = counter.defence + odds.current_proficiency(game, handle) if self.total else 0
            return counter.attack + rest

        return sum(map(weight, game.stacks[side][at]))

    def _loser(self, game: Game, at: Hex) -> Side:
        east, west = (self._weight(game, side, at) for side in SIDES)
        if east != west:
            return "east" if east < west else "west"
        return "east" if self.total and advantage.die(game, "iran") <= 3 else "west"

    def run(self, game: Game) -> None:
        contested, rule = game.state.contested, "20.3.3.5" if self.total else "17.5.1"
        while contested:
            at = contested[0]
            present = [side for side in SIDES if at in game.stacks[side]]
            if len(present) < len(SIDES):
                for side in present:
                    game.give(at, side)
                contested.pop(0)
                continue
            loser = self._loser(game, at)
            ignoring = [*self.ignoring, *game.stacks[enemy_of(loser)][at]]
            rout = Rout(game, loser, at, ignoring)
            game.report("parting", rule, loser, units=rout.units, at=at)
            if rout.paths():
                game.push(Retreat(side=loser, origin=at, ignoring=ignoring), self)
                return
            game.destroy(rout.units, rule)
