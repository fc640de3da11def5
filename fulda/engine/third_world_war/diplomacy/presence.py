"""20.3.8 and 20.4.3.5: what follows when a superpower's unit enters a country."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...core.board import Hex
from ...core.sides import enemy_of
from .charts import IRAN, SUPERPOWERS

if TYPE_CHECKING:
    from ..war import War


def note(game: "War", handle: str, path: Sequence[Hex]) -> None:
    state, side, country = game.state.diplomacy, game.side_of(handle), game.scenario.country
    if game.nation(handle) != SUPERPOWERS[side]:
        return
    entered = {country[at] for at in path} - {""}
    if side == "west" and IRAN in entered and state.us_in_iran is None:
        state.us_in_iran = game.state.turn
    if state.conflict or game.clock("war") is not None:
        return
    for at, stack in game.stacks[enemy_of(side)].items():
        if country[at] in entered and SUPERPOWERS[enemy_of(side)] in map(game.nation, stack):
            state.conflict = True
            text = f"US and Soviet forces are both in {game.scenario.nation_name(country[at])}: "
            game.record("conflict", "20.4.3.5", f"{text}either side may now mobilize.", side)
            return
