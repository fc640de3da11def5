"""The system's reading of the ground, for the core's orders by intent and overlays."""

from collections.abc import Container, Iterator, Mapping, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.title import Reach
from fulda.engine.wargame.referee import ground
from fulda.engine.wargame.referee.ground import Menace

from ..game import Game
from ..rules.command import lines
from ..rules.movement import legs, moves, stacking
from ..rules.movement.routes import Pathfinder
from ..scenario import FAR, MP
from ..state import Leg


def fresh_leg(game: Game, handle: str) -> Leg:
    """The move that a piece would have if it were activated now."""
    allowance = legs.ALLOWANCES["hq" if game.counters[handle].is_hq else "initial"]
    return Leg(kind="initial", side=game.side_of(handle), units=[handle], allowance=allowance)


class Ground(ground.Ground[Game]):
    """To the core, a piece is in supply if it has a line of communication (3.6)."""

    def can_move(self, game: Game, handle: str) -> bool:
        return not legs.halted(game, handle)

    def reach(self, game: Game, handles: Sequence[str]) -> Mapping[Hex, Reach]:
        found: dict[Hex, Reach] | None = None
        for handle in handles:
            leg = game.leg if game.leg and handle in game.leg.units else fresh_leg(game, handle)
            stuck = game.units[handle].fuel == "no" or (
                leg is game.leg and legs.halted(game, handle)
            )
            routes = {} if stuck else moves.reach(game, handle, leg, risky=True)
            found = {
                at: Reach(route.cost, route.sure and (found is None or found[at].sure))
                for at, route in routes.items()
                if (found is None or at in found) and stacking.fits(game, leg.side, at, handles)
            }
        return found or {}

    def supplied(self, game: Game, handle: str) -> bool:
        return game.frozen(handle) or lines.linked(game, handle)

    def supplied_area(self, game: Game, handle: str) -> Container[Hex]:
        return lines.Linked(game, handle)

    def cover(self, game: Game, at: Hex) -> int:
        return (
            game.charts.terrain[legs.best_cover(game, at, FAR)].defence
            if at in game.scenario.land
            else 0
        )

    def menaces(self, game: Game, side: Side) -> Iterator[Menace]:
        country = game.scenario.country
        for handle in game.troops(side):
            if game.size(handle) and not game.frozen(handle) and game.units[handle].fuel != "no":
                leg = fresh_leg(game, handle)
                finder = Pathfinder(game, handle, leg, "column")
                routes = finder.routes(most=leg.allowance - MP // 2)
                stands = [at for at in routes if routes[at].cost < leg.allowance]
                targets = {n for at in (game.at(handle), *stands) for n in country[at]}
                yield Menace(game.size(handle), targets)
