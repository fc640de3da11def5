"""Plans and remarks in plain words."""

from collections.abc import Iterable

from fulda.engine.core.board import Hex
from fulda.engine.core.text import listed

from ..game import Game

_NAMED = 3


def names(game: Game, hexes: Iterable[Hex]) -> list[str]:
    """The settlement in or nearest each hex, without repeats."""
    return list(dict.fromkeys(map(game.board.nearest, hexes)))


def spot(game: Game, at: Hex) -> str:
    """`at Fulda`, or `near Fulda`."""
    return f"{'at' if at in game.board.settlement else 'near'} {names(game, [at])[0]}"


def clause(game: Game, verb: str, hexes: Iterable[Hex]) -> str:
    """`take Fulda and Hanau`, or nothing if there are no hexes."""
    places = names(game, hexes)
    return f"{verb} {listed(places, limit=_NAMED)}" if places else ""


def sentence(clauses: Iterable[str], otherwise: str) -> str:
    text = "; ".join(filter(None, clauses)) or otherwise
    return f"{text[0].upper()}{text[1:]}."
