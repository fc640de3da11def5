"""The part of a view that follows from the position."""

from collections.abc import Callable
from typing import Any, TypeVar

from ...core import viewing
from ...core.sides import Side
from ...core.view import Face, View
from ..position import Position

G = TypeVar("G", bound=Position)


def face_of(game: Position, handle: str, **own: Any) -> Face:
    """`own` holds `factors`, `attack` and `defence`, and whatever else the counter shows."""
    counter = game.scenario.counters[handle]
    return Face(
        handle=handle,
        name=counter.name,
        side=game.side_of(handle),
        livery=counter.nation,
        symbol=counter.symbol,
        size=counter.size,
        hex=game.at(handle),
        formation=counter.formation,
        **own,
    )


def view_of(game: G, viewer: Side | None, face: Callable[[G, str], Face], **own: Any) -> View:
    """Every unit on the map is shown to all. `own` holds other fields, such as `tracks`."""
    faces = [face(game, handle) for handle in game.alive(game.scenario.counters)]
    return viewing.view_of(game, viewer, faces, captured=dict(game.state.captured), **own)
