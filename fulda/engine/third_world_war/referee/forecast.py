"""The answer to `odds`."""

from collections.abc import Sequence

from fulda.engine.core.orders import Forecast
from fulda.engine.core.sides import Side

from ..game import Game, Phrase
from ..rules.combat import attackers, declaring


def attack_odds(game: Game, side: Side, words: Sequence[str]) -> Forecast:
    order = declaring.parse_attack(Phrase(game, side, list(words), "odds PLACE with UNITS"))
    declared = attackers.declared(game, order.attack.target)
    attack = declared if declared and not order.attack.units else order.joined(game)
    forecast = declaring.forecast(game, attack)
    who = f"{' '.join(attack.units)} against {game.board.describe(attack.target)}"
    return forecast._replace(text=f"{who}: {forecast.text}.")
