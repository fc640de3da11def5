"""The rules: a sequence of play, one question and two orders."""

from dataclasses import dataclass

from fulda.engine.core.errors import Illegal
from fulda.engine.core.events import Battle
from fulda.engine.core.orders import Order, Verb
from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.steps import Offer, Offers, Prompt, Question, Step
from fulda.engine.core.view import Mark, Outcome

KILL = 7


def occupant(game, at):
    return next((handle for handle, unit in game.state.units.items() if unit.hex == at), None)


def side_in(game, at):
    return game.scenario.counters[handle].side if (handle := occupant(game, at)) else None


def outcome(game):
    (mill,) = game.board.with_feature("mill")
    if side_in(game, mill) == "east":
        return Outcome(winner="east", reason="Red holds the mill.", rule="4")
    return Outcome(winner="west", reason="Red has not taken the mill.", rule="4")


class Turn(Step):
    name = "mill-race-turn"

    def run(self, game):
        if game.state.turn == game.scenario.outline.turns:
            game.end(outcome(game))
        else:
            game.state.turn += 1
            game.push(*(Opening(side=side) for side in SIDES), Turn())


class Opening(Step):
    name = "mill-race-opening"
    side: Side

    def run(self, game):
        game.begin_phase(f"{game.side_name(self.side)} actions")
        game.state.phasing, game.state.acted = self.side, []
        game.push(Actions(side=self.side))


class Actions(Question):
    name = "mill-race-actions"
    takes = frozenset({"move", "attack"})

    def idle(self, game):
        return [handle for handle in game.forces(self.side) if handle not in game.state.acted]

    def legal(self, game):
        return [
            (Attack if side_in(game, at) else Move)(handle, at)
            for handle in self.idle(game)
            for at in game.board.neighbours[game.state.units[handle].hex]
            if side_in(game, at) != self.side
        ]

    def prompt(self, game):
        return Prompt("Each unit may move or attack.", str(next(iter(self.legal(game)), "done")))

    def offers(self, game, picks):
        return Offers("Which?", [Offer(str(order), str(order)) for order in self.legal(game)])


@dataclass
class Action(Order):
    unit: str
    to: str

    def check(self, game):
        origin = game.state.units[self.unit].hex
        if self.unit not in game.question.idle(game):
            raise Illegal(f"{self.unit} cannot act again this turn", "1")
        if self.to not in game.board.neighbours[origin]:
            raise Illegal(f"{self.to} is not next to {self.unit}", "1")
        return origin, game.question.side


class Move(Action):
    kind = "move"

    def __str__(self):
        return f"move {self.unit} to {self.to}"

    def apply(self, game):
        origin, side = self.check(game)
        if occupant(game, self.to):
            raise Illegal(f"{self.to} is not empty", "2")
        game.state.acted.append(self.unit)
        game.state.units[self.unit].hex = self.to
        mark = Mark(kind="move", side=side, path=[origin, self.to])
        game.record("move", "2", f"{self.unit}: {origin} to {self.to}.", side, mark=mark)


class Attack(Action):
    kind = "attack"

    def __str__(self):
        return f"attack {self.to} with {self.unit}"

    def apply(self, game):
        origin, side = self.check(game)
        if side_in(game, self.to) in (side, None):
            raise Illegal(f"No enemy is in {self.to}", "3")
        game.state.acted.append(self.unit)
        target = occupant(game, self.to)
        die, strength = game.roll(), game.scenario.counters[self.unit].strength
        if hit := die + strength >= KILL:
            game.state.units[target].hex, game.state.units[target].eliminated = None, True
        result = "eliminated" if hit else "holds"
        mark = Mark(kind="battle", side=side, path=[self.to], sources=[origin])
        battle = Battle(sum=f"strength {strength}, die {die}", result=result)
        game.record("battle", "3", f"{target} {result}.", side, mark=mark, battle=battle)


def _move(phrase):
    units, spot = phrase.units_and_spot(lambda _: True, phrase.clauses(to=("to",)).get("to"))
    return Move(units[0], spot[0])


def _attack(phrase):
    if not (by := phrase.clauses(by=("with",)).get("by")):
        raise phrase.malformed("Name the attacker")
    return Attack(by.units()[0], phrase.spot()[0])


VERBS = (
    Verb(("move",), "move UNIT to HEX", "Step into an empty hex", _move),
    Verb(("attack",), "attack HEX with UNIT", "Roll to eliminate a neighbour", _attack),
)
