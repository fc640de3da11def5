"""What each front is fought for: the hexes that score, and those that open a sea or end a war."""

from ...core.board import Hex
from ...core.sides import Side
from ..ground import waters
from ..nations import victory
from ..nations.neutrals import IRAN
from ..war import War
from ..world import World
from . import weights

OIL = "oilfield"
_NORWEGIAN_AIRFIELDS = "NO-airfield"


def narrows(game: War) -> list[Hex]:
    """The shore hexes in which one unit shuts the Black Sea Fleet in, until it is out (13.4.2)."""
    world = game.scenario
    return sorted(world.region("channel") - world.sea) if game.state.sortie is None else []


def surrender_hexes(world: World, nation: str) -> frozenset[Hex]:
    """18.1."""
    return (world.cities | world.ports) & world.lands[nation]


def points(game: War, side: Side) -> dict[Hex, float]:
    """What each hex is worth, in victory points (21.2.2)."""
    world, state, neutral = game.scenario, game.state, game.neutral_ground
    invaded = [code for code in state.invaded if code != IRAN]
    found: dict[Hex, float] = {
        at: worth for at, worth in world.objectives.items() if world.country[at] not in invaded
    }
    extras: list[tuple[frozenset[Hex], float]] = [
        (world.region(_NORWEGIAN_AIRFIELDS), weights.SEA_CONTROL)  # 13.4.3.1
    ]
    for code in invaded:
        extras.append((world.region(f"{code}-{OIL}"), 1))
        if code not in state.surrendered and (keys := surrender_hexes(world, code)):
            extras.append((keys, victory.SURRENDER_POINTS / len(keys)))
    if side == "east" and narrows(game):
        guns = world.region(f"zone-{waters.STRAITS}").intersection(game.enemy_hexes(side))
        sortie = victory.SORTIE_POINTS - game.war_turn - 1
        extras.append((guns, weights.SORTIE_HOPE * sortie / max(len(guns), 1)))
    for hexes, worth in extras:
        for at in sorted(hexes):
            found[at] = found.get(at, 0.0) + worth
    return {at: worth for at, worth in found.items() if at not in neutral}


def far_ends(world: World) -> frozenset[Hex]:
    """Where the Pact's advance on each front leads: France, the Straits, Norway and the oil."""
    ends = world.region(_NORWEGIAN_AIRFIELDS, f"{IRAN}-{OIL}", "channel") - world.sea
    return ends | world.edge(world.outline.edges["west"])
