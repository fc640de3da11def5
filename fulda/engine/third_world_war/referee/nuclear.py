"""The nuclear level and the weapons left, as a chart."""

from typing import get_args

from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.text import listed
from fulda.engine.core.view import Marker, Table

from ..game import Game
from ..rules.nuclear import arsenal, warheads
from ..state import Weapon

_WEAPONS: tuple[Weapon, ...] = get_args(Weapon)
_NAMES = ("shells", "bombs", "missiles")
_SAY = "Each side's restraint adds 1 to the die, and its escalation takes 1; 7 lowers the level."
_NO_SAY = "The die is rolled as each war turn ends."
_KEY = "Weapons are for each side and turn. Reconstructed: the rulebook has no such table."


def _stock(game: Game, side: Side, viewer: Side | None) -> str:
    left = {weapon: arsenal.left(game, side, weapon) for weapon in _WEAPONS}
    if side == viewer:
        left["air"] = warheads.bombs_left(game, side)
    counts = ", ".join(f"{n} {name}" for n, name in zip(left.values(), _NAMES, strict=True))
    halved = ", halved by restraint" if side in game.state.nuclear.halved else ""
    return f"{game.side_name(side)} has {counts} left{halved}."


def live(game: Game, viewer: Side | None) -> dict[str, Table]:
    if not arsenal.in_play(game):
        return {}
    state, charts = game.state.nuclear, game.scenario.nuclear
    notes = [_stock(game, side, viewer) for side in SIDES if state.level]
    notes += [f"{game.side_name(side)} is showing restraint." for side in state.restraining]
    if viewer and (cities := state.cities.get(viewer)):
        notes.append(f"You have named {listed([game.board.describe(at) for at in cities])}.")
    rows = [
        [
            str(row.level),
            row.name,
            {0: "-", 1: "1"}.get(row.rises_on, f"1-{row.rises_on}"),
            *(str(charts.allowance(weapon, row.level) or "-") for weapon in _WEAPONS),
        ]
        for row in charts.levels
    ]
    table = Table(
        title=f"Nuclear level {state.level}",
        columns=["Level", "Conflict", "Die to rise", *map(str.capitalize, _NAMES)],
        rows=rows,
        picked_row=state.level,
        note=" ".join([*notes, _SAY if charts.announcements else _NO_SAY, _KEY]),
    )
    return {"nuclear": table}


def markers(game: Game) -> list[Marker]:
    return [Marker(kind="blast", hex=at) for at in game.state.nuclear.devastated]


def holdings(game: Game) -> list[str]:
    state = game.state.nuclear
    notes = [f"Nuclear level {state.level}."] if arsenal.in_play(game) else []
    ruins = [game.board.describe(at) for at in state.devastated]
    return notes + ([f"Devastated: {listed(ruins)}."] if ruins else [])
