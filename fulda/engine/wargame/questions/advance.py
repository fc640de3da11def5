"""Choosing who goes forward, into an attack or after one."""

from collections.abc import Callable, Iterable, Sequence

from ..position import Position


def as_many_as_fit(handles: Iterable[str], fit: Callable[[list[str]], bool]) -> list[str]:
    """Taken in the order given. One that does not fit is passed over."""
    taken: list[str] = []
    for handle in handles:
        if fit([*taken, handle]):
            taken.append(handle)
    return taken


def groupings(game: Position, handles: Sequence[str]) -> list[tuple[str, ...]]:
    """All together, then each stack, then each unit, with no group twice."""
    groups = [handles, *game.by_hex(handles).values(), *([handle] for handle in handles)]
    return list(dict.fromkeys(map(tuple, groups)))
