"""The system's reading of the ground, for the core's orders by intent and overlays."""

from collections.abc import Container, Iterator, Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.title import Reach
from fulda.engine.wargame.referee import ground
from fulda.engine.wargame.referee.ground import Menace

from ..game import Game
from ..rules import isolation
from ..rules.movement import moves
from ..rules.movement.routes import Pathfinder


class Ground(ground.Ground[Game]):
    """To the core, a unit is in supply if it has a line of communication (8.1)."""

    def can_move(self, game: Game, handle: str) -> bool:
        return bool(game.units[handle].hex) and moves.can_move(game, handle)

    def reach(self, game: Game, handles: Sequence[str]) -> Mapping[Hex, Reach]:
        return moves.reach(game, handles)

    def supplied(self, game: Game, handle: str) -> bool:
        return not isolation.isolated(game, handle)

    def supplied_area(self, game: Game, handle: str) -> Container[Hex]:
        return isolation.linked(game, handle)

    def cover(self, game: Game, at: Hex) -> int:
        features = game.board.cells[at].features
        extras = sum(row.shift for key, row in game.charts.features.items() if key in features)
        return -game.scenario.terrain(at).shift - extras

    def menaces(self, game: Game, side: Side) -> Iterator[Menace]:
        shut = {*game.neutral_ground, *game.scenario.sea}
        for handle in game.belligerents(side):
            counter = game.counters[handle]
            legs = game.scenario.legs(counter.gait)
            stands = [game.at(handle), *Pathfinder(game, handle, fresh=True).routes()]
            yield Menace(counter.attack, {n for at in stands for n in legs[at]} - shut)
