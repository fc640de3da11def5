"""Section 7: regrouping. It costs nothing, so every unit that may regroup does."""

from fulda.engine.core.sides import Side
from fulda.engine.core.standing import Option, Topic

from ..game import Game
from . import isolation, zones
from .nations import activity, rivalry
from .nuclear import arsenal

REGROUP = Topic(
    "regroup",
    "Which two units a theatre regroup, after a strategic exchange",
    {
        "strongest": Option("those with the most attack and defence"),
        "worst": Option("those with the most disruptions"),
        "units": Option("the named units first", "units"),
    },
)
AFTER_AN_EXCHANGE = 2


def _rationed(game: Game, side: Side, handles: list[str]) -> list[str]:
    """23.4.4."""
    if not arsenal.exchanged(game):
        return handles
    option, named = game.ruling(side, REGROUP)
    ranked = sorted(
        arsenal.strongest_first(game, handles),
        key=lambda h: (h not in named, -game.units[h].disruptions if option == "worst" else 0),
    )
    theatres: dict[str, list[str]] = {}
    for handle in ranked:
        theatres.setdefault(game.scenario.theatre[game.at(handle)], []).append(handle)
    return game.in_order(h for each in theatres.values() for h in each[:AFTER_AN_EXCHANGE])


def rested(game: Game, handle: str) -> bool:
    side = game.side_of(handle)
    lasting = 1 if side == "east" or activity.pact_doctrine(game, handle) else 0  # 7.3, 25.4
    return (
        game.units[handle].disruptions > lasting
        and not game.units[handle].busy  # 7.1
        and game.at(handle) not in zones.against(game, side)
        and not activity.idle(game, handle)
        and game.at(handle) not in game.state.nuclear.devastated  # 23.4.1
        and game.scenario.country[game.at(handle)]
        not in rivalry.countries(game, handle)  # 15.4.1.4
    )


def regroup(game: Game, side: Side) -> None:
    """6.6.3. Isolation is tested now, as it is before a battle (8.0)."""
    resting = [handle for handle in game.forces(side) if rested(game, handle)]
    cut_off = [handle for handle in resting if isolation.isolated(game, handle)]
    if cut_off:
        game.report("isolation", "8.3.2", side, units=cut_off)
    if regrouping := _rationed(game, side, [h for h in resting if h not in cut_off]):
        for handle in regrouping:
            game.change(handle, disruptions=game.units[handle].disruptions - 1)
        game.report("regroup", "7.2", side, units=regrouping)
