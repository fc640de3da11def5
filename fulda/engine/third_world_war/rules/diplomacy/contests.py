"""20.3.3.4 and 20.3.3.5: sorting out the hexes in which Iranian units have just taken sides."""

from fulda.engine.core.view import Mark

from ...game import Game, Step
from .. import stacking, zones
from ..combat.parting import Parting
from ..movement import interdiction
from ..movement.passage import Passage
from . import factions


def steps() -> list[Step]:
    return [MakeRoom(), Parting(total=True)]


class Provoked(Step):
    name = "tww-provoked"

    def run(self, game: Game) -> None:
        factions.answer_provocation(game)
        game.push(*steps())


class MakeRoom(Step):
    """A faction's unit that finds its new friends' hex full, or a rival in it, steps aside."""

    name = "tww-make-room"

    def run(self, game: Game) -> None:
        for handle in game.alive(game.scenario.militias):
            at = game.at(handle)
            if game.stacked(handle) and not stacking.has_room(game, [handle], at):
                self._step_aside(game, handle)

    def _step_aside(self, game: Game, handle: str) -> None:
        at, side = game.at(handle), game.side_of(handle)
        beside = Passage.of(game, handle).steps(at)
        roomy = [to for to in beside if stacking.has_room(game, [handle], to)]
        if not roomy:
            game.destroy([handle], "20.3.3.5", "no-room")
            return
        hostile = zones.against(game, side)
        to = min(roomy, key=lambda each: (interdiction.marked(game, each), each in hostile, each))
        mark = Mark(kind="retreat", side=side, path=[at, to])
        game.report("parting.no-room", "20.3.3.5", side, units=[handle], mark=mark)
        interdiction.pass_through(game, [handle], [to])
