"""What the wargame layer asks of a title."""

from importlib.resources import files

from pydantic import Field

from fulda.engine.core import forces, intent
from fulda.engine.core.orders import Verb
from fulda.engine.core.scenario import Outline
from fulda.engine.core.title import Advice, Reach
from fulda.engine.core.view import Table
from fulda.engine.staff.chief import Staff
from fulda.engine.staff.random_player import RandomPlayer
from fulda.engine.wargame.position import Position
from fulda.engine.wargame.referee.ground import Ground
from fulda.engine.wargame.referee.view import face_of, view_of
from fulda.engine.wargame.scenario import Scenario
from fulda.engine.wargame.state import State
from fulda.engine.wargame.title import Title

from . import rules

ADVANCE = Verb(("advance",), "advance UNIT toward PLACE", "Step nearer", intent.parse_approach)


class Counter(forces.Counter):
    strength: int = Field(ge=1, le=6)
    hex: str


class OpenGround(Ground):
    def reach(self, game, handles):
        around = game.board.neighbours[game.at(handles[0])]
        return {at: Reach(1, sure=True) for at in around if not game.stack(at)}


class Miller(Staff):
    def answer(self, question):
        """One action at a time, as near the mill as it can be. A unit in the mill stays."""
        game, goal = self.game, self.objective or self.game.board.with_feature("mill")
        legal = [order for order in question.legal(game) if game.at(order.unit) not in goal]
        best = min(legal, key=lambda order: game.board.gap(order.to, goal), default="done")
        return Advice("Make for the mill.", [str(best)])


def face(game, handle):
    strength = game.scenario.counters[handle].strength
    return face_of(game, handle, factors=str(strength), attack=strength, defence=1)


class MillRace(Title):
    id, name = "mill-race", "Mill Race"
    data, scenario_ids = files(__package__) / "data", ("mill-race",)
    state_type, game_type = State, Position
    orders, topics, ground = (*rules.VERBS, ADVANCE), (), OpenGround()
    staff, random_player = Miller, RandomPlayer
    adjudicate = staticmethod(rules.outcome)

    def load(self, files):
        outline = files.toml("scenario.toml", Outline)
        return Scenario(self, files, outline, files.rows("units.csv", Counter))

    def begin(self, game):
        for handle, counter in game.scenario.counters.items():
            game.put(handle, counter.hex)
        game.push(rules.Turn())

    def view(self, game, viewer):
        return view_of(game, viewer, face)

    def tables(self, scenario):
        needs = [[str(strength), f"{rules.KILL - strength}+"] for strength in range(1, 7)]
        effects = [["Any", "None"]]
        return {
            "combat": Table(title="Combat", columns=["Strength", "Die"], rows=needs),
            "terrain": Table(title="Terrain", columns=["Terrain", "Effect"], rows=effects),
        }

    def broken_rules(self, game):
        crowded = (at for at, stack in game.by_hex(game.alive(game.units)).items() if stack[1:])
        return [f"two units share {at}" for at in crowded]
