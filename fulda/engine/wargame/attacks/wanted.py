"""Reading the odds that an order asks for."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ...core.orders import Phrase

_RATIO = re.compile(r"([1-9]\d?(?:\.5)?):([1-9]\d?)")


class Wanted(NamedTuple):
    attack: Fraction
    defence: int
    sparing: bool
    """`at 3:1` asks for no more force than that needs. `if 3:1` and its like only set a floor."""
    typed: str


def stated(words: Sequence[str]) -> bool:
    return "percent" in words or any(map(_RATIO.fullmatch, words))


def read(phrase: Phrase[Any]) -> Wanted | None:
    """Take out `at 3:1`, `at 3:1 or better`, `at least 3:1` or `only if 3:1`."""
    ratio = next(filter(None, map(_RATIO.fullmatch, phrase.words)), None)
    if "percent" in phrase.words:
        raise phrase.malformed("This game has odds, such as `at 3:1`, and no percentages")
    if not ratio:
        return None
    phrase.words.remove(ratio[0])
    return Wanted(Fraction(ratio[1]), int(ratio[2]), sparing(phrase), ratio[0])


def sparing(phrase: Phrase[Any]) -> bool:
    """Take out the words that stood round the odds, and say what they meant."""
    floors = [phrase.flag(words) for words in ("or better", "only", "if", "at least")]
    phrase.skip("at", "odds")
    return not any(floors)
