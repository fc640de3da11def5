"""9.5.3: flying the strike missions that have been declared, and what they do."""

from fulda.engine.core.sides import enemy_of
from fulda.engine.core.view import Mark

from ...game import Game, Step
from ...state import Mission, StrikeMarker, tally
from .. import advantage
from ..diplomacy import factions
from ..movement import interdiction
from ..nuclear import warheads
from . import dogfight, duties

CRATERS = (4, 5)
RUNWAY_KILL = 6


class FlyStrikes(Step):
    name = "tww-fly-strikes"

    def run(self, game: Game) -> None:
        if game.state.missions:
            game.push(*dogfight.steps(), Deliver(), self)


class Deliver(Step):
    name = "tww-deliver"

    def run(self, game: Game) -> None:
        mission = game.state.missions[0]
        (raider,) = mission.raiders[mission.side]
        punch = duties.punch(game, raider, mission) if dogfight.gets_through(mission, raider) else 0
        if mission.hex:
            factions.provoke(game, mission.side, mission.hex)
        if not punch:
            game.report(
                "raid.failed",
                "9.7.3",
                mission.side,
                units=[raider],
                mission=mission.kind,
                at=mission.hex,
                theatre=mission.theatre,
            )
        else:
            effect = {"logistics": _logistics, "runways": _runways, "strike": _strike}[mission.kind]
            effect(game, mission, punch, raider)
        warheads.drop(game, mission, raider)
        dogfight.return_to_base(game)


def _logistics(game: Game, mission: Mission, punch: int, raider: str) -> None:
    dice = advantage.dice(game, "logistics", punch)
    points = sum(dice) // 2
    tally(game.state.shortages, enemy_of(mission.side), mission.theatre, points)
    game.report(
        "raid.logistics",
        "9.5.3.1.1",
        mission.side,
        units=[raider],
        theatre=mission.theatre,
        dice=dice,
        count=points,
    )


def _runways(game: Game, mission: Mission, punch: int, raider: str) -> None:
    dice, victim = [advantage.die(game, "runways") for _ in range(punch)], enemy_of(mission.side)
    craters, kills = sum(die in CRATERS for die in dice), dice.count(RUNWAY_KILL)
    tally(game.state.craters, victim, mission.theatre, craters)
    tally(game.state.runway_kills, victim, mission.theatre, kills)
    game.report(
        "raid.runways",
        "9.5.3.1.2",
        mission.side,
        units=[raider],
        theatre=mission.theatre,
        dice=dice,
        craters=craters,
        kills=kills,
    )


def _strike(game: Game, mission: Mission, punch: int, raider: str) -> None:
    assert mission.hex
    marker = StrikeMarker(hex=mission.hex, side=mission.side, rating=punch, segment=game.stage.side)
    game.state.strikes.append(marker)
    woods = game.scenario.terrain(marker.hex).halves_air
    mark = Mark(kind="strike", side=mission.side, path=[marker.hex], label=str(punch))
    game.report(
        "raid.strike", "9.5.3.2", mission.side, units=[raider], mark=mark, count=punch, woods=woods
    )
    for handle in (*game.stack(marker.hex), *game.bystanders(marker.hex)):
        interdiction.strike(game, marker, handle)
