"""The journeys other than a march that are open to a unit, for buttons and computer players."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.steps import Offer, Offers
from fulda.engine.core.text import listed

from ...game import Game, Order
from ..air import duties, picks
from ..movement import interdiction, off_map
from ..nations import schedule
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


def _candidates(game: Game, handle: str, way: str) -> Sequence[Hex]:
    scenario, at, side = game.scenario, game.units[handle].hex, game.side_of(handle)
    amphibious = by_sea.amphibious(game, handle)
    if way in ("airlift", "drop"):
        if by_air.cannot_board(game, handle, way == "drop"):
            return ()
        if game.charts.load(game.counters[handle]) > by_air.points_left(game, side):
            return ()
        near = (
            (h for h in scenario.owner if game.gap(side, h) <= _DROP_DEPTH) if way == "drop" else ()
        )
        return sorted({*scenario.airheads, *near})
    if way == "evacuate":
        return sorted(scenario.ports) if amphibious and at and by_sea.beach(game, at) else ()
    shipped = game.units[handle].entry == schedule.AFLOAT or schedule.may_be_carried(game, handle)
    if at not in scenario.ports and not shipped:
        return ()
    return (
        sorted(scenario.ports)
        if way == "sail"
        else [h for h in scenario.owner if amphibious and by_sea.beach(game, h)]
    )


def _legal(game: Game, handles: Sequence[str], way: str) -> Iterator[tuple[Hex, Order]]:
    units = list(handles)
    if way == "exit":
        with suppress(Illegal):
            routes = (leaving := off_map.Exit(units)).routes(game)
            yield routes[units[0]].path[-1] if units[0] in routes else game.at(units[0]), leaving
        return
    orders: Mapping[str, type[by_sea.Seaborne]] = {
        "sail": by_sea.Sail,
        "land": by_sea.Land,
        "evacuate": by_sea.Evacuate,
    }
    for at in _candidates(game, units[0], way):
        order = orders[way](units, at) if way in orders else by_air.Fly(units, at, way == "drop")
        try:
            order.check(game)
        except Illegal:
            continue
        yield at, order


def journeys(game: Game, handle: str, way: str) -> list[tuple[Hex, Order]]:
    """Each legal order of one kind, with where it ends. Drops are near the enemy or on airheads."""
    return list(_legal(game, [handle], way))


def open_ways(game: Game, handles: Sequence[str]) -> list[str]:
    return [way for way in WAYS if next(_legal(game, handles, way), None)]


def _escorts(game: Game, order: Order) -> list[list[str]]:
    """The flights that could go with a journey (12.4.1)."""
    if not isinstance(order, by_air.Fly):
        return []
    mission = order.check(game)
    fighters = picks.ready_fighters(game, mission.side, mission)
    paired = len(fighters) > 1 and duties.fighter_limit(game, mission.side, mission.theatre) > 1
    return ([fighters[:2]] if paired else []) + [[handle] for handle in fighters]


def offers(game: Game, handles: Sequence[str], way: str, goal: Hex = "") -> Offers:
    """Where the units could go together, and then who could escort them."""
    found, side = dict(_legal(game, handles, way)), game.side_of(handles[0])
    if order := found.get(goal):
        flights = [
            Offer(game.scenario.label(flight), f"{order} escort {' '.join(flight)}")
            for flight in _escorts(game, order)
        ]
        text = f"Who escorts {listed(list(handles))}?"
        return Offers(text, [Offer("No escort", str(order)), *flights], goal)
    label = {at: game.board.locate(at) + interdiction.warning(game, at) for at in found}
    places = [
        Offer(label[at], pick=at) if _escorts(game, found[at]) else Offer(label[at], str(found[at]))
        for at in sorted(found, key=lambda at: game.gap(side, at))
    ]
    return Offers(
        f"{WAYS[way]}: {listed(list(handles))} to where?", places, game.units[handles[0]].hex
    )
