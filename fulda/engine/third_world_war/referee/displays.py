"""Live charts of what is off the map: air units, weather, losses, neutrals and arrivals."""

from collections import Counter

from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.view import Table

from ..game import Game
from ..rules import advantage
from ..rules.air import plans
from ..rules.air.upkeep import WEATHER, in_play
from ..rules.diplomacy import deck
from ..rules.nations import morale, neutrals, schedule
from ..rules.transport import by_air
from ..setup.counters import AirCounter
from ..state import Box
from . import diplomacy, nuclear

_BOXES: tuple[Box, ...] = ("available", "superiority", "flying", "flown", "grounded", "shot-down")
_UNITS_A_ROW, _PLANES_A_ROW = 4, 3
_ESTIMATES = "The forces and their ratings are reconstructed."


def _ratings(plane: AirCounter) -> str:
    roles = ("superiority", "ground_attack", "strike")
    return "-".join(
        f"{getattr(plane, role)}{'*' if role in plane.all_weather else ''}" for role in roles
    )


def _box_name(box: str) -> str:
    return box.replace("-", " ").capitalize()


def _theatre_of(game: Game, handle: str) -> str:
    return game.units[handle].patrol or game.units[handle].base


def _overview(game: Game) -> Table:
    rows = []
    for theatre in game.scenario.theatres:
        for side in SIDES:
            cells = []
            for box in _BOXES:
                here = [h for h in game.in_box(side, box) if _theatre_of(game, h) == theatre]
                cells.append(str(len(here) or ""))
            craters = game.state.craters.get(side, {}).get(theatre, 0)
            star = " *" if game.state.superiority.get(theatre) == side else ""
            rows.append(
                [
                    f"{game.scenario.theatre_name(theatre)}, {game.side_name(side)}{star}",
                    *cells,
                    str(craters or ""),
                ]
            )
    lift = ", ".join(f"{game.side_name(side)} {by_air.points(game, side)}" for side in SIDES)
    return Table(
        title="Air theatres",
        columns=["Theatre", *map(_box_name, _BOXES), "Craters"],
        rows=rows,
        note=f"* has air superiority. Air transport points an impulse: {lift}. "
        "The charts pact and nato list the units.",
    )


def _air_force(game: Game, side: Side) -> Table:
    groups: dict[tuple[str, ...], list[str]] = {}
    for theatre in game.scenario.theatres:
        for handle, plane in game.aircraft.items():
            box = game.units[handle].box
            if box and game.side_of(handle) == side and _theatre_of(game, handle) == theatre:
                state = "Neutral" if game.inactive(handle) else _box_name(box)
                factors = f"{_ratings(plane)} {plane.maintenance} {plane.range[0].upper()}"
                groups.setdefault(
                    (game.scenario.theatre_name(theatre), plane.aircraft, factors, state), []
                ).append(handle)
    return Table(
        title=f"{game.side_name(side)} air units",
        columns=["Theatre", "Type", "Ratings", "Box", "Units"],
        rows=[
            [*key, " ".join(handles[start : start + _PLANES_A_ROW])]
            for key, handles in groups.items()
            for start in range(0, len(handles), _PLANES_A_ROW)
        ],
        note="Air superiority, ground attack and strike (* all-weather); maintenance; range. "
        + _ESTIMATES,
        tones={
            "Available": "good",
            "Superiority": "good",
            "Flown": "fair",
            "Grounded": "fair",
            "Shot down": "bad",
        },
    )


def _weather(game: Game) -> Table:
    effects = {
        "clear": "None",
        "overcast": "Ratings that are not all-weather are halved",
        "storms": "Only all-weather ratings fly; assaults turn back on 1-3",
        "severe": "No flying or assaults; airmobile units move 3, with standard zones",
    }
    return Table(
        title=game.dated("Weather"),
        columns=["Theatre", "Weather", "Effect"],
        rows=[
            [game.scenario.theatre_name(t), WEATHER[game.weather(t)], effects[game.weather(t)]]
            for t in game.scenario.theatres
        ],
        tones={"clear": "good", "overcast": "fair", "storms": "bad", "severe storms": "bad"},
    )


def _losses(game: Game) -> Table:
    def condition(nation: str) -> str:
        if nation in game.state.surrendered:
            return "surrendered"
        return "neutral" if game.neutral(nation) else game.state.morale.get(nation, "steady")

    scenario = game.scenario
    return Table(
        title="Critical losses",
        columns=["Nation", "Lost", "Shaken at", "Demoralized at", "Now"],
        rows=[
            [
                scenario.nation_name(code),
                str(morale.losses(game, code)),
                *map(str, morale.critical_levels(game, code)),
                condition(code),
            ]
            for code in scenario.critical_losses
        ],
        note="In stacking points; an eliminated air unit is 1. The levels are reconstructed.",
        tones={"steady": "good", "shaken": "fair", "demoralized": "bad", "surrendered": "bad"},
    )


def _neutrals(game: Game, viewer: Side | None) -> Table:
    state, rows = game.state, []
    for code in dict.fromkeys([*game.scenario.chits, *game.scenario.neutrals]):
        side = game.side_name(game.side_of_nation(code))
        standing = "neutral" if game.neutral(code) else side
        if code in state.joined:
            how = "invaded" if code in state.invaded else f"joined {side}"
            standing = f"{how}, Turn {state.joined[code]}"
        chit = "face down" if code in game.scenario.chits else ""
        if chit and neutrals.knows(game, viewer, code):
            chit = neutrals.chit(game, code).name
        rows.append([game.scenario.nation_name(code), standing, chit])
    return Table(title="Neutrals", columns=["Country", "Now", "Reaction chit"], rows=rows)


def _arrivals(game: Game) -> Table:
    due: dict[tuple[int, Side], list[str]] = {}
    planes: Counter[tuple[int, Side]] = Counter()
    for handle, unit in game.units.items():
        turn, plane = schedule.turn_due(game, handle), game.aircraft.get(handle)
        if (
            turn is None
            or turn > game.last_turn
            or unit.hex
            or unit.box
            or unit.eliminated
            or unit.voyage
        ):
            continue
        when = max(turn, game.state.turn), game.side_of(handle)
        if not plane:
            due.setdefault(when, []).append(handle)
        elif in_play(game, plane):
            planes[when] += 1
    rows = []
    for turn, side in sorted({*due, *planes}):
        handles = due.get((turn, side), [])
        lead = [str(turn), game.side_name(side), str(planes[turn, side] or "")]
        for start in range(0, len(handles) or 1, _UNITS_A_ROW):
            units = " ".join(handles[start : start + _UNITS_A_ROW])
            rows.append([*(["", "", ""] if start else lead), units])
    return Table(
        title="Reinforcements to come",
        columns=["Turn", "Side", "Air units", "Ground units"],
        rows=rows,
        note=f"Territorials must first roll the turn's number or less. {_ESTIMATES}",
    )


def _sealed(game: Game, side: Side) -> Table:
    state = game.state
    rows = [[str(n), plans.spell(r)] for n, r in enumerate(state.plans.get(side, ()), 1)]
    answers = state.nuclear.sealed.get(side, {})
    rows += [["", f"{verb} {'yes' if answer else 'no'}"] for verb, answer in answers.items()]
    if watch := state.watches.get(side):
        rows.append(["", str(advantage.LieInWait(side, watch))])
    if choice := state.diplomacy.sealed.get(side):
        card = deck.card_of(game, side, choice)
        rows.append(["", f"{'play' if choice.played else 'discard'} {card}"])
    return Table(
        title="Your sealed orders",
        columns=["Line", "Order"],
        rows=rows or [["", "Nothing is sealed"]],
    )


def live(game: Game, viewer: Side | None) -> dict[str, Table]:
    return {
        **diplomacy.live(game, viewer),
        **nuclear.live(game, viewer),
        "air": _overview(game),
        "pact": _air_force(game, "east"),
        "nato": _air_force(game, "west"),
        "weather": _weather(game),
        "losses": _losses(game),
        "neutrals": _neutrals(game, viewer),
        "reinforcements": _arrivals(game),
        **({"plan": _sealed(game, viewer)} if viewer else {}),
    }
