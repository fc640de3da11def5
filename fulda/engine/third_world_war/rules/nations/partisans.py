"""15.2: the ground that partisans close to lines of communication."""

from functools import reduce
from operator import or_

from fulda.engine.core.sides import Side
from fulda.engine.wargame.areas import Area
from fulda.engine.wargame.derived import derived
from fulda.engine.wargame.memo import per_scenario

from ...game import Game
from ...scenario import Scenario

_NON_CLEAR = "non-clear"


@per_scenario(32)
def _haunts(scenario: Scenario, region: str, terrains: tuple[str, ...]) -> Area:
    def wild(key: str) -> bool:
        return key in terrains or (_NON_CLEAR in terrains and key != "clear")

    return scenario.grid.area(
        at for at in scenario.region(region) if wild(scenario.board.cells[at].terrain)
    )


@derived
def ground(game: Game, side: Side) -> Area:
    """A neutral's partisans rise against the Pact on the turn after it joins the war.

    `nations.csv` has the ground of the Afghans (15.2.1), Finns (15.2.2) and Yugoslavs (15.2.4).
    """
    scenario, state = game.scenario, game.state
    risen: dict[str, tuple[str, ...]] = {
        region: (_NON_CLEAR,) for region, foe in state.partisans.items() if foe == side
    }
    for code, row in scenario.nations.items() if side == "east" else ():
        since = state.joined.get(code, state.turn if code in scenario.neutrals else -1)
        if row.partisans and since < state.turn:
            risen[code] = row.partisans
    return reduce(or_, (_haunts(scenario, *each) for each in risen.items()), scenario.grid.nowhere)
