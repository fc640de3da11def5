"""What the core asks of a title."""

from importlib.resources import files

from pydantic import Field

from fulda.engine.core import forces, intent
from fulda.engine.core.game import Game
from fulda.engine.core.orders import Verb, parse
from fulda.engine.core.scenario import Outline, Scenario
from fulda.engine.core.state import State
from fulda.engine.core.title import Advice, Forecast, Reach, Title
from fulda.engine.core.view import Face, Table
from fulda.engine.core.viewing import view_of

from . import rules

ADVANCE = Verb(("advance",), "advance UNIT toward PLACE", "Step nearer", intent.parse_approach)


class Counter(forces.Counter):
    strength: int = Field(ge=1, le=6)
    hex: str


class RaceState(State):
    units: dict[str, forces.Unit]
    acted: list[str] = Field(default_factory=list)


class OpenGround:
    def can_move(self, game, handle):
        return handle in game.question.idle(game)

    def reach(self, game, handles):
        around = game.board.neighbours[game.state.units[handles[0]].hex]
        return {at: Reach(1, sure=True) for at in around if not rules.occupant(game, at)}

    def supplied(self, game, handle):
        return True

    def supplied_area(self, game, handle):
        return game.board.cells

    def distances(self, game, goal):
        return {at: game.board.gap(at, goal) for at in game.board.cells}

    def cover(self, game, at):
        return 0

    def threats(self, game, side):
        return {}


class MillRace(Title):
    id, name = "mill-race", "Mill Race"
    data, scenario_ids = files(__package__) / "data", ("mill-race",)
    state_type, game_type = RaceState, Game
    orders, topics, ground = (*rules.VERBS, ADVANCE), (), OpenGround()

    def load(self, files):
        outline = files.toml("scenario.toml", Outline)
        return Scenario(self, files, outline, files.rows("units.csv", Counter))

    def begin(self, game):
        for handle, counter in game.scenario.counters.items():
            game.state.units[handle].hex = counter.hex
        game.push(rules.Turn())

    def view(self, game, viewer):
        faces = [
            Face(
                **counter.model_dump(include={"handle", "name", "side", "symbol", "size"}),
                livery=counter.nation,
                factors=str(counter.strength),
                attack=counter.strength,
                defence=1,
                hex=at,
            )
            for handle, counter in game.scenario.counters.items()
            if (at := game.state.units[handle].hex)
        ]
        return view_of(game, viewer, faces)

    def tables(self, scenario):
        needs = [[str(strength), f"{rules.KILL - strength}+"] for strength in range(1, 7)]
        return {
            "combat": Table(title="Combat", columns=["Strength", "Die"], rows=needs),
            "terrain": Table(
                title="Terrain", columns=["Terrain", "Effect"], rows=[["Any", "None"]]
            ),
        }

    def forecast(self, game, order):
        if not isinstance(order, rules.Attack):
            return Forecast()
        chance = game.scenario.counters[order.unit].strength / 6
        return Forecast(
            f"{order}: {chance:.0%} to eliminate",
            chances={"eliminated": chance, "holds": 1 - chance},
        )

    def odds(self, game, side, words):
        return self.forecast(game, parse(game, side, ["attack", *words]))

    def adjudicate(self, game):
        return rules.outcome(game)

    def faults(self, game):
        hexes = [unit.hex for unit in game.state.units.values() if unit.hex]
        return ["two units share a hex"] if len(set(hexes)) < len(hexes) else []

    def advise(self, game, objective):
        """One action at a time, as near the mill as it can be. A unit in the mill stays."""
        goal = objective or game.board.with_feature("mill")
        legal = [o for o in game.question.legal(game) if game.state.units[o.unit].hex not in goal]
        best = min(legal, key=lambda order: game.board.gap(order.to, goal), default="done")
        return Advice("Make for the mill.", [str(best)])

    def improvise(self, game, chance):
        return [str(chance.choice([*game.question.legal(game), "done"]))]
