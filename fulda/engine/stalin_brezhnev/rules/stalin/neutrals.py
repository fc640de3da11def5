"""Where units may go: Pincher's neutrals (3.2, 6.4), and each book's geographic limits."""

from collections.abc import Iterable, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal

from .game import StalinGame

INVASION = "this invades a neutral country (3.2)"


def country_name(game: StalinGame, code: str) -> str:
    return game.board.info.countries.get(code, code)


def violate(game: StalinGame, hexes: Iterable[Hex], rule: str = "3.2") -> None:
    """The Soviets have acted in these hexes, which brings any neutral there into the war.

    Pincher 3.2, 6.4.
    """
    for code in sorted({game.country(at) for at in hexes if at in game.neutral_hexes}):
        game.state.invaded.append(code)
        game.report("neutral", rule, "west", nation=code)


def out_of_bounds(game: StalinGame, handle: str, at: Hex) -> Illegal | None:
    """Why the unit may neither enter nor attack the hex, if it may not.

    Pincher 11.21; Sandown 11.20.
    """
    nation, book = game.nation(handle), game.book(at)
    if nation in game.neutrals:
        if game.country(at) == nation:
            return None
        reason = f"{handle} stays at home while {country_name(game, nation)} is neutral"
        return Illegal(reason, book.limits_rule)
    if at in game.neutral_hexes and game.side_of(handle) == "west":
        return Illegal(f"{country_name(game, game.country(at))} is neutral", "3.2")
    if nation in book.areas and at not in book.areas[nation]:
        names = " or ".join(country_name(game, code) for code in book.limits[nation])
        return Illegal(f"{handle} keeps within a hex of {names}", book.limits_rule)
    return None


def fences(game: StalinGame, handles: Sequence[str]) -> set[Hex]:
    """Hexes that shut a stack into its area, neutral countries aside."""
    book, found = game.book(game.at(handles[0])), set[Hex]()
    for nation in game.nations(handles):
        if nation in game.neutrals:
            home = book.countries(nation)
            found |= book.around(home) - home
        else:
            found |= book.fences.get(nation, frozenset())
    return found
