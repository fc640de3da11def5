"""What decides a combat for an objective, which goes for good to its winner (8.2.4-A)."""

from fulda.engine.core.board import Hex
from fulda.engine.wargame.memo import per_scenario

from ..rules.combat import modifiers
from ..rules.command import readiness
from ..rules.movement import zones
from ..scenario import Scenario
from ..setup.charts import Kind
from . import chances, weights
from .situation import Situation

_RESERVES, _IN_TIME, _NEAR = 2, 0.6, 3
"""How many come to a combat, how often, and from how many hexes."""
_A_GARRISON = 9
_SET_PIECE = 1.0
"""The lead of the Pact's best attack, with aircraft, on a garrison in the open, size aside."""
_REGAINED = 0.85
"""There are not the divisions or the aircraft to give every objective that attack."""


@per_scenario(4)
def reporters(scenario: Scenario, kind: Kind) -> float:
    """7.7.5: the chance that a chit's event puts an objective in the Combat Hex."""
    chits, events = scenario.charts.chits[kind], scenario.charts.events
    faces = {row.table: row.up_to for row in events if row.event == "reporters"}
    return sum(faces.get(chit.event, 0) for chit in chits) / len(chits) / 10


def reserves(situation: Situation, at: Hex) -> int:
    """7.5: the size that the enemy could send to a combat there."""
    game, enemy = situation.game, situation.enemy
    if not readiness.ready_hqs(game, enemy, reserve=True):
        return 0
    sizes = [
        game.size(handle)
        for where, stack in game.stacks[enemy].items()
        if 1 < game.board.distance(where, at) <= _NEAR and where not in situation.goals
        for handle in stack
        if not game.units[handle].spent and not zones.pinned(game, handle)
    ]
    return sum(sorted(sizes)[-_RESERVES:])


def despite(situation: Situation, wins: float, attack: int, defence: int, reserve: int) -> float:
    """The chance of a win, given that a reserve may come."""
    game = situation.game
    lost = modifiers.size_edge(game, attack, defence)
    lost -= modifiers.size_edge(game, attack, defence + reserve)
    return wins + _IN_TIME * (chances.shifted(wins, -lost) - wins)


def later(situation: Situation, at: Hex, size: int) -> float:
    """The Pact's chance if it waits, by when a garrison will have Deployed in the best cover."""
    if not situation.turns_left:
        return 0
    game = situation.game
    cover = max(game.charts.terrain[each].defence for each in game.scenario.terrains(at))
    edge = chances.size_edge(weights.AN_ASSAULT * 1.5, max(size, _A_GARRISON))
    return _REGAINED * chances.wins(_SET_PIECE + edge - cover)
