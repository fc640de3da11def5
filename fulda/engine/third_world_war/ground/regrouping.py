"""Section 7: regrouping. It costs nothing, so every unit that may regroup does."""

from ...core.sides import Side
from ..nations import activity, rivalry
from ..war import War
from . import isolation, zones


def rested(game: War, handle: str) -> bool:
    side = game.side_of(handle)
    lasting = side == "east" or activity.pact_doctrine(game, handle)  # 7.3, 25.4
    return (
        game.units[handle].disruptions > lasting
        and not game.units[handle].busy  # 7.1
        and game.at(handle) not in zones.against(game, side)
        and not activity.idle(game, handle)
        and game.scenario.country[game.at(handle)]
        not in rivalry.countries(game, handle)  # 15.4.1.4
    )


def regroup(game: War, side: Side) -> None:
    resting = [handle for handle in game.forces(side) if rested(game, handle)]
    cut_off = [handle for handle in resting if isolation.isolated(game, handle)]
    if cut_off:
        text = f"{' '.join(cut_off)}: isolated, and cannot regroup."
        game.record("isolation", "8.3.2", text, side, units=cut_off)
    if regrouping := [handle for handle in resting if handle not in cut_off]:
        for handle in regrouping:
            game.units[handle].disruptions -= 1
        text = f"{' '.join(regrouping)}: regroup, removing one disruption."
        game.record("regroup", "7.2", text, side, units=regrouping)
