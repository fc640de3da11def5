"""The system's reading of the ground, for the core's orders by intent and overlays."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.title import Reach

from ..game import Game
from ..rules import supply
from ..rules.movement import moves, routes


class Ground:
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

    def distances(self, game: Game, goal: frozenset[Hex]) -> Mapping[Hex, int]:
        return game.scenario.distances(goal)

    def cover(self, game: Game, at: Hex) -> int:
        return -game.terrain(at).shift

    def threats(self, game: Game, side: Side) -> Mapping[Hex, int]:
        strengths: Counter[Hex] = Counter()
        overland = game.scenario.overland
        for origin, stack in game.stacks[enemy_of(side)].items():
            if mobile := [handle for handle in stack if not game.has(handle, "static")]:
                stands = [origin, *routes.reach(game, mobile, routes.paces(game, mobile)[:1])]
                strength = sum(game.factors(handle).attack for handle in mobile)
                strengths.update(
                    dict.fromkeys({n for at in stands for n in overland[at]}, strength)
                )
        return {at: total for at, total in strengths.items() if at not in game.enemy_hexes(side)}
