"""What each side, and the public, may see of a game."""

from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.text import counted, listed, those
from fulda.engine.core.view import Face, Marker, View
from fulda.engine.wargame.referee.view import face_of, view_of

from ..game import Game
from ..rules.politics import commanders, france, victory
from ..rules.sequence import STRATEGIC_PHASE
from ..scenario import PACT_LANDS
from ..setup.counters import SLOTS
from . import displays

BADGES = {
    "OOC": "Out of Contact",
    "DIS": "Disrupted",
    "ROUT": "Routed",
    "LM": "Low Morale",
    "LF": "Low Fuel",
    "NF": "No Fuel",
    "LA": "Low Ammo",
    "NA": "No Ammo",
    "RAD": "Radio Out",
    "GL": "Great Leader",
    "PL": "Poor Leader",
    "COL": "in Road Column",
    "NT": "Night Battle",
    "INT": "HQ Interdicted",
}
_SHORT_NAMES = {"Challenger": "Chal", "Chieftain": "Chief", "Centurion": "Cent", "Marder": "Mard"}
_SHORT_NAMES |= {"Fv-432": "Fv432", "AMX-30": "AMX30", "AMX-10": "AMX10"}
_WEAR = ("", "-1", "-2", "½", "×")
_ARTILLERY = {f"ART{wear}": "artillery losses" for wear in _WEAR[1:]}


def view(game: Game, viewer: Side | None) -> View:
    state = game.state
    countries = {game.board.cells[at].country for at in game.scenario.land}
    strategic = state.phase == STRATEGIC_PHASE and state.aircraft
    return view_of(
        game,
        viewer,
        _face,
        factors="size and Primary equipment, or an HQ's range",
        badges=BADGES | _ARTILLERY,
        acted="Spent",
        markers=_markers(game),
        homelands={code: "east" if code in PACT_LANDS else "west" for code in sorted(countries)},
        tracks=victory.tracks(game),
        charts=[displays.air(game)] if strategic else [],
        margin=victory.margin(game),
    )


def _kit(game: Game, handle: str) -> list[tuple[str, str]]:
    unit, names = game.units[handle], {slot: game.counters[handle].carries(slot) for slot in SLOTS}
    return [(name, _WEAR[unit.losses(slot)]) for slot, name in names.items() if name]


def _short(kit: tuple[str, str]) -> tuple[str, str]:
    return _SHORT_NAMES.get(kit[0]) or kit[0].partition("-")[0], kit[1]


def _written(kit: tuple[str, str]) -> str:
    """In brackets, since `BMP-2` is another vehicle."""
    return f"{kit[0]}({kit[1]})" if kit[1] else kit[0]


def _factors(game: Game, handle: str) -> str:
    if (counter := game.counters[handle]).is_hq:
        return f"({counter.range})"
    return " ".join(
        [str(game.size(handle)), *(_written(_short(k)) for k in _kit(game, handle)[:1])]
    )


def _badges(game: Game, handle: str) -> list[str]:
    unit = game.units[handle]
    flags = {
        "OOC": unit.out_of_contact,
        "DIS": unit.morale == "disrupted",
        "ROUT": unit.morale == "routed",
        "LM": unit.low_morale,
        f"{unit.fuel[:1].upper()}F": unit.fuel,
        f"{unit.ammo[:1].upper()}A": unit.ammo,
        "RAD": unit.radio_out,
        f"{unit.leader[:1].upper()}L": unit.leader,
        "COL": unit.mode == "column",
        "NT": game.state.night == handle,
        "INT": unit.interdicted,
        f"ART{_WEAR[unit.artillery]}": unit.artillery,
    }
    return those(flags)


def _details(game: Game, handle: str) -> list[str]:
    unit, works = game.units[handle], game.state.works.get(game.at(handle), "")
    marks = {
        "Cadre": game.counters[handle].kind == "cadre",
        f"in {unit.terrain}": unit.terrain != "clear",
        works: works,
        unit.quality.capitalize(): unit.quality,
    }
    return [*(f"also {_written(kit)}" for kit in _kit(game, handle)[1:]), *those(marks)]


def _face(game: Game, handle: str) -> Face:
    unit = game.units[handle]
    return face_of(
        game,
        handle,
        factors=_factors(game, handle),
        attack=game.size(handle),
        defence=game.size(handle),
        one_figure=True,
        reduced=bool(unit.size_losses),
        acted=unit.spent,
        badges=_badges(game, handle),
        cover=game.charts.terrain[unit.terrain].defence,
        quality={"elite": 1, "poor": -1}.get(unit.quality, 0),
        kit=[_short(kit) for kit in _kit(game, handle)],
        details=_details(game, handle),
    )


def _markers(game: Game) -> list[Marker]:
    state = game.state
    worth = {at: "+".join(str(v or "?") for v in values) for at, values in state.objectives.items()}
    return [
        *(
            Marker(kind="objective", hex=at, label=f"{v} VP" if v != "?" else "")
            for at, v in worth.items()
        ),
        *(
            Marker(kind="works" if kind == "dug-in" else "trenches", hex=at, side=game.control(at))
            for at, kind in state.works.items()
        ),
        *(Marker(kind="chemicals", hex=at, label=kind) for at, kind in state.chemicals.items()),
        *(Marker(kind="blast", hex=at) for at in state.fallout),
        *(Marker(kind="strike", hex=at, side="east", label="overrun") for at in state.sacked),
        *(
            Marker(kind="attack", hex=a.target, side=game.side_of(a.declarer), label=a.kind)
            for a in state.attacks
        ),
    ]


def holdings(game: Game) -> list[str]:
    state, notes = game.state, ["It is raining."] if game.state.rain else []
    for side in SIDES:
        stores = game.stores[side]
        facts = [f"{stores.supply} supply", f"Infrastructure {stores.infrastructure}"]
        facts += [counted(stores.replacements, "Replacement")]
        if stores.warheads:
            facts.append(counted(len(stores.warheads), "nuclear weapon"))
        notes.append(f"{game.side_name(side)}: {listed(facts)}.")
    notes += [f"NATO keeps what is unclaimed at the end: {displays.objectives(game)}."]
    if state.refugees:
        notes.append(f"Refugees: {state.refugees}.")
    leaders = [
        f"{commanders.COMMANDS[key]} {each.posture}" for key, each in state.commanders.items()
    ]
    if leaders:
        notes.append(f"Commanders: {listed(leaders)}.")
    if france.waiting(game):
        notes.append("France is not at war.")
    return notes + [
        f"{game.scenario.nation_name(code)} has left the war." for code in state.departed
    ]
