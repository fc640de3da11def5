"""Section 5: the game turn."""

from ..placement import deploy
from ..sequence import PlayerTurn, open_turn
from ..victory import record_history
from . import setup, victory
from .arrivals.western import Mobilization, WesternReinforcements
from .game import StalinGame, Step
from .superiority import AirContest


def phases_of_turn() -> dict[str, list[Step]]:
    """5.2: Pincher 5.7, 5.8, 5.10; Sandown 5.7, 5.9. Each phase spans both maps: Sandown 14.3."""
    return {
        "air": [AirContest()],
        "east turn": [PlayerTurn(side="east")],
        "west turn": [PlayerTurn(side="west")],
        "mobilization": [Mobilization()],
        "reinforcements": [WesternReinforcements()],
        "victory": [VictoryCheck()],
        "next turn": [GameTurn()],
    }


class GameTurn(Step):
    """The last turn's administrative phase, and the start of the next.

    Pincher 5.11; Sandown 5.10.
    """

    name = "stalin-turn"

    def run(self, game: StalinGame) -> None:
        state = game.state
        open_turn(game)
        state.strikes, state.disrupted, state.interrupting = {}, [], False  # 13.2, 13.6
        state.tolls, state.drop_zones, state.fallen = {}, [], []
        state.sailed, state.convoys, state.fought = [], [], []
        for handle in game.units:
            game.change(handle, dropped=False)
        game.push(*(step for steps in phases_of_turn().values() for step in steps))


class VictoryCheck(Step):
    """The last turn ends here: 5.4."""

    name = "stalin-victory-check"

    def run(self, game: StalinGame) -> None:
        game.begin_phase("Victory check")
        if outcome := victory.check(game):
            victory.finish(game, outcome)
            return
        victory.close_lost_maps(game)
        record_history(game)


def begin(game: StalinGame) -> None:
    game.state.prestige = game.scenario.outline.prestige
    deploy(game)
    game.push(setup.SetUp(side="west", units=game.forces("west")), setup.Muster(), GameTurn())
