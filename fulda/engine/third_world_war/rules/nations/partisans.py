"""15.2: the ground that partisans close to lines of communication."""

from fulda.engine.core.board import Hex
from fulda.engine.core.memo import per_scenario
from fulda.engine.core.sides import Side

from ...game import Game
from ...scenario import Scenario

_NON_CLEAR = "non-clear"


@per_scenario(32)
def _haunts(scenario: Scenario, region: str, terrains: tuple[str, ...]) -> frozenset[Hex]:
    def wild(key: str) -> bool:
        return key in terrains or (_NON_CLEAR in terrains and key != "clear")

    return frozenset(at for at in scenario.region(region) if wild(scenario.board.cells[at].terrain))


def ground(game: Game, side: Side) -> frozenset[Hex]:
    """A neutral's partisans rise against the Pact on the turn after it joins the war."""
    scenario, state = game.scenario, game.state
    risen: dict[str, tuple[str, ...]] = {
        region: (_NON_CLEAR,) for region, foe in state.partisans.items() if foe == side
    }
    for code, row in scenario.nations.items() if side == "east" else ():
        since = state.joined.get(code, state.turn if code in scenario.neutrals else -1)
        if row.partisans and since < state.turn:
            risen[code] = row.partisans
    return scenario.united((frozenset(), *(_haunts(scenario, *each) for each in risen.items())))
