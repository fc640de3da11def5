"""15.4 and 15.4.1: rivals. It binds only forces that are on one side."""

from collections.abc import Collection, Iterable
from itertools import combinations

from ...game import Game

_ARMY, _GOVERNMENT = "IR", "RG"


def _loyalties(game: Game, handle: str) -> tuple[str, ...]:
    """Loyal units of the Iranian Army have their government's rivals too."""
    nation = game.nation(handle)
    loyal = nation == _ARMY and game.side_of(handle) == game.side_of_nation(_GOVERNMENT)
    return (nation, _GOVERNMENT) if loyal else (nation,)


def _rivals(game: Game, handle: str) -> set[str]:
    return {code for each in _loyalties(game, handle) for code in game.scenario.rivals[each]}


def clash(game: Game, handles: Collection[str]) -> tuple[str, str] | None:
    """Two of the units that are rivals."""
    touchy = [handle for handle in handles if game.scenario.rivals[game.nation(handle)]]
    for one, other in combinations(game.in_order(touchy), 2) if len(touchy) > 1 else ():
        if _rivals(game, one).intersection(_loyalties(game, other)):
            return one, other
    return None


def compatible(game: Game, handles: Iterable[str], present: Collection[str] = ()) -> list[str]:
    """Taken in the order given, less the rivals of those already taken."""
    taken: list[str] = []
    for handle in handles:
        if not clash(game, [*present, *taken, handle]):
            taken.append(handle)
    return taken


def countries(game: Game, handle: str) -> list[str]:
    """The countries of its rivals. A faction has none, and nobody is barred from home."""
    scenario = game.scenario
    if not scenario.rivals[game.nation(handle)]:
        return []
    lands = {
        scenario.homeland(code)
        for code in _rivals(game, handle) - scenario.factions - {_ARMY}
        if not game.neutral(code) and game.side_of_nation(code) == game.side_of(handle)
    }
    return sorted(lands - {scenario.homeland(game.nation(handle))})
