"""The aircraft maintenance phase (9.2, 9.3, 9.10, 10, 19.1) and the weather (14.1)."""

from fulda.engine.core.sides import SIDES, Side

from ...game import Game
from ...setup.counters import AirCounter
from ...state import Box
from .. import advantage
from ..nations import schedule

WINTER = 2
WEATHER = {"clear": "clear", "overcast": "overcast", "storms": "storms", "severe": "severe storms"}


def in_play(game: Game, plane: AirCounter) -> bool:
    """1.2.1."""
    variants, options = game.scenario.outline.variants, game.state.options
    if plane.variant in variants:
        return plane.variant in options
    return not any(
        option in options for option, usual in variants.items() if usual == plane.variant
    )


def receive(game: Game) -> list[str]:
    """19.1."""
    due = [
        handle
        for handle, plane in game.aircraft.items()
        if not (game.units[handle].box or game.units[handle].eliminated)
        and schedule.due(game, handle)
        and in_play(game, plane)
    ]
    for handle in due:
        plane = game.aircraft[handle]
        base = game.state.reserve if "reserve" in plane.traits else plane.theatre  # 15.7.2.1
        game.change(handle, box="available", base=base)
    return due


def _recall_the_sixth_fleet(game: Game) -> None:
    """9.12.3."""
    for handle, plane in game.aircraft.items():
        if "sixth-fleet" in plane.traits and game.units[handle].box and game.war_turn >= 2:
            die, sortied = advantage.die(game, "fleet"), game.state.sortie is not None
            gone = (die - 1 if sortied else die) <= (1 if game.war_turn < 5 else 2)
            game.report(
                "withdrawal",
                "9.12.3",
                game.side_of(handle),
                units=[handle],
                lost=[handle] if gone else [],
                die=die,
                sortied=sortied,
            )
            if gone:
                game.eliminate(handle)


def maintain(game: Game) -> None:
    _recall_the_sixth_fleet(game)
    arrivals = receive(game)
    for side in SIDES:
        if new := [handle for handle in arrivals if game.side_of(handle) == side]:
            game.report("arrival.air", "19.1", side, units=new)
        _service(game, side)
        for theatre in game.scenario.theatres:
            _suffer_runway_damage(game, side, theatre)
            _repair(game, side, theatre)
            _consolidate(game, side, theatre)


def _service(game: Game, side: Side) -> None:
    """9.2."""
    flown = game.in_box(side, "flown")
    ready = [
        handle
        for handle in flown
        if advantage.die(game, "maintenance") <= game.aircraft[handle].maintenance
    ]
    game.change_all(ready, box="available")
    if flown:
        failed = [handle for handle in flown if handle not in ready]
        game.report("maintenance", "9.2", side, units=flown, failed=failed)


def _based(game: Game, side: Side, theatre: str, box: Box) -> list[str]:
    return [handle for handle in game.in_box(side, box) if game.units[handle].base == theatre]


def _on_runways(game: Game, side: Side, theatre: str) -> list[str]:
    """Neither carrier aircraft (9.12.2) nor the B-52 (9.12.4, 9.12.4.1)."""
    based = _based(game, side, theatre, "available")
    return [h for h in based if {"carrier", "off-map"}.isdisjoint(game.aircraft[h].traits)]


def _suffer_runway_damage(game: Game, side: Side, theatre: str) -> None:
    kills = game.state.runway_kills.get(side, {}).pop(theatre, 0)
    craters = game.state.craters.get(side, {}).get(theatre, 0)
    if lost := game.draw(_on_runways(game, side, theatre), kills):
        game.change_all(lost, box="shot-down")
        game.report("shot-down.runway", "9.5.3.1.2", side, units=lost)
    if stuck := game.draw(_on_runways(game, side, theatre), craters):
        game.change_all(stuck, box="grounded")
        game.report("grounding.craters", "10.1", side, units=stuck)


def _repair(game: Game, side: Side, theatre: str) -> None:
    craters = game.state.craters.get(side, {})
    if craters.get(theatre):
        die = advantage.die(game, "repair")
        craters[theatre] = max(craters[theatre] - die, 0)
        game.report("repair", "9.3", side, theatre=theatre, die=die, count=craters[theatre])


def _consolidate(game: Game, side: Side, theatre: str) -> None:
    """9.10: an odd one stays in the box; of the rest, half fly again and half are lost."""
    cup = _based(game, side, theatre, "shot-down")
    if len(cup) < 2:
        return
    odd = len(cup) % 2
    drawn = game.draw(cup, odd + len(cup) // 2)
    saved, lost = drawn[odd:], [handle for handle in cup if handle not in drawn]
    game.change_all(saved, box="flown")
    for handle in lost:
        game.eliminate(handle)
    game.report("consolidation", "9.10", side, units=lost, lost=lost, saved=saved)


def roll_weather(game: Game) -> None:
    game.state.weather = {}
    for theatre in game.scenario.theatres:
        winter = WINTER if "winter" in game.state.options and theatre == "northern" else 0  # 26.1
        dice = [advantage.die(game, "weather")]
        sky = (
            "poor" if dice[0] + winter > 6 else game.charts.weather["first"].read(dice[0] + winter)
        )
        if sky == "poor" and game.scenario.theatres[theatre].fair:  # 14.2
            sky = "overcast"
        elif sky == "poor":
            dice.append(advantage.die(game, "weather"))
            roll = dice[1] + winter
            sky = "storms" if roll > 6 else game.charts.weather["second"].read(roll)
        game.state.weather[theatre] = sky
        game.report("weather", "14.1", None, theatre=theatre, sky=sky, dice=dice, winter=winter)


def land(game: Game) -> None:
    """9.1.3: fighters that never flew land as the turn ends."""
    for side in SIDES:
        game.change_all(game.in_box(side, "superiority"), box="flown", patrol="")


def recover(game: Game) -> None:
    """10.2."""
    for side in SIDES:
        if grounded := game.in_box(side, "grounded"):
            game.change_all(grounded, box="available")
            game.report("recovery.air", "10.2", side, units=grounded)
    game.change_all(game.aircraft, flew=False)
    game.state.superiority = {}
