"""What an air unit is worth over a target, and which missions it may fly."""

from typing import Literal

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import Side

from ...game import Game
from ...setup.counters import Role
from ...state import DEEP_STRIKES, TRANSPORTS, Mission
from ..diplomacy import limits
from ..movement import bounds
from ..nations import activity

Raid = Literal["logistics", "runways", "strike"]

_BOXES = {
    "": "has not arrived",
    "available": "is in the available box",
    "superiority": "is in the air superiority box",
    "flying": "already has a mission",
    "flown": "is in the flown box",
    "grounded": "is grounded",
    "shot-down": "has been shot down",
}
_WEATHER_RULES = {"overcast": "14.2.1", "storms": "14.2.2", "severe": "14.2.3"}


def rating(game: Game, handle: str, role: Role, theatre: str, halvings: int = 0) -> int:
    """Weather comes first, rounding down; then all other halvings, rounding half up (9.7.3)."""
    plane, weather = game.aircraft[handle], game.weather(theatre)
    value = plane.rated(role)
    if weather == "severe" or (weather == "storms" and role not in plane.all_weather):
        return 0
    if weather == "overcast" and role not in plane.all_weather:
        value //= 2
    return halved(value, halvings)


def role_of(mission: Mission) -> Role:
    return "ground_attack" if mission.kind == "ground-attack" else "strike"


def mission_for(game: Game, side: Side, kind: Raid, where: str) -> Mission:
    if kind == "strike":
        return Mission(kind=kind, side=side, theatre=game.scenario.theatre[where], hex=where)
    return Mission(kind=kind, side=side, theatre=where)


def wooded(game: Game, mission: Mission) -> bool:
    """9.9."""
    return bool(mission.hex and game.scenario.terrain(mission.hex).halves_air)


def halved(value: int, times: int) -> int:
    """9.7.3: halves are rounded up, once."""
    return (2 * value + (1 << times)) // (2 << times)


def in_range(game: Game, handle: str, theatre: str) -> bool:
    """9.1.2, over the chain of theatres (9.1.1)."""
    reach = {"long": 1, "intercontinental": len(game.scenario.theatres)}
    apart = game.scenario.theatres_apart(game.units[handle].base, theatre)
    return apart <= reach.get(game.aircraft[handle].range, 0)


def punch(game: Game, handle: str, mission: Mission) -> int:
    """The rating that a raider brings to its target, after woods (9.9) and fire."""
    halvings = mission.suffered(handle, "H", "SH") + (1 if wooded(game, mission) else 0)
    return rating(game, handle, role_of(mission), mission.theatre, halvings)


def fighter_limit(game: Game, side: Side, theatre: str) -> int:
    """9.4."""
    return 2 if game.state.superiority.get(theatre) == side else 1


def whereabouts(game: Game, handle: str) -> Illegal:
    unit = game.units[handle]
    if unit.eliminated:
        return Illegal(f"{handle} has been eliminated")
    rule = {"grounded": "10.2", "": "19.1"}.get(unit.box, "9.4")
    return Illegal(f"{handle} {_BOXES[unit.box]}", rule)


def _unrated(game: Game, handle: str, role: Role, theatre: str) -> Illegal | None:
    if rating(game, handle, role, theatre):
        return None
    name = role.replace("_", " ")
    if not game.aircraft[handle].rated(role):
        return Illegal(f"{handle} has no {name} rating", "9.5")
    reason = (
        f"The weather over {game.scenario.theatre_name(theatre)} leaves {handle} no {name} rating"
    )
    return Illegal(reason, _WEATHER_RULES[game.weather(theatre)])


def on_call(game: Game, side: Side) -> list[str]:
    """The available units that are not sitting the turn out."""
    return [
        handle
        for handle in game.in_box(side, "available")
        if not limits.dormant(game, handle)
        and not limits.no_flight(game, handle, game.units[handle].base)
    ]


def cannot_take_off(game: Game, handle: str, role: Role, theatre: str) -> Illegal | None:
    """Why a unit cannot leave the available box for this role in this theatre."""
    unit = game.units[handle]
    if unit.box != "available":
        return whereabouts(game, handle)
    if grounded := activity.grounded(game, handle) or limits.no_flight(game, handle, theatre):
        return grounded
    if not in_range(game, handle, theatre):
        base, target = game.scenario.theatre_name(unit.base), game.scenario.theatre_name(theatre)
        return Illegal(f"{handle} cannot reach {target} from {base}", "9.1.2")
    return _unrated(game, handle, role, theatre)


def _out_of_bounds(game: Game, handle: str, mission: Mission) -> Illegal | None:
    """16.2.1.1, 16.3.3, 16.3.7. Only Sweden's local defence keeps its aircraft at home."""
    nation, at = game.nation(handle), mission.hex
    at_home = at and game.scenario.country[at] == nation
    if nation == "SE" and nation in game.state.aloof and not at_home:
        return Illegal(f"{handle} flies only over Sweden", "16.3.7")
    closed = bounds.of_neutrals(game, game.side_of(handle), nation)
    closed += tuple(map(bounds.Bound._make, limits.of_forces(game, handle)))
    return bounds.broken(game, handle, closed, at) if at else None


def _unwilling(game: Game, handle: str, mission: Mission, intercepting: bool) -> Illegal | None:
    """17.3.1 and 17.4.1."""
    nation, country = game.nation(handle), game.scenario.country
    if astray := _out_of_bounds(game, handle, mission):
        return astray
    if not (morale := game.state.morale.get(nation)):
        return None
    at_home = bool(mission.hex) and country[mission.hex or ""] == nation
    own = [h for h in game.alive(mission.battle) if game.nation(h) == nation]
    if morale == "shaken":
        willing = intercepting or bool(own) or (mission.kind == "strike" and at_home)
    elif intercepting:
        willing = at_home and mission.kind in ("strike", *TRANSPORTS)
    else:
        willing = any(country[game.at(each)] == nation for each in own)
    if willing:
        return None
    reason = f"{game.scenario.nation_name(nation)} is {morale}, so {handle} will not fly that"
    return Illegal(reason, "17.3.1" if morale == "shaken" else "17.4.1")


def cannot_raid(game: Game, handle: str, mission: Mission) -> Illegal | None:
    if objection := cannot_take_off(game, handle, role_of(mission), mission.theatre):
        return objection
    if mission.kind in DEEP_STRIKES and game.aircraft[handle].range == "short":
        return Illegal(f"{handle} has too short a range for a deep strike", "9.5.3.1")
    return _unwilling(game, handle, mission, intercepting=False)


def cannot_fight(game: Game, handle: str, mission: Mission) -> Illegal | None:
    """Why a unit cannot escort, intercept or cover the mission. Nations may mix (9.1.4)."""
    unit = game.units[handle]
    if unit.box != "superiority":
        return whereabouts(game, handle)
    if unit.patrol != mission.theatre:
        return Illegal(
            f"{handle} is committed over {game.scenario.theatre_name(unit.patrol)}", "9.4"
        )
    escorting = game.side_of(handle) == mission.side
    if escorting and mission.kind in DEEP_STRIKES and game.aircraft[handle].range == "short":
        return Illegal(f"{handle} has too short a range to escort a deep strike", "9.5.1.3")
    intercepting = not escorting and mission.kind != "ground-attack"
    return _unrated(game, handle, "superiority", mission.theatre) or _unwilling(
        game, handle, mission, intercepting
    )


def too_many(game: Game, side: Side, mission: Mission, count: int) -> Illegal | None:
    most = fighter_limit(game, side, mission.theatre)
    if len(mission.fighters.get(side, ())) + count <= most:
        return None
    who = "With air superiority, two units" if most > 1 else "Without air superiority, one unit"
    return Illegal(f"{who} may fly each air superiority mission", "9.5.1")


def scramble(
    game: Game, mission: Mission, side: Side, raiders: list[str], fighters: list[str]
) -> None:
    for crews, handles in ((mission.raiders, raiders), (mission.fighters, fighters)):
        for handle in handles:
            crews.setdefault(side, []).append(handle)
            game.change(handle, box="flying")


def describe(game: Game, mission: Mission) -> str:
    return game.scenario.mission_name(mission.kind, mission.hex, mission.theatre)
