"""The answer to `odds`."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from fulda.engine.core.errors import Illegal
from fulda.engine.core.orders import Forecast
from fulda.engine.core.sides import Side
from fulda.engine.wargame.attacks import foresight

from ..game import Game, Phrase
from ..rules import sequence
from ..rules.combat import attacks, odds, taking


def attack_odds(game: Game, side: Side, words: Sequence[str]) -> Forecast:
    phrase = Phrase(game, side, list(words), "odds PLACE with UNITS")
    return foresight.odds(phrase, taking.read, _standing)


def _standing(phrase: Phrase) -> Forecast:
    game, side, order = phrase.game, phrase.side, attacks.parse_attack(phrase)
    question = game.question
    if not (
        isinstance(question, attacks.Assault)
        and question.side == side
        and question.accepts(game, order)
    ):
        question = attacks.Assault(side=side)
    declared, note = sequence.as_declared(game, side)
    attack = order.filled(declared if order.sparing else game, question)
    forecast = odds.forecast(declared, attack)
    who = f"{' '.join(attack.units)} against {game.board.describe(attack.target)}"
    return forecast._replace(
        text=f"{who}: {forecast.text}{note}.", remark=order.waste(declared, attack)
    )


def odds_of(game: Game, attack: Fraction, defence: int) -> Forecast:
    if attack % 1:
        raise Illegal("Strengths are whole numbers: a halved total is rounded up")
    bare = odds.Odds(int(attack), defence, [], concentric=False)
    faces = odds.results(game, bare.column)
    chances = {result: count / len(faces) for result, count in Counter(faces).items()}
    outlook = ", ".join(f"{result} {chance:.0%}" for result, chance in chances.items())
    text = f"{bare}, before any shift. {outlook}."
    return Forecast(text, chances=chances, column=odds.table_column(game, bare.column))
