"""15.8: one eliminated Revolutionary Guard unit comes back each turn."""

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side
from fulda.engine.core.standing import Ruling

from ...game import Game
from ..arrivals import Appearing
from ..nuclear import arsenal


class Replacing(Appearing):
    name = "tww-replacement"
    cites = "15.8"

    def _sites(self, game: Game, handle: str) -> list[Hex]:
        scenario = game.scenario
        return list(scenario.cities & scenario.lands[scenario.homeland(game.nation(handle))])

    def placed(self, game: Game, handle: str) -> None:
        self.units = []
        game.change(handle, eliminated=False)
        game.report("replacement", "15.8", self.side, units=[handle])

    def default(self, game: Game, standing: Ruling) -> list[str]:
        return [f"place {h} in {self.hexes(game, h)[0]}" for h in self.placeable(game)[:1]]

    def briefing(self, units: str) -> str:
        return f"One of {units} may be replaced, in a city of Iran"

    def run(self, game: Game) -> None:
        """Those not chosen stay eliminated."""


def offer(game: Game, side: Side) -> None:
    lost = [
        handle
        for handle in game.counters
        if game.units[handle].eliminated and game.replaceable(handle)
        if game.side_of(handle) == side and not game.inactive(handle)
    ]
    if lost and "arrivals" in game.stage.flags and not arsenal.exchanged(game):  # 23.4.3
        lost.sort(key=lambda h: -game.counters[h].attack - game.counters[h].defence)
        game.push(Replacing(side=side, units=lost))
