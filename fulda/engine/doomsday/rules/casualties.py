"""13.2: losses of size, equipment and artillery."""

from ..game import Game
from ..setup.charts import GONE
from ..setup.counters import Slot

MOST_SIZE_LOSSES = 2


def spare_steps(game: Game, handle: str) -> int:
    """The size losses that it can take and live."""
    return min(MOST_SIZE_LOSSES - game.units[handle].size_losses, game.steps_left(handle))


def lose_size(game: Game, handle: str, quietly: bool = False) -> None:
    """`quietly` keeps it out of the channel, where another event will tell of it."""
    if not spare_steps(game, handle):
        game.eliminate(handle, "13.2.2")
        return
    game.change(handle, size_losses=game.units[handle].size_losses + 1)
    side, at, size = game.side_of(handle), game.units[handle].hex, game.steps_left(handle)
    game.report(
        "check.size" if quietly else "loss.size",
        "13.2.2",
        side,
        units=[handle],
        at=at,
        count=1,
        size=size,
    )


def lose_equipment(game: Game, handle: str, slot: Slot, steps: int, rule: str) -> None:
    unit, name = game.units[handle], game.counters[handle].carries(slot)
    if unit.hex and name and steps and unit.losses(slot) < GONE:
        level, side = min(GONE, unit.losses(slot) + steps), game.side_of(handle)
        game.change(handle, **{slot: level})
        game.report("check.equipment", rule, side, units=[handle], equipment=name, level=level)


def lose_artillery(game: Game, hq: str) -> None:
    unit = game.units[hq]
    if unit.artillery < GONE and not unit.eliminated:
        game.change(hq, artillery=(level := unit.artillery + 1))
        game.report("check.artillery", "13.2.3", game.side_of(hq), units=[hq], level=level)
