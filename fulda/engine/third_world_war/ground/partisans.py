"""15.2: the ground that partisans close to lines of communication."""

from ...core.board import Hex
from ...core.memo import per_scenario
from ...core.sides import Side
from ..war import War
from ..world import World

_NON_CLEAR = "non-clear"


@per_scenario(32)
def _haunts(world: World, region: str, terrains: tuple[str, ...]) -> frozenset[Hex]:
    def wild(key: str) -> bool:
        return key in terrains or (_NON_CLEAR in terrains and key != "clear")

    return frozenset(at for at in world.region(region) if wild(world.board.cells[at].terrain))


def ground(game: War, side: Side) -> frozenset[Hex]:
    """A neutral's partisans rise against the Pact on the turn after it joins the war."""
    world, state = game.scenario, game.state
    risen: dict[str, tuple[str, ...]] = {
        region: (_NON_CLEAR,) for region, foe in state.partisans.items() if foe == side
    }
    for code, row in world.nations.items() if side == "east" else ():
        since = state.joined.get(code, state.turn if code in world.neutrals else -1)
        if row.partisans and since < state.turn:
            risen[code] = row.partisans
    return world.united((frozenset(), *(_haunts(world, *each) for each in risen.items())))
