"""Section 4: stacking."""

from collections.abc import Collection, Iterable, Sequence

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.wargame.questions import advance

from ..game import Game
from .nations import rivalry

MIXED_PENALTY = 3


def _mixed(game: Game, handles: Collection[str]) -> bool:
    """More than one Pact army or NATO country (4.3)."""
    return len(handles) > 1 and len({_higher_unit(game, handle) for handle in handles} - {""}) > 1


def _higher_unit(game: Game, handle: str) -> str:
    """A neutral that joins the Pact is one army."""
    counter = game.counters[handle]
    by_army = game.side_of(handle) == "east" and counter.nation not in game.scenario.neutrals
    return counter.army if by_army else counter.nation


def limit(game: Game, handles: Collection[str], at: Hex) -> int:
    most = game.scenario.terrain(at).stacking
    return max(most - MIXED_PENALTY, 0) if _mixed(game, handles) else most


def fits(game: Game, handles: Collection[str], at: Hex) -> bool:
    """Whether these units alone are within the hex's limit."""
    return game.size(handles) <= limit(game, handles, at) and not rivalry.clash(game, handles)


def _together(game: Game, handles: Sequence[str], at: Hex, leaving: Collection[str]) -> set[str]:
    present = game.stacks[game.side_of(handles[0])].get(at, ())
    return {*handles, *(handle for handle in present if handle not in leaving)}


def has_room(game: Game, handles: Sequence[str], at: Hex) -> bool:
    return fits(game, _together(game, handles, at, ()), at)


def no_room(
    game: Game, handles: Sequence[str], at: Hex, leaving: Collection[str] = ()
) -> Illegal | None:
    stack = _together(game, handles, at, leaving)
    if fits(game, stack, at):
        return None
    if at in game.scenario.sea:
        return Illegal(f"No unit may stop in the sea at {at}", "5.4.3")
    if rivals := rivalry.clash(game, stack):
        return Illegal(f"{rivals[0]} and {rivals[1]} are rivals, and never stack", "15.4.1.1")
    size, most = game.size(stack), limit(game, stack, at)
    reason = f"{game.board.describe(at)} would hold {size} stacking points, and its limit is {most}"
    if size <= game.scenario.terrain(at).stacking:
        return Illegal(f"{reason} with armies or countries mixed", "4.3")
    return Illegal(reason, "4.2")


def as_many_as_fit(
    game: Game, handles: Iterable[str], at: Hex, present: Sequence[str] = ()
) -> list[str]:
    return advance.as_many_as_fit(handles, lambda taken: fits(game, [*present, *taken], at))
