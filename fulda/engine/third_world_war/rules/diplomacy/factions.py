"""20.3: who controls the forces of a nation or faction that has committed."""

from fulda.engine.core.board import Hex
from fulda.engine.core.sides import Side, enemy_of

from ...game import Game
from ...setup.cards import ARMY, CENTRISTS, GOVERNMENT
from .. import advantage
from ..nations import allegiance
from . import deck


def commit(game: Game, code: str, side: Side, rule: str) -> None:
    marker = deck.charts(game).markers[code]
    game.state.diplomacy.committed[code] = side
    if marker.kind == "nation":  # 16.1.6, 20.3.4, 20.3.8
        allegiance.enlist(game, code, side)
    game.report("alignment", rule, side, marker=code, enlisted=marker.kind == "nation")


def take_sides(game: Game) -> None:
    """Iran's groups (20.2). The army waits for the government (20.2.1).

    A faction takes the field at once (20.2.3, 20.4.3.1).
    """
    committed = game.state.diplomacy.committed
    if (side := committed.get(GOVERNMENT)) and game.neutral(GOVERNMENT):
        allegiance.enlist(game, GOVERNMENT, side)
        allegiance.enlist(game, ARMY, side)
        game.report("alignment.iran", "20.3.3.1", side, nation=GOVERNMENT)
    if side and committed.get(ARMY) == enemy_of(side):
        _rebel(game, enemy_of(side))
    for code, marker in deck.charts(game).markers.items():
        if marker.kind == "faction" and code in committed and game.neutral(code):
            allegiance.enlist(game, code, committed[code])
            game.report("alignment.faction", "20.3.3.4", committed[code], nation=code)


def _rebel(game: Game, side: Side) -> None:
    """20.2.2, 20.3.3.2, and 20.3.3.3 if the Centrists come over afterwards."""
    state = game.state.diplomacy
    backed, second = state.committed.get(CENTRISTS) == side, state.rebellions == 1
    if state.rebellions > 1 or (second and not backed):
        return
    state.rebellions = 2 if backed else 1
    handicap = 1 if second else -1 if backed else 0
    loyal = [
        handle
        for handle, counter in game.counters.items()
        if counter.nation == ARMY
        and not game.units[handle].eliminated
        and game.side_of(handle) != side
    ]
    dice = {handle: advantage.die(game, "iran") for handle in loyal}
    rebels = [h for h, die in dice.items() if die + handicap <= game.counters[h].proficiency]
    allegiance.enlist_units(game, rebels, side)

    game.report(
        "rebellion",
        "20.3.3.3" if second else "20.3.3.2",
        side,
        units=rebels,
        loyal=[h for h in loyal if h not in rebels],
        dice=dice,
        backed=backed,
    )


def provoke(game: Game, side: Side, at: Hex) -> None:
    """20.3.3.4: a strike or any nuclear weapon on a hex drives its bystanders to the enemy."""
    for handle in game.bystanders(at) if game.scenario.diplomacy else ():
        game.state.diplomacy.provoked.setdefault(game.nation(handle), enemy_of(side))


def answer_provocation(game: Game) -> None:
    state = game.state.diplomacy
    provoked, state.provoked = state.provoked, {}
    for code, side in provoked.items():
        if code not in state.committed:
            commit(game, code, side, "20.3.3.4")
    take_sides(game)
