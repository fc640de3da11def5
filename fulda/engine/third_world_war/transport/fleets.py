"""13.4.2.2 and 13.4.3: the fight for the Aegean and the Norwegian Sea."""

from collections.abc import Sequence

from ...core.board import Hex
from .. import advantage
from ..ground import waters
from ..ground.waters import AEGEAN, NORWEGIAN_SEA
from ..war import War
from . import passengers


def sortie(game: War) -> None:
    if game.state.sortie is None and game.at_war and waters.straits_open_throughout(game):
        game.state.sortie = game.war_turn
        game.forget()
        text = "The Straits are open, and the Black Sea Fleet sorties into the Mediterranean."
        game.record("sortie", "13.4.2.2", text, "east")


def contest_norwegian_sea(game: War) -> None:
    if not game.at_war:
        return
    world, dice = game.scenario, advantage.dice(game, "fleet", 2)
    airfields = sum(game.control(at) == "east" for at in world.region("NO-airfield"))
    total, (disputed, pact) = sum(dice) + airfields, world.outline.norwegian_sea
    game.state.norwegian_sea = (
        "east" if total >= pact else "disputed" if total >= disputed else "west"
    )
    game.forget()
    text = f"{norwegian_sea(game)}: dice {dice[0]} {dice[1]}, + {airfields} for airfields."
    game.record("sea-control", "13.4.3.1", text, None)


def norwegian_sea(game: War) -> str:
    holder = game.state.norwegian_sea
    if holder == "disputed":
        return "The Norwegian Sea is disputed"
    return f"The Norwegian Sea is under {game.side_name(holder)} control"


def _hazard(game: War, handle: str, goal: Hex) -> tuple[int, bool, str] | None:
    """The highest die that gets through, whether a 6 sinks the unit, and the rule."""
    zones = {game.scenario.naval_zone.get(at or "") for at in (game.units[handle].hex, goal)}
    if NORWEGIAN_SEA in zones and game.state.norwegian_sea == "disputed":
        return 4, False, "13.4.3.2"
    if AEGEAN not in zones or game.state.sortie is None:
        return None
    if game.side_of(handle) == "west":
        return 4, False, "13.4.2.2"
    return (3, True, "13.4.2.2") if len(zones) > 1 else None


def run_the_blockade(game: War, handles: Sequence[str], goal: Hex) -> list[str]:
    """The units that the enemy's ships neither turn back nor sink."""
    through = []
    for handle in handles:
        if hazard := _hazard(game, handle, goal):
            (most, deadly, rule), die = hazard, advantage.die(game, "transport")
            if deadly and die == 6:
                game.destroy([handle], rule, f"sunk at sea (die {die})")
                continue
            if die > most:
                passengers.turn_back(game, [handle], rule, f"by enemy ships (die {die})")
                continue
            text = f"{handle} slips past the enemy's ships (die {die})."
            game.record("blockade", rule, text, game.side_of(handle), units=[handle])
        through.append(handle)
    return through
