"""Section 4: stacking."""

from collections.abc import Collection, Iterable, Sequence

from ...core.board import Hex
from ...core.errors import Illegal
from ..war import War

MIXED_PENALTY = 3


def _mixed(game: War, handles: Collection[str]) -> bool:
    """More than one Pact army or NATO country (4.3)."""
    counters = [game.counters[handle] for handle in handles]
    return len({c.army if c.side == "east" else c.nation for c in counters} - {""}) > 1


def limit(game: War, handles: Collection[str], at: Hex) -> int:
    return max(game.scenario.terrain(at).stacking - MIXED_PENALTY * _mixed(game, handles), 0)


def fits(game: War, handles: Collection[str], at: Hex) -> bool:
    """Whether these units alone are within the hex's limit."""
    return game.size(handles) <= limit(game, handles, at)


def _together(game: War, handles: Sequence[str], at: Hex, leaving: Collection[str]) -> set[str]:
    present = game.stacks[game.side_of(handles[0])].get(at, ())
    return {*handles, *(handle for handle in present if handle not in leaving)}


def has_room(game: War, handles: Sequence[str], at: Hex) -> bool:
    return fits(game, _together(game, handles, at, ()), at)


def no_room(
    game: War, handles: Sequence[str], at: Hex, leaving: Collection[str] = ()
) -> Illegal | None:
    stack = _together(game, handles, at, leaving)
    if fits(game, stack, at):
        return None
    if at in game.scenario.sea:
        return Illegal(f"No unit may stop in the sea at {at}", "5.4.3")
    size, most = game.size(stack), limit(game, stack, at)
    reason = f"{game.board.describe(at)} would hold {size} stacking points, and its limit is {most}"
    if size <= game.scenario.terrain(at).stacking:
        return Illegal(f"{reason} with armies or countries mixed", "4.3")
    return Illegal(reason, "4.2")


def as_many_as_fit(
    game: War, handles: Iterable[str], at: Hex, present: Sequence[str] = ()
) -> list[str]:
    """Taken in the order given."""
    taken: list[str] = []
    for handle in handles:
        if fits(game, [*present, *taken, handle], at):
            taken.append(handle)
    return taken
