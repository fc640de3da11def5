"""The system's reading of the ground, for the core's orders by intent and overlays."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.title import Reach

from ..game import Game
from ..rules import isolation
from ..rules.movement import moves
from ..rules.movement.routes import Pathfinder


class Ground:
    """To the core, a unit is in supply if it has a line of communication (8.1)."""

    def can_move(self, game: Game, handle: str) -> bool:
        return bool(game.units[handle].hex) and moves.can_move(game, handle)

    def reach(self, game: Game, handles: Sequence[str]) -> Mapping[Hex, Reach]:
        return moves.reach(game, handles)

    def supplied(self, game: Game, handle: str) -> bool:
        return not isolation.isolated(game, handle)

    def supplied_area(self, game: Game, handle: str) -> Container[Hex]:
        return isolation.linked(game, handle)

    def distances(self, game: Game, goal: frozenset[Hex]) -> Mapping[Hex, int]:
        return game.scenario.distances(goal)

    def cover(self, game: Game, at: Hex) -> int:
        features = game.board.cells[at].features
        extras = sum(row.shift for key, row in game.charts.features.items() if key in features)
        return -game.scenario.terrain(at).shift - extras

    def threats(self, game: Game, side: Side) -> Mapping[Hex, int]:
        strengths: Counter[Hex] = Counter()
        for handle in game.belligerents(enemy_of(side)):
            counter = game.counters[handle]
            legs = game.scenario.legs(counter.gait)
            stands = [game.at(handle), *Pathfinder(game, handle, fresh=True).routes()]
            strengths.update(dict.fromkeys({n for at in stands for n in legs[at]}, counter.attack))
        shut = {*game.enemy_hexes(side), *game.neutral_ground, *game.scenario.sea}
        return {at: total for at, total in strengths.items() if at not in shut}
