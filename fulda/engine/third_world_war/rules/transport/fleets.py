"""13.4.2.2 and 13.4.3: the fight for the Aegean and the Norwegian Sea."""

from collections.abc import Iterator, Sequence

from fulda.engine.core.board import Hex

from ...game import Game
from .. import advantage
from . import passengers, waters
from .waters import AEGEAN, NORWEGIAN_SEA


def sortie(game: Game) -> None:
    if game.state.sortie is None and game.at_war and waters.straits_open_throughout(game):
        game.state.sortie = game.war_turn
        game.report("sortie", "13.4.2.2", "east")


def contest_norwegian_sea(game: Game) -> None:
    if not game.at_war:
        return
    scenario, dice = game.scenario, advantage.dice(game, "fleet", 2)
    airfields = sum(game.control(at) == "east" for at in scenario.region("NO-airfield"))
    total, (disputed, pact) = sum(dice) + airfields, scenario.outline.norwegian_sea
    game.state.norwegian_sea = (
        "east" if total >= pact else "disputed" if total >= disputed else "west"
    )
    game.report(
        "sea-control", "13.4.3.1", None, holder=game.state.norwegian_sea, dice=dice, count=airfields
    )


def norwegian_sea(game: Game) -> str:
    holder = game.state.norwegian_sea
    if holder == "disputed":
        return "The Norwegian Sea is disputed"
    return f"The Norwegian Sea is under {game.side_name(holder)} control"


def _hazards(game: Game, handle: str, goal: Hex) -> Iterator[tuple[int, bool, str]]:
    """For each sea, the highest die that gets through, whether a 6 sinks the unit, and the rule."""
    ends = (game.units[handle].hex, goal)
    zones = dict.fromkeys(game.scenario.naval_zone.get(at or "") for at in ends)
    for zone in zones:
        if zone == NORWEGIAN_SEA and game.state.norwegian_sea == "disputed":
            yield 4, False, "13.4.3.2"
        elif zone == AEGEAN and game.state.sortie is not None:
            if game.side_of(handle) == "west":
                yield 4, False, "13.4.2.2"
            elif len(zones) > 1:
                yield 3, True, "13.4.2.2"


def perils(game: Game, handles: Sequence[str], goal: Hex) -> str:
    """For the end of a forecast."""
    hazards = dict.fromkeys(each for handle in handles for each in _hazards(game, handle, goal))
    return "".join(
        f"; each unit needs a die of {most} or less to pass the enemy's ships"
        + (", and is sunk on a 6" if deadly else "")
        for most, deadly, _ in hazards
    )


def _slips_past(game: Game, handle: str, most: int, deadly: bool, rule: str) -> bool:
    die = advantage.die(game, "transport")
    if deadly and die == 6:
        game.destroy([handle], rule, die=die)
    elif die > most:
        passengers.turn_back(game, [handle], rule, die)
    else:
        game.report("blockade", rule, game.side_of(handle), units=[handle], die=die)
    return die <= most


def run_the_blockade(game: Game, handles: Sequence[str], goal: Hex) -> list[str]:
    """The units that the enemy's ships neither turn back nor sink."""
    return [
        handle
        for handle in handles
        if all(_slips_past(game, handle, *hazard) for hazard in _hazards(game, handle, goal))
    ]
