"""Live charts of what is off the map: the air display, support levels, tracks and plans."""

from typing import get_args

from ..core.sides import SIDES, Side
from ..core.view import Table
from .air import allocation, planes
from .charts import ASSETS
from .command import plans
from .game import Doomsday
from .logistics import arrivals
from .politics import victory
from .state import AirBox, Mission

_UNITS_A_ROW = 6
_BOXES: tuple[AirBox, ...] = ("available", *get_args(Mission), "resting", "flown", "damaged")


def _ratings(game: Doomsday, plane: str) -> str:
    row, state = game.charts.aircraft[plane], game.state.aircraft[plane]
    figures = "-".join(map(str, (row.air, row.tactical, row.strategic)))
    marks = "N" * ("nuclear" in row.traits) + " r" * state.reduced + " A" * state.ace
    return plane if figures == "0-0-0" else f"{plane} {figures}{marks}"


def _air(game: Doomsday) -> Table:
    rows = []
    for box in _BOXES:
        sides = [
            [_ratings(game, plane) for plane in planes.in_box(game, side, box)] for side in SIDES
        ]
        for start in range(0, max(map(len, sides)), 2):
            label = "" if start else "SAMs" if box == "sams" else box.capitalize()
            rows.append([label, *(", ".join(each[start : start + 2]) for each in sides)])
    return Table(
        title=f"Air display, Turn {game.state.turn}{', rain' * game.state.rain}",
        columns=["Box", *map(game.side_name, SIDES)],
        rows=rows,
        note="Air-to-air, tactical and strategic ratings; N nuclear, r reduced, A Ace. "
        f"{game.side_name(game.state.advantage)} has the AWACS advantage. The aircraft "
        "are reconstructed.",
    )


def _airfields(game: Doomsday) -> Table:
    rows = [
        [
            game.charts.airfields[box].name,
            str(fields.count),
            str(fields.damaged or ""),
            " ".join(filter(None, [fields.chemical, "fallout" * bool(fields.fallout)])),
            str(allocation.launches(game, box)),
            " ".join(game.charts.airfields[box].users),
        ]
        for box, fields in game.state.airfields.items()
    ]
    columns = ["Box", "Airfields", "Damaged", "Fouled", "Launches", "Used by"]
    return Table(
        title="Airfields", columns=columns, rows=rows, note="Their numbers are reconstructed."
    )


def _support(game: Doomsday) -> Table:
    rows = [
        [
            game.scenario.nation_name(nation),
            *(str(values[asset] or "") for asset in (*ASSETS, "air")),
        ]
        for nation, values in game.state.support.items()
        if nation in game.scenario.nations and nation not in game.state.departed
    ]
    return Table(
        title="Support levels",
        columns=[
            "Nation",
            "Artillery",
            "Helos",
            "Engineers",
            "Transport",
            "Missiles",
            "Nuclear",
            "Air",
        ],
        rows=rows,
        note="Pass on a D10 of this or less. A failure lowers all but artillery and air. "
        "The opening values are reconstructed.",
    )


def _tracks(game: Doomsday) -> Table:
    def figures(side: Side) -> dict[str, object]:
        stores = game.stores[side]
        lost = [
            h for h, u in game.units.items() if u.box == "replacements" and game.side_of(h) == side
        ]
        held = [at for at in victory.sources(game, side) if at not in game.state.captured]
        return {
            "Victory points, of 21": stores.victory,
            "Supply": stores.supply,
            "Infrastructure, 2 to 15": stores.infrastructure,
            "Replacements, up to 15": stores.replacements,
            "Units in the Replacements box": len(lost),
            "Supply sources held": f"{len(held)} of {len(victory.sources(game, side))}",
            "AWACS": stores.awacs,
            "SAMs not suppressed": f"{stores.sams - stores.suppressed} of {stores.sams}",
            "SAM value": planes.sam_value(game, side),
            "Nuclear weapons released": len(stores.warheads),
            "Refugees": game.state.refugees if side == "west" else "",
        }

    east, west = map(figures, SIDES)
    return Table(
        title=f"Supply and victory tracks, Turn {game.state.turn}",
        columns=["Track", *map(game.side_name, SIDES)],
        rows=[[name, str(east[name]), str(west[name])] for name in east],
        note=f"The {len(game.state.objectives)} objectives left are worth about "
        f"{victory.unclaimed(game):.0f} VP.",
    )


def _off_map(game: Doomsday) -> Table:
    groups: dict[tuple[int, str, Side], list[str]] = {}
    for handle, unit in game.units.items():
        turn = arrivals.due(game, handle)
        if turn is not None:
            key = turn, f"Turn {turn}" + ", Reforger" * (game.counters[handle].entry == "reforger")
        elif unit.box in ("replacements", "airfield", "reforger") and not game.frozen(handle):
            key = 0, f"{unit.box.capitalize()} box"
        else:
            continue
        groups.setdefault((*key, game.side_of(handle)), []).append(handle)
    rows = [
        [
            *(["", ""] if start else [where, game.side_name(side)]),
            " ".join(handles[start : start + _UNITS_A_ROW]),
        ]
        for (_, where, side), handles in sorted(groups.items())
        for start in range(0, len(handles), _UNITS_A_ROW)
    ]
    return Table(
        title="Off the map", columns=["Where", "Side", "Units"], rows=rows or [["", "", "None"]]
    )


def live(game: Doomsday, viewer: Side | None) -> dict[str, Table]:
    found = {"air": _air(game), "airfields": _airfields(game)} if game.state.aircraft else {}
    found |= {"support": _support(game), "supply": _tracks(game), "reinforcements": _off_map(game)}
    if viewer:
        rows = [[str(n), plans.spell(p)] for n, p in enumerate(game.state.plans.get(viewer, ()), 1)]
        rows += [["Filed", line] for line in game.state.filed.get(viewer, ())]
        found["plans"] = Table(
            title="Your sealed orders", columns=["Plan", "Order"], rows=rows or [["", "None"]]
        )
    return found
