"""Section 12: air transport and airborne assault."""

import math
from dataclasses import dataclass, field
from fractions import Fraction

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.text import counted
from fulda.engine.core.title import Forecast

from ...game import Game, Order, Phrase, Step, Verb
from ...state import Mission, Pick
from .. import advantage, stacking, zones
from ..air import dogfight, duties, picks
from ..air.interception import Interception
from ..movement import moves
from ..movement.passage import barred
from ..nations import schedule
from . import passengers

ASSAULT_FACTOR = 2
SHOT_DOWN_DISRUPTIONS = 2


def points(game: Game, side: Side) -> int:
    """For each impulse."""
    return game.scenario.outline.air_transport[side] - game.state.lift_lost.get(side, 0)


def points_left(game: Game, side: Side) -> int:
    return max(points(game, side) - game.state.lift_used, 0)


def cannot_board(game: Game, handle: str, assault: bool) -> Illegal | None:
    rule, at = "12.2" if assault else "12.1", game.units[handle].hex
    boards = at or schedule.may_be_carried(game, handle)
    if not game.has(handle, "airborne") and (assault or not boards):
        return Illegal(f"{handle} is not an airborne unit", "12.2" if assault else "19.2.2")
    if not at:
        return (
            Illegal(f"{handle} must come back by the map edge", "5.8")
            if game.units[handle].voyage
            else None
        )
    if at not in game.scenario.airheads or at in zones.against(game, game.side_of(handle)):
        return Illegal(f"{handle} must start in a city or airfield clear of enemy zones", rule)
    if game.weather_at(at) == "severe":
        return Illegal(f"Severe storms keep {handle} on the ground", "14.2.3")
    return None


@dataclass
class Fly(Order):
    kind = "move"
    units: list[str]
    goal: Hex
    assault: bool
    escorts: list[Pick] = field(default_factory=list)

    def __str__(self) -> str:
        verb, to = ("drop", "on") if self.assault else ("airlift", "to")
        escorts = f" escort {picks.spell(self.escorts)}" if self.escorts else ""
        return f"{verb} {' '.join(self.units)} {to} {self.goal}{escorts}"

    @property
    def rule(self) -> str:
        return "12.2" if self.assault else "12.1"

    def _bad_destination(self, game: Game, side: Side) -> Illegal | None:
        at, where = self.goal, game.board.describe(self.goal)
        if at in game.state.flown_to:
            return Illegal(
                f"All that fly to {where} in a phase go as one mission",
                "12.4",
                "Name them in one order.",
            )
        for handle in self.units:
            if not game.units[handle].hex and not schedule.on_its_front(game, handle, at):
                return Illegal(f"{handle} must come in on its own front", "19.2.2")
        if self.assault:
            return passengers.no_assault(game, at, "12.2")
        if at not in game.scenario.airheads or at in zones.against(game, side):
            return Illegal(f"{where} is not a city or airfield clear of enemy zones", "12.1")
        if not game.held_all_impulse(side, at):
            return Illegal(f"{where} was not yours as the impulse began", "12.1")
        if game.weather_at(at) == "severe":
            return Illegal(f"Severe storms close {where}", "14.2.3")
        return None

    def check(self, game: Game) -> Mission:
        passengers.check(game, self.units, self.goal, self.rule)
        side = game.side_of(self.units[0])
        refuse(*(cannot_board(game, handle, self.assault) for handle in self.units))
        refuse(barred(game, self.units[0], self.goal, self.assault))
        refuse(self._bad_destination(game, side))
        refuse(stacking.no_room(game, self.units, self.goal))
        cost = sum(game.charts.load(game.counters[handle]) for handle in self.units)
        cost *= ASSAULT_FACTOR if self.assault else 1
        if cost > (left := points_left(game, side)):
            raise Illegal(
                f"That takes {counted(cost, 'air transport point')}, and you have {left}", "12.3"
            )
        kind, theatre = "drop" if self.assault else "airlift", game.scenario.theatre[self.goal]
        return Mission.model_validate(
            {"kind": kind, "side": side, "theatre": theatre, "hex": self.goal, "points": cost}
        )

    def forecast(self, game: Game) -> Forecast:
        mission = self.check(game)
        text = f"{mission.points} of {points_left(game, mission.side)} air transport points"
        text += passengers.perils(game, self.goal, self.assault)
        marks = passengers.marks(game, self.units, self.goal, "drop")
        return Forecast(text, [mark.model_copy(update={"doubtful": True}) for mark in marks])

    def apply(self, game: Game) -> None:
        mission, state = self.check(game), game.state
        escorts = picks.flight(game, mission.side, self.escorts, mission)
        self.escorts = picks.named(escorts)
        state.lift_used += mission.points
        state.flown_to.append(self.goal)
        passengers.embark(game, self.units, self.rule, may_attack=self.assault)
        game.report(
            "mission.transport",
            "12.3",
            mission.side,
            units=self.units,
            at=self.goal,
            assault=self.assault,
            count=mission.points,
            escorts=escorts,
        )
        cargo = (
            passengers.brave_the_storms(game, self.units, self.goal) if self.assault else self.units
        )
        if cargo:
            mission.raiders[mission.side] = list(cargo)
            duties.scramble(game, mission, mission.side, [], escorts)
            state.missions.append(mission)
            game.push(Interception(side=enemy_of(mission.side)), *dogfight.steps(), TouchDown())


class TouchDown(Step):
    name = "tww-touch-down"

    def run(self, game: Game) -> None:
        mission = game.state.missions[0]
        assert mission.hex
        dogfight.return_to_base(game)
        cargo = mission.raiders[mission.side]
        _suffer_air_combat(game, mission, cargo)
        arriving = [handle for handle in cargo if handle not in mission.hits]
        if mission.kind == "airlift":
            passengers.set_down(game, arriving, mission.hex, "12.1")
        else:
            landed = [
                handle for handle in arriving if _survives_air_defence(game, handle, mission.hex)
            ]
            passengers.set_down(game, landed, mission.hex, "12.2")


def _suffer_air_combat(game: Game, mission: Mission, cargo: list[str]) -> None:
    """12.4.1."""
    downed = [handle for handle in cargo if mission.suffered(handle, "SH", "SX")]
    doomed = downed if mission.kind == "drop" else []
    back = [handle for handle in cargo if handle in mission.hits and handle not in doomed]
    passengers.turn_back(game, back, "12.4.1")
    game.destroy(doomed, "12.4.1")
    game.disrupt(downed, SHOT_DOWN_DISRUPTIONS, "12.4.1")
    if downed:
        lost, side = math.ceil(Fraction(mission.points, 2)), mission.side
        game.state.lift_lost[side] = game.state.lift_lost.get(side, 0) + lost
        game.state.lift_used -= lost  # Or the impulse would pay for them twice.
        game.report("loss.transport", "12.4.1", side, count=lost)


def _survives_air_defence(game: Game, handle: str, at: Hex) -> bool:
    """12.4.2."""
    side, die = game.side_of(handle), advantage.die(game, "flak")
    bonus = int(at in zones.against(game, side))
    result = game.charts.air_defence["drop"].read(die + bonus)
    if result == "-":
        game.report(
            "air-defence.missed",
            "12.4.2",
            enemy_of(side),
            units=[handle],
            at=at,
            die=die,
            bonus=bonus,
        )
        return True
    passengers.turn_back(game, [handle], "12.4.2", die, bonus)
    game.disrupt([handle], 2 if result == "A2D" else 1, "12.4.2")
    return False


def _parse(phrase: Phrase, assault: bool) -> Order:
    game = phrase.game
    clauses = phrase.clauses(
        to=("to", "on", "onto", "into"), escorts=("escort", "escorts", "escorted")
    )

    def able(handle: str) -> bool:
        return moves.can_move(game, handle) and not cannot_board(game, handle, assault)

    units, goal = phrase.units_and_spot(able, clauses.get("to"))
    return Fly(units, goal[0], assault, picks.read(clauses.get("escorts")))


VERBS = (
    Verb(
        ("airlift", "fly"),
        "airlift UNITS to PLACE escort AIRCRAFT",
        "Air transport between cities and airfields that are clear of enemy zones",
        lambda phrase: _parse(phrase, assault=False),
    ),
    Verb(
        ("drop", "paradrop"),
        "drop UNITS on HEX escort AIRCRAFT",
        "Airborne assault, at twice the cost in air transport points",
        lambda phrase: _parse(phrase, assault=True),
    ),
)
