"""Plans and remarks in plain words."""

from collections.abc import Iterable

from ..core.board import Hex
from ..core.game import Game
from ..core.text import listed

_NAMED = 3


def names(game: Game, hexes: Iterable[Hex]) -> list[str]:
    """The settlement in or nearest each hex, without repeats."""
    return list(dict.fromkeys(map(game.board.nearest, hexes)))


def spot(game: Game, at: Hex) -> str:
    """`at Fulda`, or `near Fulda`."""
    return f"{'at' if at in game.board.settlement else 'near'} {game.board.nearest(at)}"


def naming(verb: str, things: Iterable[str]) -> str:
    """`refresh 8GA and 3SA`; a long list is cut short."""
    return f"{verb} {listed(list(things), limit=_NAMED)}".strip()


def clause(game: Game, verb: str, hexes: Iterable[Hex]) -> str:
    """`take Fulda and Hanau`, or nothing if there are no hexes."""
    places = names(game, hexes)
    return naming(verb, places) if places else ""


def remarked(order: object, why: str) -> str:
    """A line of a sheet, with its reason as a comment if it has one."""
    return f"{order}  # {why}" if why else str(order)


def sentence(clauses: Iterable[str], otherwise: str) -> str:
    text = "; ".join(filter(None, clauses)) or otherwise
    return f"{text[0].upper()}{text[1:]}."
