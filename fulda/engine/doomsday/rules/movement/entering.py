"""All that entering a hex sets off, however the piece comes to it."""

from collections.abc import Container

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.view import Mark

from ...game import Game
from ..command.displacement import displace
from ..politics import france
from ..victory_points import Claim, reveal
from . import zones

HOME_AIRFIELDS = "WG"


def enter(game: Game, handle: str, at: Hex, ahead: Container[Hex] = ()) -> None:
    """`ahead` holds hexes that retreats have yet to pass through, where no VKK can turn out."""
    side, scenario = game.side_of(handle), game.scenario
    game.take(at, side)
    game.put(handle, at)
    if why := affront(game, side, at):
        france.provoke(game, *why)
    if game.counters[handle].is_hq:
        return
    for hq in list(game.apart[enemy_of(side)].get(at, ())):
        displace(game, hq, side)
    for other in scenario.mustering.get(at, ()):
        if game.side_of(other) != side and game.units[other].box == "due":
            game.eliminate(other, "15.1.1", for_good=True)
    if side == "east":
        _invade(game, handle, at, ahead)


def affront(game: Game, side: Side, at: Hex) -> tuple[france.Cause, str] | None:
    """19.1: why entering the hex would bring France into the war, if it would."""
    if side == "west" or not france.waiting(game):
        return None
    if game.board.cells[at].country == "FR":
        return "border", ""
    for beside in game.scenario.country[at]:
        for handle in game.stacks["west"].get(beside, ()):
            if (
                game.frozen(handle)
                and zones.exerts(game, handle)
                and not game.has(handle, "berlin")
            ):
                return "contact", handle
    return None


def alarmed(game: Game, at: Hex) -> list[Hex]:
    """14.2: the cities that may raise a VKK as a Pact unit enters the hex."""
    return [
        city
        for city in game.board.neighbours[at]
        if city in game.scenario.cities
        and game.board.cells[city].country == "WG"
        and game.control(city) == "west"
        and city not in game.state.fallout
        and not any(game.has(h, "vkk") for h in game.stacks["west"].get(city, ()))
        and _next_vkk(game)
    ]


def _next_vkk(game: Game) -> str:
    pool = (h for h, unit in game.units.items() if unit.box == "pool" and game.has(h, "vkk"))
    return next(pool, "")


def _invade(game: Game, handle: str, at: Hex, ahead: Container[Hex]) -> None:
    state, scenario, cell = game.state, game.scenario, game.board.cells[at]
    # Denmark lies off the map, and its source stands for it.
    country = "DK" if "source-DK" in cell.features else cell.country
    if scenario.owner[at] == "west" and country not in state.invaded:
        state.invaded.append(country)
    if at in state.objectives:
        reveal(game, at)
        game.push(Claim(side="east", at=at, by=[handle]))
    if at not in state.sacked and not cell.features.isdisjoint(("airfield", "pomcus")):
        _sack(game, at)
    for city in alarmed(game, at) if state.turn else ():
        if city not in ahead:
            _call_out(game, city)


def _sack(game: Game, at: Hex) -> None:
    features = game.board.cells[at].features
    game.state.sacked.append(at)
    fields = game.state.airfields.get(HOME_AIRFIELDS)
    if "airfield" in features and fields:
        second = "second-airfield" in features and game.state.turn > 0  # 14.3: a raid takes one.
        fields.count = max(0, fields.count - (2 if second else 1))
        fields.damaged = min(fields.damaged, fields.count)
        game.report("airfield", "10.2.2", "east", at=at, left=fields.count)
    stored = (h for h, c in game.counters.items() if (c.entry, c.hex) == ("reforger", at))
    if "pomcus" in features and any(game.units[h].box in ("due", "reforger") for h in stored):
        game.report("pomcus", "15.1.2", "east", at=at)


def _call_out(game: Game, city: Hex) -> None:
    if not (vkk := _next_vkk(game)):
        return
    if game.state.turn < 10 and (die := game.roll(10)) > game.state.turn:
        game.report("check.vkk", "14.2", "west", at=city, die=die)
        return
    game.put(vkk, city)
    mark = Mark(kind="arrival", side="west", path=[city])
    game.report("arrival.vkk", "14.2", "west", units=[vkk], mark=mark)
