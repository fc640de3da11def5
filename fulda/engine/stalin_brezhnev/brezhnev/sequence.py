"""Section 5: the game turn."""

from ...core.sides import SIDES, Side
from ...core.steps import Step
from ...core.text import counted
from ..air import PlaceAir
from ..phases import PlayerTurn
from ..title import record_history
from . import victory
from .electronic import ElectronicWarfare
from .reinforcements import NatoReinforcements, SovietReinforcements
from .state import Front

AIR_MARKERS = 10


class GameTurn(Step):
    name = "game-turn"

    def run(self, game: Front) -> None:
        state = game.state
        game.begin_phase("Air superiority")
        state.turn += 1
        # The Soviet sitting opens here, so its air and EW choices cost no extra hand-off.
        state.phasing, state.fight_first = "east", False
        state.air_markers, state.airlifts = [], []  # 6.6, 10.18
        state.jammed, state.dictated = {}, {}  # 7.4
        for handle in game.forces("east"):
            game.units[handle].dropped = False
        game.push(*(step for steps in phases_of_turn().values() for step in steps))


def phases_of_turn() -> dict[str, list[Step]]:
    """5.2."""
    return {
        "air": [AirSuperiority()],
        "electronic warfare": [ElectronicWarfare()],
        "east turn": [PlayerTurn(side="east")],
        "west turn": [PlayerTurn(side="west")],
        "victory": [VictoryCheck()],
        "reinforcements": [SovietReinforcements(), NatoReinforcements()],
        "next turn": [GameTurn()],
    }


class AirSuperiority(Step):
    name = "air-superiority"

    def unforeseeable(self, game: Front) -> bool:
        return True

    def run(self, game: Front) -> None:
        state = game.state
        side: Side
        if state.turn == 1:
            side, markers, rule = "east", game.roll(), "5.5"
            dice = f"Die {markers}"
        else:
            totals = dict.fromkeys(SIDES, 0)
            while totals["east"] == totals["west"]:
                totals = {
                    s: game.roll() + game.roll() + (s == state.air_superiority) for s in SIDES
                }
            side, rule = max(SIDES, key=totals.__getitem__), "6.1"
            markers = min(abs(totals["east"] - totals["west"]), AIR_MARKERS)
            dice = ", ".join(f"{game.side_name(each)} {totals[each]}" for each in SIDES)
        state.air_superiority, state.airlifts_left = side, 1
        text = f"{dice}: {game.side_name(side)} air superiority, {counted(markers, 'marker')}."
        game.record("superiority", rule, text, side)
        game.push(PlaceAir(side=side, markers=markers))


class VictoryCheck(Step):
    name = "victory-check"

    def run(self, game: Front) -> None:
        game.begin_phase("Victory check")
        record_history(game, victory.tracks(game))
        if outcome := victory.check(game):
            game.end(outcome)
