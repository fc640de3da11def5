"""13.2: losses of size, equipment and artillery, and what becomes of a lost unit."""

from ..game import Game
from ..setup.charts import GONE, LOSS_MARKS
from ..setup.counters import Slot

MOST_SIZE_LOSSES = 2


def spare_steps(game: Game, handle: str) -> int:
    """The size losses that it can take and live."""
    return min(MOST_SIZE_LOSSES - game.units[handle].size_losses, game.steps_left(handle))


def eliminate(game: Game, handle: str, rule: str, for_good: bool = False) -> None:
    counter, unit = game.counters[handle], game.strip(handle)
    if for_good or game.has(handle, "detachment") or game.has(handle, "spetsnaz"):  # 14.1, 14.3
        unit.eliminated = True
    else:
        unit.box = "pool" if game.has(handle, "vkk") else "replacements"  # 14.2
    if counter.kind == "cadre" and game.state.activation:
        game.activation.lost_cadres.append(handle)
    game.record("loss", rule, f"{handle} is eliminated.", counter.side, units=[handle])


def lose_size(game: Game, handle: str, kind: str = "loss") -> None:
    if not spare_steps(game, handle):
        eliminate(game, handle, "13.2.2")
        return
    game.units[handle].size_losses += 1
    text = f"{handle} falls to size {game.steps_left(handle)}."
    game.record(kind, "13.2.2", text, game.side_of(handle), units=[handle])


def lose_equipment(game: Game, handle: str, slot: Slot, steps: int, rule: str) -> None:
    unit, name = game.units[handle], game.counters[handle].carries(slot)
    if unit.hex and name and steps and unit.losses(slot) < GONE:
        setattr(unit, slot, min(GONE, unit.losses(slot) + steps))
        text = f"{handle}'s {name} is at {LOSS_MARKS[unit.losses(slot)]} (13.2.1)."
        game.note(rule, text, game.side_of(handle), units=[handle])


def lose_artillery(game: Game, hq: str) -> None:
    unit = game.units[hq]
    if unit.artillery < GONE and not unit.eliminated:
        unit.artillery += 1
        text = f"{hq}'s artillery is at {LOSS_MARKS[unit.artillery]}."
        game.note("13.2.3", text, game.side_of(hq), units=[hq])
