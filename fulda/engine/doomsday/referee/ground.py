"""The system's reading of the ground, for the core's orders by intent and overlays."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import Literal

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.title import Reach
from fulda.engine.core.view import Shading

from ..game import Game
from ..rules.command import lines, readiness
from ..rules.movement import legs, moves, stacking
from ..rules.movement.routes import Pathfinder
from ..scenario import FAR, MP
from ..state import Leg

_RANGES: dict[Literal["good", "fair", "bad"], str] = {
    "bad": "In range of one cut off",
    "fair": "In range, for contact only",
    "good": "A Fresh HQ can activate here",
}


def fresh_leg(game: Game, handle: str) -> Leg:
    """The move that a piece would have if it were activated now."""
    allowance = legs.ALLOWANCES["hq" if game.counters[handle].is_hq else "initial"]
    return Leg(kind="initial", side=game.side_of(handle), units=[handle], allowance=allowance)


class Ground:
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
        return _Linked(game, handle)

    def distances(self, game: Game, goal: frozenset[Hex]) -> Mapping[Hex, int]:
        return game.scenario.field("country", goal)

    def cover(self, game: Game, at: Hex) -> int:
        return (
            game.charts.terrain[legs.best_cover(game, at, FAR)].defence
            if at in game.scenario.land
            else 0
        )

    def threats(self, game: Game, side: Side) -> Mapping[Hex, int]:
        sizes: Counter[Hex] = Counter()
        for handle in game.troops(enemy_of(side)):
            if game.size(handle) and not game.frozen(handle) and game.units[handle].fuel != "no":
                leg = fresh_leg(game, handle)
                routes = Pathfinder(game, handle, leg, "column").routes(
                    most=leg.allowance - MP // 2
                )
                stands = [
                    game.at(handle),
                    *(at for at in routes if routes[at].cost < leg.allowance),
                ]
                sizes.update(
                    dict.fromkeys(
                        {n for at in stands for n in game.scenario.country[at]}, game.size(handle)
                    )
                )
        return {at: size for at, size in sizes.items() if at not in game.stacks[enemy_of(side)]}


class _Linked:
    def __init__(self, game: Game, handle: str) -> None:
        self._game, self._handle = game, handle

    def __contains__(self, at: object) -> bool:
        game = self._game
        return (
            isinstance(at, str)
            and at in game.scenario.land
            and lines.trace(game, self._handle, at) is not None
        )


def command_range(game: Game, handles: Sequence[str]) -> list[Shading]:
    """Where these HQs can activate, and where they and these Cadres keep units in contact."""
    leaders = [h for h in game.alive(handles) if game.counters[h].range]
    if not leaders:
        leaders = [s for h in game.alive(handles) for s in lines.superiors(game, h, game.at(h))]
    tones: dict[str, set[Hex]] = {"good": set(), "fair": set(), "bad": set()}
    for handle in dict.fromkeys(leaders):
        counter, at = game.counters[handle], game.at(handle)
        ready = counter.is_hq and not readiness.unready(game, handle)
        tones["good"] |= lines.area(game, counter.side, [at], readiness.RANGE) if ready else set()
        tones["fair" if lines.linked(game, handle) else "bad"] |= lines.area(
            game, counter.side, [at], counter.range
        )
    # Each is drawn as its edge, so one that adds no ground to a better one is left out.
    tones["bad"] = set() if tones["bad"] <= tones["fair"] else tones["bad"]
    tones["fair"] = set() if tones["fair"] <= tones["good"] else tones["fair"]
    shadings = [
        Shading(label=label, tone=tone, hexes=sorted(tones[tone]), outlined=True)
        for tone, label in _RANGES.items()
    ]
    return [shading for shading in shadings if shading.hexes]
