"""The answer to `odds`."""

from collections.abc import Sequence

from fulda.engine.core.orders import Forecast
from fulda.engine.core.sides import Side

from ..game import Game, Phrase
from ..rules import sequence
from ..rules.combat import attacks, odds


def attack_odds(game: Game, side: Side, words: Sequence[str]) -> Forecast:
    order = attacks.parse_attack(Phrase(game, side, list(words), "odds PLACE with UNITS"))
    question = game.question
    if not (
        isinstance(question, attacks.Assault)
        and question.side == side
        and question.accepts(game, order)
    ):
        question = attacks.Assault(side=side)
    attack = order.filled(game, question)
    declared, note = sequence.as_declared(game, side)
    forecast = odds.forecast(declared, attack)
    who = f"{' '.join(attack.units)} against {game.board.describe(attack.target)}"
    return forecast._replace(text=f"{who}: {forecast.text}{note}.")
