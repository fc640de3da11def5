"""Section 5: the game turn."""

from fulda.engine.core.sides import SIDES, Side

from ...setup.brezhnev import UnderWay
from ..air import PlaceAir
from ..combat.retreat import Retreat
from ..placement import deploy
from ..sequence import PlayerTurn, open_turn
from ..victory import record_history
from . import victory
from .arrivals import NatoReinforcements, SovietReinforcements
from .briefing import Briefing
from .electronic import ElectronicWarfare
from .game import BrezhnevGame, Step
from .setup import SovietSetUp

AIR_MARKERS = 10


class GameTurn(Step):
    name = "game-turn"

    def run(self, game: BrezhnevGame) -> None:
        state = game.state
        open_turn(game)
        state.jammed, state.dictated = {}, {}  # 7.4
        for handle in game.forces("east"):
            game.change(handle, dropped=False)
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

    def unforeseeable(self, game: BrezhnevGame) -> bool:
        return True

    def run(self, game: BrezhnevGame) -> None:
        state = game.state
        side: Side = "east"
        if state.turn == 1:
            markers = game.roll()
            game.report("superiority.opening", "5.5", side, count=markers)
        else:
            totals = dict.fromkeys(SIDES, 0)
            while totals["east"] == totals["west"]:
                totals = {each: game.roll() + game.roll() for each in SIDES}
                if state.air_superiority:
                    totals[state.air_superiority] += 1
            side = max(SIDES, key=totals.__getitem__)
            markers = min(abs(totals["east"] - totals["west"]), AIR_MARKERS)
            game.report("superiority", "6.1", side, count=markers, totals=totals)
        state.air_superiority, state.airlifts_left = side, 1
        game.push(PlaceAir(side=side, markers=markers))


class VictoryCheck(Step):
    name = "victory-check"

    def run(self, game: BrezhnevGame) -> None:
        game.begin_phase("Victory check")
        record_history(game)
        if outcome := victory.check(game):
            game.end(outcome)


def _join(game: BrezhnevGame, start: UnderWay) -> None:
    state, phases = game.state, phases_of_turn()
    for at in game.stacks["east"]:
        if game.owner(at) != "east":
            game.give(at, "east")
    for _ in range(start.turn - 1):
        record_history(game)
    state.turn, state.phasing, state.air_superiority = start.turn, "east", "east"
    game.begin_phase("Retreat")
    del phases["air"], phases["electronic warfare"]
    rest = (step for steps in phases.values() for step in steps)
    game.push(Retreat(side="east", units=[start.beaten]), *rest)


def begin(game: BrezhnevGame) -> None:
    outline = game.scenario.outline
    game.state.spetsnaz = outline.spetsnaz
    deploy(game)
    if outline.under_way:
        _join(game, outline.under_way)
        return
    soviet = (
        SovietSetUp(side="east", units=game.forces("east"))
        if outline.free_setup
        else Briefing(side="east")
    )
    game.push(Briefing(side="west"), soviet, GameTurn())  # 3.2, 3.3
