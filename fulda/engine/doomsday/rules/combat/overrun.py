"""7.7.4.1: overrunning units of no size, in the middle of a move."""

from dataclasses import dataclass

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.events import Battle
from fulda.engine.core.sides import enemy_of
from fulda.engine.core.title import Forecast
from fulda.engine.core.view import Mark
from fulda.engine.wargame.questions.orders import one_unit

from ...game import Game, Order, Phrase, Step, Verb
from ...scenario import MP
from ...state import Attack, Fight
from ..movement import legs
from ..movement.moves import BY_ROAD
from ..movement.routes import modes
from . import declaring, eligibility, losses, modifiers, outlook
from .battle import EndCombat
from .support import Commitment

COSTS = {6: MP, 10: 2 * MP}


def illegal(game: Game, handle: str, at: Hex, die: int = 6) -> Illegal | None:
    if why := declaring.cannot_declare(game, handle) or declaring.bad_target(game, handle, at):
        return why
    if at not in game.scenario.country[game.at(handle)]:
        return Illegal(f"{handle} is not next to {at}", "7.4.3")
    held = game.stacks[enemy_of(game.side_of(handle))][at]
    if not game.size(handle) or any(map(game.size, held)):
        return Illegal("Only a unit with size overruns, and only units with none", "7.7.4.1")
    if legs.left(game.state.legs[-1], handle) < COSTS[die]:
        return Illegal(f"An overrun with a D{die} costs {COSTS[die] // MP} MP", "7.7.4.1")
    return None


@dataclass
class Overrun(Order):
    kind = "attack"
    unit: str
    at: Hex
    die: int
    column: bool = False

    def __str__(self) -> str:
        return f"overrun {self.at} with {self.unit} d{self.die}" + (
            " by road" if self.column else ""
        )

    def forecast(self, game: Game) -> Forecast:
        refuse(illegal(game, self.unit, self.at, self.die))
        return Forecast(f"the defender must retreat what a D{self.die} shows, or be eliminated")

    def apply(self, game: Game) -> None:
        refuse(illegal(game, self.unit, self.at, self.die))
        side, leg = game.side_of(self.unit), game.state.legs[-1]
        if self.column and "column" not in modes(game, self.unit, leg):
            raise Illegal(f"{self.unit} cannot change to Road Column now", "7.4.2")
        legs.begin_move(leg, self.unit)
        attack = Attack(target=self.at, declarer=self.unit, kind="meeting", column=self.column)
        game.state.fight = fight = Fight(attack=attack, attacker=side, overrun=True)
        force = fight.forces[side]
        force.lead, force.units, force.die = (
            self.unit,
            eligibility.bound(game, fight, side),
            self.die,
        )
        game.push(Commitment(side=enemy_of(side)), _Charge(), EndCombat())


class _Charge(Step):
    name = "doomsday-overrun"

    def run(self, game: Game) -> None:
        fight, leg = game.fight, game.state.legs[-1]
        side, handle, at = fight.attacker, fight.attack.declarer, fight.attack.target
        sides = fight.forces[side].die
        if modifiers.size_of(game, fight, enemy_of(side)):
            game.report("overrun", "7.7.4.1", side, units=[handle], at=at)
            return
        game.change(handle, mode=game.units[handle].mode or fight.attack.mode, terrain="clear")
        leg.used[handle] = leg.used.get(handle, 0) + COSTS[sides]
        die = game.roll(sides)
        fight.winner, fight.owed = side, min(die, modifiers.most_spread(game, fight, side))
        result = outlook.result_name(fight.owed)
        working = f"size {game.size(handle)} v 0. D{sides} {die}: retreat {fight.owed} or be lost"
        mark = Mark(kind="battle", side=side, path=[at], sources=[game.at(handle)], label=result)
        battle = Battle(sum=working, result=result, strengths=(str(game.size(handle)), "0"))
        game.report(
            "battle.overrun",
            "7.7.4.1",
            side,
            units=[handle],
            origin=game.at(handle),
            count=fight.owed,
            battle=battle,
            mark=mark,
        )
        losses.demand(game, enemy_of(side))


def _overrun(phrase: Phrase) -> Order:
    game, die = phrase.game, 10 if phrase.flag("d10") else 6
    phrase.flag("d6")
    column = phrase.flag(*BY_ROAD)
    if not (by := phrase.clause("with")):
        raise phrase.malformed("Say with which unit")
    hexes = phrase.spot()
    at = next((at for at in hexes if at in game.stacks[enemy_of(phrase.side)]), hexes[0])
    return Overrun(one_unit(by, lambda handle: not illegal(game, handle, at)), at, die, column)


OVERRUN = Verb(
    ("overrun",),
    "overrun PLACE with UNIT d10",
    "Brush aside units of size 0 for 1 MP, or 2 with a D10, and move on",
    _overrun,
    "with",
)
