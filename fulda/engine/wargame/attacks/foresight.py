"""`odds` for an attack whose units have yet to move up."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from ...core.errors import Refusal
from ...core.orders import Forecast, Order, Phrase
from ...core.text import listed, words_of
from ..position import Position
from . import taking
from .taking import Take

G = TypeVar("G", bound=Position)


def odds(
    phrase: Phrase[G],
    take: Callable[[Phrase[G]], Order[G]],
    standing: Callable[[Phrase[G]], Forecast],
) -> Forecast:
    """`standing` answers for units where they stand, and `take` reads the words as that order.

    Units move up if the words begin with `take`, name some that are not there, ask for odds, or
    name a hex that nobody is next to.
    """
    game, asked = phrase.game, phrase.flag("take", "capture")

    def anew() -> Phrase[G]:
        return replace(phrase, words=list(phrase.words))

    try:
        order = take(anew())
    except Refusal:
        return standing(phrase)
    if not isinstance(order, Take):
        return standing(phrase)
    tactics, pool = order.tactics, game.alive(order.pool)
    absent = [handle for handle in pool if tactics.strength(game, handle) is None]
    if not (asked or absent or (tactics.goal is not None and not pool)):
        with suppress(Refusal):
            return standing(anew())
    try:
        found = taking.plan(game, tactics, pool, everyone=bool(pool) and not asked)
    except Refusal:
        if asked or (absent and all(game.title.ground.can_move(game, h) for h in absent)):
            raise
        return standing(phrase)
    if not (found.movers or asked or pool):
        return standing(phrase)
    words = words_of(tactics.line(found.units, found.level))[1:]
    forecast = standing(replace(phrase, game=found.game, words=list(words)))
    ends = found.game.by_hex(found.movers)
    moves = listed([f"{' '.join(stack)} to {at}" for at, stack in ends.items()])
    text = f"After moving {moves}: {forecast.text}" if moves else forecast.text
    if not asked and (left := [handle for handle in pool if handle not in found.units]):
        text += f" {listed(left)} cannot join, or would add nothing."
    return forecast._replace(text=text)
