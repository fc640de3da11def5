"""What air and naval transport ask of any unit, and do for it."""

from collections.abc import Sequence
from typing import Literal

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal, refuse
from fulda.engine.core.view import Mark

from ...game import TURN, Game
from .. import advantage
from ..diplomacy import limits
from ..movement import interdiction, moves
from ..movement.passage import not_homeward, out_of_bounds

TURNED_BACK_UP_TO = 3


def check(game: Game, handles: Sequence[str], to: Hex, rule: str, afresh: bool = True) -> None:
    if game.reacting:
        raise Illegal(
            "There is no transport before the war",
            "15.9.4" if game.scenario.outline.forward_movement else "15.10.3.3",
        )
    if "reserve" in game.stage.flags:
        chapter = "12.0" if rule.startswith("12.") else "13.0"
        raise Illegal("There is no transport in the reserve impulse", chapter)
    for handle in handles:
        refuse(moves.cannot_move(game, handle), limits.no_transport(game, game.side_of(handle)))
        if afresh and game.units[handle].spent:
            raise Illegal(f"{handle} has already moved in this phase", rule)
        if game.units[handle].hex == to:
            raise Illegal(f"{handle} is already in {game.board.describe(to)}", rule)
        refuse(out_of_bounds(game, handle, to, rule == "12.2"), not_homeward(game, handle, to))
    refuse(moves.deserts_port(game, handles))


def no_assault(game: Game, at: Hex, rule: str) -> Illegal | None:
    terrain = game.scenario.terrain(at)
    if terrain.key in ("sea", "mountain", "pass"):
        return Illegal(f"No assault can be made on {terrain.name.lower()}", rule)
    if game.weather_at(at) == "severe":
        return Illegal(f"Severe storms forbid an assault on {at}", "14.2.3")
    return limits.no_assault(game, game.stage.side)


def embark(game: Game, handles: Sequence[str], rule: str, may_attack: bool) -> None:
    game.change_all(handles, halted=rule, disarmed="" if may_attack else rule, busy=True)


def turn_back(game: Game, handles: Sequence[str], rule: str, die: int = 0, bonus: int = 0) -> None:
    if handles:
        embark(game, handles, rule, may_attack=False)
        game.report(
            "turned-back", rule, game.side_of(handles[0]), units=list(handles), die=die, bonus=bonus
        )


def perils(game: Game, at: Hex, assault: bool) -> str:
    """For the end of a forecast."""
    stormy = assault and game.weather_at(at) == "storms"
    storms = (
        f"; storms turn each unit back on a die of {TURNED_BACK_UP_TO} or less" if stormy else ""
    )
    return interdiction.warning(game, at) + storms


def brave_the_storms(game: Game, handles: Sequence[str], at: Hex) -> list[str]:
    """14.2.2: the assaulting units that are not turned back."""
    if game.weather_at(at) != "storms":
        return list(handles)
    through = []
    for handle in handles:
        if (die := advantage.die(game, "transport")) <= TURNED_BACK_UP_TO:
            turn_back(game, [handle], "14.2.2", die)
        else:
            through.append(handle)
            game.report("storm", "14.2.2", game.side_of(handle), units=[handle], at=at, die=die)
    return through


def marks(
    game: Game, handles: Sequence[str], at: Hex, kind: Literal["drop", "arrival"]
) -> list[Mark]:
    side, origins = game.side_of(handles[0]), dict.fromkeys(game.units[h].hex for h in handles)
    flights = [Mark(kind="flight", side=side, path=[origin, at]) for origin in origins if origin]
    return flights or [Mark(kind=kind, side=side, path=[at])]


def set_down(game: Game, handles: Sequence[str], at: Hex, rule: str) -> None:
    if not handles:
        return
    mark = marks(game, handles, at, "drop" if rule == "12.2" else "arrival")[0]
    game.report("transport", rule, mark.side, units=list(handles), mark=mark)
    game.change_all(handles, lifted_until=game.now + TURN)
    interdiction.pass_through(game, handles, [at])
