"""The `odds` command: the attack that the same words would order."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.text import fold, listed
from fulda.engine.core.title import Forecast

from ...game import Game, Phrase
from ...state import Attack
from ..command import implied, supposing
from ..movement import legs
from ..movement.moves import Move
from . import assault, chits, modifiers, outlook
from .declaring import Declare


def _planned(game: Game, phrase: Phrase) -> Attack:
    take = phrase.flag("take")

    def read() -> assault.Assault:
        return assault.read_attack(replace(phrase, words=list(phrase.words)), take)

    side, order, leg = phrase.side, read(), game.leg
    if (attack := chits.declared(game, order.target)) and game.units[attack.declarer].hex:
        return attack
    active = leg and (leg.kind, leg.side) == ("initial", side)
    if not (active and any(not legs.halted(game, h) for h in order.named[:1] or order.units)):
        refuse(*map(game.absent, order.named))
        allowed = partial(implied.led, game.sandbox(side)) if game.state.phasing == side else None
        supposing.activate(game, side, sorted({*supposing.ready(game, side), *order.named}))
        open_ended = not {"with", "from"} & set(map(fold, phrase.words))
        supposing.activate(game, side, supposing.attackers(game, read(), open_ended, allowed))
        order = read()
    game.state.attacks = []
    orders = order.orders(game)
    for each in orders:
        if isinstance(each, Move):
            game.put(each.units[0], each.goal[0])
    return next(each.attack for each in orders if isinstance(each, Declare))


def odds(game: Game, phrase: Phrase) -> Forecast:
    """`game` is a sandbox, which this changes."""
    attack = _planned(game, phrase)
    forecast = outlook.forecast(game, attack)
    units, where = [attack.declarer, *attack.wishes.joining], game.board.describe(attack.target)
    return forecast._replace(text=f"{listed(units)} against {where}, {forecast.text}.")


def of_sizes(game: Game, attack: Fraction, defence: int) -> Forecast:
    """7.7.4.1, and the chance on the dice with no other modifier."""
    if attack % 1:
        raise Illegal("Sizes are whole numbers", "7.7.4.1")
    row, edge = (
        game.charts.ratio(int(attack), defence),
        modifiers.size_edge(game, int(attack), defence),
    )

    def wins(die: int) -> float:
        return sum(chance for lead, chance in outlook.throws(die, 6).items() if lead + edge > 0)

    ratio = f" = {row.attacker}:{row.defender}" if row else ""
    text = (
        f"Size {attack} v {defence}{ratio}, worth {edge:+}. On that alone, against a D6, it wins "
        f"{wins(6):.0%} with a D6 and {wins(10):.0%} with a D10. `odds PLACE` counts the rest."
    )
    return Forecast(text, row=game.charts.ratios.index(row) if row else None)
