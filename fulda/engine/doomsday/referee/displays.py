"""Live charts of what is off the map: the air display, support levels, tracks and plans."""

from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.text import counted, listed, those
from fulda.engine.core.view import Table, Token

from ..game import Game
from ..rules import victory_points
from ..rules.air import allocation, planes
from ..rules.command import plans
from ..rules.logistics import arrivals, replacements
from ..rules.politics import victory
from ..setup.charts import ASSETS
from ..state import AirBox

_UNITS_A_ROW = 4


def _token(game: Game, plane: str) -> Token:
    state = game.state.aircraft[plane]
    return Token(
        livery=game.scenario.liveries[game.charts.aircraft[plane].nation],
        figures=planes.ratings(game, plane),
        reduced=state.reduced,
        starred=state.ace,
    )


def air(game: Game) -> Table:
    def shown(side: Side, box: AirBox) -> list[str]:
        """An airlift is on the display only in a turn when it can fly."""
        found = planes.in_box(game, side, box)
        return [h for h in found if box != "flown" or not planes.has(game, h, "reforger")]

    boxes = {name: [shown(side, box) for side in SIDES] for box, name in planes.BOXES.items()}
    sams = listed([f"{game.side_name(side)} {planes.sam_value(game, side)}" for side in SIDES])
    return Table(
        title=game.dated("Air display") + (", rain" if game.state.rain else ""),
        columns=["Box", *map(game.side_name, SIDES)],
        rows=[[name, *map(" ".join, sides)] for name, sides in boxes.items() if any(sides)],
        layout="boxes",
        tokens={h: _token(game, h) for sides in boxes.values() for own in sides for h in own},
        note=f"{game.side_name(game.state.advantage)} has the AWACS advantage. SAM values: {sams}. "
        "Ratings are air-to-air, tactical and strategic, before rain; N is nuclear, hatching "
        "reduced (-1) and a star an Ace (+2). The aircraft are reconstructed.",
    )


def _airfields(game: Game) -> Table:
    rows = []
    for box, fields in game.state.airfields.items():
        row = game.charts.airfields[box]
        harm = {
            f"{fields.damaged} damaged": fields.damaged,
            fields.chemical: fields.chemical,
            "fallout": fields.fallout,
        }
        count = ", ".join([str(fields.count), *those(harm)])
        rows.append([row.name, count, str(allocation.launches(game, box)), " ".join(row.users)])
    return Table(
        title="Airfields",
        columns=["Box", "Airfields", "Launches", "Used by"],
        rows=rows,
        note="Their numbers are reconstructed.",
    )


def _support(game: Game) -> Table:
    def level(nation: str, asset: str) -> str:
        now, was = game.state.support[nation][asset], getattr(game.charts.nations[nation], asset, 0)
        return f"{now} ({was})" if now < was else str(now or "")

    flying = {game.charts.aircraft[plane].nation for plane in game.state.aircraft}
    rows = [
        [game.scenario.nation_name(nation), *(level(nation, asset) for asset in (*ASSETS, "air"))]
        for nation in game.state.support
        if nation in {*game.scenario.nations, *flying} and nation not in game.state.departed
    ]
    return Table(
        title=game.dated("Support levels"),
        columns=["Nation", "Guns", "Helos", "Eng.", "Lift", "SSM", "Nuke", "Air"],
        rows=rows,
        tones={cell: "bad" for row in rows for cell in row[1:] if "(" in cell},
        note="Artillery, helicopters, engineers, transport, missiles, nuclear weapons and ground "
        "support pass on a D10 of this or less. A failure lowers all but the first and last; "
        "brackets hold the opening value, which is reconstructed.",
    )


def _tracks(game: Game) -> Table:
    def figures(side: Side) -> dict[str, str]:
        state, stores, sources = game.state, game.stores[side], victory.sources(game, side)
        sams = f"{stores.sams - stores.suppressed} of {stores.sams}"
        return {
            "Victory points": f"{stores.victory} of {victory_points.MOST}",
            "Supply left": f"{stores.supply} of {replacements.MOST}",
            "Infrastructure": f"{stores.infrastructure} of {replacements.MOST}",
            "Replacements": f"{stores.replacements} of {replacements.MOST}",
            "Supply sources held": f"{len(sources - state.captured.keys())} of {len(sources)}",
            "AWACS": f"{stores.awacs} of {game.charts.openings[side].awacs}"
            if state.aircraft
            else "",
            "SAMs not suppressed": sams if stores.sams else "",
            "Refugees": f"{state.refugees} of {victory_points.REFUGEES}" if side == "west" else "",
            "Nuclear weapons released": ", ".join(stores.warheads),
        }

    east, west = map(figures, SIDES)
    return Table(
        title=game.dated("Supply and victory tracks"),
        columns=["Track", *map(game.side_name, SIDES)],
        rows=[[name, east[name], west[name]] for name in east if east[name] or west[name]],
        layout="gauges",
        note=f"Unclaimed: {objectives(game)}.",
    )


def objectives(game: Game) -> str:
    if not (count := len(game.state.objectives)):
        return "no objective"
    return f"{counted(count, 'objective')}, worth about {victory.unclaimed(game):.0f} VP"


def _off_map(game: Game) -> Table:
    groups: dict[tuple[int, str, Side], list[str]] = {}
    for handle, unit in game.units.items():
        turn = arrivals.due(game, handle)
        if turn is not None:
            key = (
                turn,
                f"Turn {turn}"
                + (", Reforger" if game.counters[handle].entry == "reforger" else ""),
            )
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


def live(game: Game, viewer: Side | None) -> dict[str, Table]:
    found = {"air": air(game), "airfields": _airfields(game)} if game.state.aircraft else {}
    found |= {"support": _support(game), "supply": _tracks(game), "reinforcements": _off_map(game)}
    if viewer:
        own = game.state.plans.get(viewer, ())
        rows = [[str(n), plans.told(game, viewer, plan)] for n, plan in enumerate(own, 1)]
        rows += [["Filed", line] for line in game.state.filed.get(viewer, ())]
        found["plans"] = Table(
            title="Your sealed orders", columns=["Plan", "Order"], rows=rows or [["", "None"]]
        )
    return found
