"""How bold a side is on each front: by its role, the turn and the numbers that it has there."""

from collections import Counter
from collections.abc import Mapping

from fulda.engine.core.sides import Side, enemy_of

from ..game import Game
from . import weights
from .approaches import Approach
from .weights import Temper


def overall(game: Game, side: Side) -> Temper:
    scenario, state, usual = game.scenario, game.state, weights.TEMPERS[side]
    later = scenario.sequence[state.stage + 1 :]
    more = any(stage.side == side and "impulse" in stage.flags for stage in later)
    return weights.CLOSING if usual.presses and state.turn == game.last_turn and not more else usual


def adjusted(temper: Temper, approach: Approach) -> Temper:
    dials = ("own_losses", "caution", "ground", "pull", "line", "guard")
    return temper._replace(**{n: getattr(temper, n) * getattr(approach, n) for n in dials})


def by_theatre(game: Game, side: Side) -> Mapping[str, Temper]:
    """An advancing side that is outnumbered on a front must keep its units, and what they take."""
    scenario, usual = game.scenario, overall(game, side)
    if usual is weights.CLOSING or not usual.presses:
        return dict.fromkeys(scenario.theatres, usual)
    own, enemy = Counter[str](), Counter[str]()
    for sizes, each in ((own, side), (enemy, enemy_of(side))):
        for handle in game.belligerents(each):
            sizes[scenario.theatre[game.at(handle)]] += game.size([handle])
    found = {}
    for key in scenario.theatres:
        ours, theirs = (
            sum(sizes[each] for each in scenario.command(key)) for sizes in (own, enemy)
        )
        least, most = weights.OUTNUMBERED
        share = min(max((theirs / max(ours, 1) - least) / (most - least), 0.0), 1.0)
        pairs = zip(usual[:-1], weights.STRETCHED[:-1], strict=True)
        found[key] = Temper._make([*(a + (b - a) * share for a, b in pairs), usual.presses])
    return found
