"""The system's reading of the ground, for the core's orders by intent and overlays."""

from collections.abc import Container, Iterator, Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.title import Reach
from fulda.engine.wargame.referee import ground
from fulda.engine.wargame.referee.ground import Menace

from ..game import Game
from ..rules import supply
from ..rules.movement import moves, routes


class Ground(ground.Ground[Game]):
    def can_move(self, game: Game, handle: str) -> bool:
        return moves.can_move(game, handle)

    def reach(self, game: Game, handles: Sequence[str]) -> Mapping[Hex, Reach]:
        if any(game.immobile(handle) for handle in handles):
            return {}
        paces = [pace for pace in routes.paces(game, handles) if not pace.warning]
        return routes.reach(game, handles, paces)

    def supplied(self, game: Game, handle: str) -> bool:
        return supply.supplied(game, handle)

    def supplied_area(self, game: Game, handle: str) -> Container[Hex]:
        return supply.SupplyArea(game, handle)

    def cover(self, game: Game, at: Hex) -> int:
        return -game.terrain(at).shift

    def menaces(self, game: Game, side: Side) -> Iterator[Menace]:
        overland = game.scenario.overland
        for origin, stack in game.stacks[side].items():
            if mobile := [handle for handle in stack if not game.has(handle, "static")]:
                stands = [origin, *routes.reach(game, mobile, routes.paces(game, mobile)[:1])]
                strength = sum(game.factors(handle).attack for handle in mobile)
                yield Menace(strength, {n for at in stands for n in overland[at]})
