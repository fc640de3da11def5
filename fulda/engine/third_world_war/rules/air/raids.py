"""9.5.3: flying the strike missions that have been declared, and what they do."""

from fulda.engine.core.sides import enemy_of
from fulda.engine.core.text import counted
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
        lead = f"{duties.label(game, [raider])}, {duties.describe(game, mission)}"
        if mission.hex:
            factions.provoke(game, mission.side, mission.hex)
        if not punch:
            game.record("raid", "9.7.3", f"{lead}: no effect.", mission.side, units=[raider])
        else:
            effect = {"logistics": _logistics, "runways": _runways, "strike": _strike}[mission.kind]
            effect(game, mission, punch, lead)
        warheads.drop(game, mission, raider)
        dogfight.return_to_base(game)


def _logistics(game: Game, mission: Mission, punch: int, lead: str) -> None:
    dice = advantage.dice(game, "logistics", punch)
    points = sum(dice) // 2
    tally(game.state.shortages, enemy_of(mission.side), mission.theatre, points)
    text = (
        f"{lead}: dice {' '.join(map(str, dice))}, {counted(points, 'stacking point')} unsupplied."
    )
    game.record("raid", "9.5.3.1.1", text, mission.side)


def _runways(game: Game, mission: Mission, punch: int, lead: str) -> None:
    dice, victim = [advantage.die(game, "runways") for _ in range(punch)], enemy_of(mission.side)
    craters, kills = sum(die in CRATERS for die in dice), dice.count(RUNWAY_KILL)
    tally(game.state.craters, victim, mission.theatre, craters)
    tally(game.state.runway_kills, victim, mission.theatre, kills)
    damage = f"{counted(craters, 'crater')}, {counted(kills, 'air unit')} destroyed"
    game.record(
        "raid", "9.5.3.1.2", f"{lead}: dice {' '.join(map(str, dice))}, {damage}.", mission.side
    )


def _strike(game: Game, mission: Mission, punch: int, lead: str) -> None:
    assert mission.hex
    marker = StrikeMarker(hex=mission.hex, side=mission.side, rating=punch, segment=game.stage.side)
    game.state.strikes.append(marker)
    woods = game.scenario.terrain(marker.hex).halves_air
    text = f"{lead}: a strike marker of {punch}{', halved by the woods (9.9)' * woods}."
    mark = Mark(kind="strike", side=mission.side, path=[marker.hex], label=str(punch))
    game.record("raid", "9.5.3.2", text, mission.side, mark=mark)
    for handle in (*game.stack(marker.hex), *game.bystanders(marker.hex)):
        interdiction.strike(game, marker, handle)
