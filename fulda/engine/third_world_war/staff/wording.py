"""Plans and remarks in plain words."""

from collections.abc import Iterable

from fulda.engine.core.board import Hex
from fulda.engine.core.text import listed

from ..game import Game

_NAMED = 3


def spot(game: Game, at: Hex) -> str:
    """`at Kassel`, or `near Kassel`."""
    return f"{'at' if at in game.board.settlement else 'near'} {game.board.nearest(at)}"


def clause(game: Game, verb: str, hexes: Iterable[Hex]) -> str:
    """`take Kassel and Bremen`, or nothing if there are no hexes."""
    places = list(dict.fromkeys(map(game.board.nearest, hexes)))
    return f"{verb} {listed(places, limit=_NAMED)}" if places else ""


def sentence(clauses: Iterable[str], otherwise: str) -> str:
    text = "; ".join(filter(None, clauses)) or otherwise
    return f"{text[0].upper()}{text[1:]}."
