"""The `odds` command: an attack as if its units were active now."""

from ...core.errors import Illegal
from ...core.orders import Phrase
from ...core.title import Forecast
from ..game import Doomsday
from ..movement import legs
from ..movement.moves import Move
from ..state import Activation, Leg
from . import assault, chits, outlook
from .declaring import Declare


def odds(game: Doomsday, phrase: Phrase) -> Forecast:
    """`game` is a sandbox, which this changes."""
    side, order = phrase.side, assault.read_attack(phrase)
    where = game.board.describe(order.target)
    attack = chits.declared(game, order.target)
    if not attack or not game.units[attack.declarer].hex:
        leg = game.leg
        if not (
            leg and (leg.kind, leg.side) == ("initial", side) and set(order.units) <= set(leg.units)
        ):
            beside = [
                h
                for at in game.board.neighbours[order.target]
                for h in game.stacks[side].get(at, ())
            ]
            order.units = order.named or sorted(beside, key=lambda h: -game.size(h)) or order.units
            if not order.units:
                raise Illegal(f"You have no unit next to {where}", hint="Name some after `with`.")
            game.state.activation = Activation(units=order.units)
            game.state.legs.append(
                Leg(
                    kind="initial",
                    side=side,
                    units=order.units,
                    allowance=legs.ALLOWANCES["initial"],
                )
            )
            for handle in order.units:
                game.units[handle].mode = ""
        game.state.attacks = []
        for each in order.expand(game):
            if isinstance(each, Move):
                game.put(each.units[0], each.goal[0])
            elif isinstance(each, Declare):
                attack = each.attack
    assert attack
    forecast = outlook.forecast(game, attack)
    return forecast._replace(text=f"{attack.declarer} against {where}, {forecast.text}.")
