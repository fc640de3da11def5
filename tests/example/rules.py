"""The rules: a sequence of play, one question and two orders."""

from dataclasses import dataclass

from fulda.engine.core.errors import Illegal
from fulda.engine.core.events import Battle
from fulda.engine.core.orders import Forecast, Order, Verb
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.steps import Offer, Prompt, Question, Step
from fulda.engine.core.view import Mark, Outcome

KILL = 7


def outcome(game):
    (mill,) = game.board.with_feature("mill")
    if mill in game.stacks["east"]:
        return Outcome(winner="east", reason="Red holds the mill.", rule="4")
    return Outcome(winner="west", reason="Red has not taken the mill.", rule="4")


class Turn(Step):
    name = "mill-turn"

    def run(self, game):
        if game.state.turn == game.scenario.outline.turns:
            game.end(outcome(game))
        else:
            game.state.turn += 1
            game.push(*(Opening(side=side) for side in SIDES), Turn())


class Opening(Step):
    name = "mill-opening"
    side: Side

    def run(self, game):
        game.begin_phase(f"{game.side_name(self.side)} actions")
        game.state.phasing = self.side
        game.push(Actions(side=self.side, unused=game.forces(self.side)))


class Actions(Question):
    name = "mill-actions"
    takes = frozenset({"move", "attack"})
    unused: list[str]

    def idle(self, game):
        return self.unused

    def legal(self, game):
        return [
            (Attack if game.stack(at) else Move)(handle, at)
            for handle in self.unused
            for at in game.board.neighbours[game.at(handle)]
            if at not in game.stacks[self.side]
        ]

    def prompt(self, game):
        return Prompt("Each unit may move or attack.", str(next(iter(self.legal(game)), "done")))

    def buttons(self, game):
        return [Offer(str(order), str(order)) for order in self.legal(game)]


@dataclass
class Action(Order):
    unit: str
    to: str

    def check(self, game):
        if self.unit not in game.question.unused:
            raise Illegal(f"{self.unit} cannot act again this turn", "1")
        if self.to not in game.board.neighbours[game.at(self.unit)]:
            raise Illegal(f"{self.to} is not next to {self.unit}", "1")
        return game.at(self.unit), game.question.side


class Move(Action):
    kind = "move"

    def __str__(self):
        return f"move {self.unit} to {self.to}"

    def apply(self, game):
        origin, side = self.check(game)
        if game.stack(self.to):
            raise Illegal(f"{self.to} is not empty", "2")
        game.question.unused.remove(self.unit)
        game.put(self.unit, self.to)
        mark = Mark(kind="move", side=side, path=[origin, self.to])
        game.record("move", "2", f"{self.unit}: {origin} to {self.to}.", side, mark=mark)


class Attack(Action):
    kind = "attack"

    def __str__(self):
        return f"attack {self.to} with {self.unit}"

    def forecast(self, game):
        chance = game.scenario.counters[self.unit].strength / 6
        chances = {"eliminated": chance, "holds": 1 - chance}
        return Forecast(f"{self}: {chance:.0%} to eliminate", chances=chances)

    def apply(self, game):
        origin, side = self.check(game)
        if self.to not in game.enemy_hexes(side):
            raise Illegal(f"No enemy is in {self.to}", "3")
        game.question.unused.remove(self.unit)
        (target,) = game.stack(self.to)
        die, strength = game.roll(), game.scenario.counters[self.unit].strength
        if hit := die + strength >= KILL:
            game.change(target, hex=None, eliminated=True)
        result = "eliminated" if hit else "holds"
        mark = Mark(kind="battle", side=side, path=[self.to], sources=[origin])
        battle = Battle(sum=f"strength {strength}, die {die}", result=result)
        game.record("battle", "3", f"{target} {result}.", side, mark=mark, battle=battle)


def _move(phrase):
    units, spot = phrase.units_and_spot(lambda _: True, phrase.clause("to"))
    return Move(units[0], spot[0])


def _attack(phrase):
    if not (by := phrase.clause("with")):
        raise phrase.malformed("Name the attacker")
    return Attack(by.units()[0], phrase.spot()[0])


VERBS = (
    Verb(("move",), "move UNIT to HEX", "Step into an empty hex", _move),
    Verb(("attack",), "attack HEX with UNIT", "Roll to eliminate a neighbour", _attack),
)
