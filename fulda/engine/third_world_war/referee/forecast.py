"""The answer to `odds`."""

from collections.abc import Sequence
from fractions import Fraction

from fulda.engine.core.orders import Forecast
from fulda.engine.core.sides import Side
from fulda.engine.wargame.attacks import foresight

from ..game import Game, Phrase
from ..rules.combat import attackers, declaring, odds, taking
from ..setup.charts import LOWEST


def attack_odds(game: Game, side: Side, words: Sequence[str]) -> Forecast:
    phrase = Phrase(game, side, list(words), "odds PLACE with UNITS")
    return foresight.odds(phrase, taking.read, _standing)


def _standing(phrase: Phrase) -> Forecast:
    game, order = taking.as_fought(phrase.game, phrase.side), declaring.parse_attack(phrase)
    declared = attackers.declared(game, order.attack.target)
    if not declared:
        order.expand(game)
    attack = declared if declared and not order.attack.units else order.joined(game)
    forecast = declaring.forecast(game, attack)
    who = f"{' '.join(attack.units)} against {game.board.describe(attack.target)}"
    return forecast._replace(text=f"{who}: {forecast.text}.", remark=order.remark)


def odds_of(game: Game, attack: Fraction, defence: int) -> Forecast:
    bare = odds.Odds(attack, defence, [])
    chances = odds.chances(game, bare)
    outlook = ", ".join(f"{result} {chance:.0%}" for result, chance in chances.items())
    text = f"{bare}, before any shift. {outlook}."
    return Forecast(text, chances=chances, row=bare.column - LOWEST)
