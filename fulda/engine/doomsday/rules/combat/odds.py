"""The `odds` command: the attack that the same words would order."""

from dataclasses import replace

from fulda.engine.core.errors import refuse
from fulda.engine.core.text import fold, listed
from fulda.engine.core.title import Forecast

from ...game import Game, Phrase
from ...state import Attack
from ..command import supposing
from ..movement import legs
from ..movement.moves import Move
from . import assault, chits, outlook
from .declaring import Declare


def _planned(game: Game, phrase: Phrase) -> Attack:
    def read() -> assault.Assault:
        return assault.read_attack(replace(phrase, words=list(phrase.words)))

    side, order, leg = phrase.side, read(), game.leg
    if (attack := chits.declared(game, order.target)) and game.units[attack.declarer].hex:
        return attack
    active = leg and (leg.kind, leg.side) == ("initial", side)
    if not (active and any(not legs.halted(game, h) for h in order.named[:1] or order.units)):
        refuse(*map(game.absent, order.named))
        supposing.activate(game, side, sorted({*supposing.ready(game, side), *order.named}))
        open_ended = not {"with", "from"} & set(map(fold, phrase.words))
        supposing.activate(game, side, supposing.attackers(game, read(), open_ended))
        order = read()
    game.state.attacks = []
    orders = order.expand(game)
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
