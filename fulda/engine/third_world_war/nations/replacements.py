"""15.8: one eliminated Revolutionary Guard unit comes back each turn."""

from ...core.board import Hex
from ...core.sides import Side
from ...core.standing import StandingOrder
from ..nuclear import arsenal
from ..war import War
from .arrivals import Appearing


class Replacing(Appearing):
    name = "tww-replacement"

    def rule(self, game: War) -> str:
        return "15.8"

    def _sites(self, game: War, handle: str) -> list[Hex]:
        world = game.scenario
        return list(world.cities & world.lands[world.homeland(game.nation(handle))])

    def placed(self, game: War, handle: str) -> None:
        self.units, game.units[handle].eliminated = [], False
        game.record("replacement", "15.8", f"{handle} is raised again.", self.side, units=[handle])

    def default(self, game: War, standing: StandingOrder | None) -> list[str]:
        return [f"place {h} in {self.hexes(game, h)[0]}" for h in self.placeable(game)[:1]]

    def briefing(self, units: str) -> str:
        return f"One of {units} may be replaced, in a city of Iran"

    def run(self, game: War) -> None:
        """Those not chosen stay eliminated."""


def offer(game: War, side: Side) -> None:
    lost = [
        handle
        for handle in game.counters
        if game.units[handle].eliminated and game.replaceable(handle)
        if game.side_of(handle) == side and not game.inactive(handle)
    ]
    if lost and "arrivals" in game.stage.flags and not arsenal.exchanged(game):  # 23.4.3
        lost.sort(key=lambda h: -game.counters[h].attack - game.counters[h].defence)
        game.push(Replacing(side=side, units=lost))
