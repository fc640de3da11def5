"""The system's part in the warning of the enemy's next move."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.view import Outcome
from fulda.engine.wargame.referee import lookout

from ..game import Game
from ..rules import victory_points
from ..rules.command import lines, readiness
from ..rules.command.phase import Command
from ..rules.movement.routes import Pathfinder, modes
from ..rules.movement.segments import Segment
from ..rules.politics import victory
from .ground import fresh_leg


class Lookout(lookout.Lookout[Game]):
    def timely(self, game: Game) -> bool:
        return game.waiting == game.state.phasing and isinstance(game.question, Command | Segment)

    def hand_over(self, game: Game, side: Side) -> bool:
        """The Pact goes first in a turn. Units have refreshed already, and an HQ could pay to."""
        if side == "east":
            if self.verdict(game):
                return False
            game.state.turn += 1
        game.state.phasing, game.state.activation, game.state.legs = side, None, []
        for handle in game.hqs(side):
            game.change(handle, spent=False)
        return True

    def verdict(self, game: Game) -> Outcome | None:
        return victory.foregone(game)

    def mobile(self, game: Game, handles: Sequence[str]) -> list[str]:
        """7.2: some HQ must be able to activate it, and to do more than rally it (11.1)."""
        hqs = readiness.ready_hqs(game, game.side_of(handles[0])) if handles else []

        def led(handle: str) -> bool:
            nearest = sorted(hqs, key=lambda hq: game.board.distance(game.at(handle), game.at(hq)))
            return any(not readiness.beyond(game, hq, handle) for hq in nearest)

        fit = (h for h in handles if not game.units[h].morale and game.units[h].fuel != "no")
        able = filter(game.size, fit)
        return [handle for handle in able if led(handle) and lines.linked(game, handle)]

    def stands(self, game: Game, handle: str) -> set[Hex]:
        """With no path traced, which is most of the cost of `reach`."""
        leg = fresh_leg(game, handle)
        finders = (Pathfinder(game, handle, leg, mode) for mode in modes(game, handle, leg))
        return set().union(*(finder.routes() for finder in finders))

    def occupy(self, game: Game, handle: str, at: Hex) -> None:
        """A face-down objective is worth at least the least in the cup (8.2.3)."""
        side, state = game.side_of(handle), game.state
        game.take(at, side)
        game.put(handle, at)
        if side == "east":
            least = min(state.objective_cup, default=0)
            values = state.objectives.pop(at, ())
            victory_points.gain(game, side, sum(value or least for value in values))

    def prizes(self, game: Game, side: Side) -> list[Hex]:
        """Only the Pact claims objectives (8.2.4). Either side may lose its sources (3.14)."""
        objectives = game.state.objectives if side == "west" else ()
        sources = [at for at in sorted(victory.sources(game, side)) if game.control(at) == side]
        return list(dict.fromkeys([*objectives, *sources]))
