"""Retreat after combat."""

from collections.abc import Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions import retreat
from fulda.engine.wargame.questions.retreat import Path, Rank

from ...game import Game, Verb
from ..supply import SupplyArea
from .losses import Loss

RETREAT = Topic(
    "retreat",
    "Where a beaten stack goes",
    {
        "safest": Option("stay in supply, then take the best terrain, then fall back on supply"),
        "prefer": Option("the first of the named hexes that is open", "hexes"),
        **retreat.LEANINGS,
    },
    scoped=True,
)
_FAR = 10_000


def _costly(game: Game, handle: str, at: Hex) -> bool:
    """In an enemy zone of control that no friendly unit negates: Brezhnev 9.5; Stalin 8.5."""
    side = game.side_of(handle)
    return at in game.enemy_zones(side) and at not in game.stacks[side]


def retreat_hexes(game: Game, handles: Sequence[str]) -> list[Hex]:
    """Where the stack may go, whole. A hex that costs no step must be taken if there is one."""
    if any(game.cannot_retreat(handle) for handle in handles):
        return []
    around = game.scenario.overland[game.at(handles[0])]
    neutral = game.neutral_hexes
    hexes = sorted(at for at in around if at not in neutral and not game.closed(handles, at))
    return [at for at in hexes if not _costly(game, handles[0], at)] or hexes


class Retreat(retreat.Retreat[Game]):
    name = "retreat"
    units: list[str]

    topic = RETREAT

    def rule(self, game: Game) -> str:
        return game.cites.results

    def beaten(self, game: Game) -> list[str]:
        return self.units

    def paths(self, game: Game) -> list[Path]:
        return [(at,) for at in retreat_hexes(game, self.units)]

    def rank(self, game: Game, standing: Ruling) -> Rank:
        named = standing.arguments if standing.option == "prefer" else ()
        areas = [SupplyArea(game, handle) for handle in self.units]
        home = game.scenario.distances(game.sources(self.units[0]))

        def rank(path: Path) -> tuple[int, int, int, int, Hex]:
            (at,) = path
            preferred = named.index(at) if at in named else len(named)
            cut_off = sum(at not in area for area in areas)
            return preferred, cut_off, game.terrain(at).shift, home.get(at, _FAR), at

        return rank

    def warning(self, game: Game, paths: Sequence[Path]) -> str:
        return " It costs a step." if _costly(game, self.units[0], paths[0][0]) else ""

    def label(self, game: Game, path: Path) -> str:
        return f"{game.board.describe(path[0])}, {game.terrain(path[0]).terrain}"

    def fall_back(self, game: Game, path: Path) -> None:
        units, side = self.units, self.side
        costly = _costly(game, units[0], path[0])
        mark = Mark(kind="retreat", side=side, path=[game.at(units[0]), *path])
        game.report("retreat", game.cites.results, side, units=units, mark=mark, costly=costly)
        game.enter(units, path)
        if costly:
            game.push(Loss(side=side, units=units))


RETREAT_TO = Verb(("retreat",), "retreat to HEX", "Choose a retreat, when asked", retreat.read)
