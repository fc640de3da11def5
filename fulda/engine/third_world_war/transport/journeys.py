"""The journeys other than a march that are open to a unit, for buttons and computer players."""

from collections.abc import Iterator, Mapping, Sequence

from ...core.board import Hex
from ...core.errors import Illegal
from ...core.orders import Order
from ..ground import off_map
from ..questions import gap
from ..war import War
from . import by_air, by_sea

WAYS = {
    "airlift": "By air transport",
    "drop": "Airborne assault",
    "sail": "By sea",
    "land": "Amphibious assault",
    "evacuate": "Evacuate by sea",
    "exit": "Leave by the off-map net",
}
_DROP_DEPTH = 2


def _candidates(game: War, handle: str, way: str) -> Sequence[Hex]:
    world, at, side = game.scenario, game.units[handle].hex, game.side_of(handle)
    amphibious = any(trait.startswith("amphibious") for trait in game.counters[handle].traits)
    if way in ("airlift", "drop"):
        if by_air.cannot_board(game, handle, way == "drop"):
            return ()
        if game.charts.load(game.counters[handle]) > by_air.points_left(game, side):
            return ()
        near = (
            (h for h in world.owner if gap(game, side, h) <= _DROP_DEPTH) if way == "drop" else ()
        )
        return sorted({*world.airheads, *near})
    if way == "evacuate":
        return sorted(world.ports) if amphibious and at and by_sea.beach(game, at) else ()
    if at not in world.ports:
        return ()
    return (
        sorted(world.ports)
        if way == "sail"
        else [h for h in world.owner if amphibious and by_sea.beach(game, h)]
    )


def _legal(game: War, handle: str, way: str) -> Iterator[tuple[Hex, Order]]:
    orders: Mapping[str, type[by_sea.Seaborne]] = {
        "sail": by_sea.Sail,
        "land": by_sea.Land,
        "evacuate": by_sea.Evacuate,
    }
    for at in _candidates(game, handle, way):
        order = (
            orders[way]([handle], at) if way in orders else by_air.Fly([handle], at, way == "drop")
        )
        try:
            order.check(game)
        except Illegal:
            continue
        yield at, order


def journeys(game: War, handle: str, way: str) -> list[tuple[Hex, Order]]:
    """Each legal order of one kind, with where it ends. Drops are near the enemy or on airheads."""
    if way != "exit":
        return list(_legal(game, handle, way))
    try:
        route = off_map.way_out(game, handle)
        (order := off_map.Exit([handle])).routes(game)
    except Illegal:
        return []
    return [(route.path[-1] if route.path else game.at(handle), order)]


def open_ways(game: War, handle: str) -> list[str]:
    return [
        way
        for way in WAYS
        if (journeys(game, handle, way) if way == "exit" else next(_legal(game, handle, way), None))
    ]
