"""Fitting Soviet divisions to the ground: mountain divisions (15.5) and regiments (15.6)."""

from collections.abc import Sequence
from contextlib import suppress

from fulda.engine.core.errors import Illegal
from fulda.engine.core.text import listed
from fulda.engine.core.title import Advice
from fulda.engine.staff.wording import sentence

from ..game import Game
from ..rules.movement import reorganizing
from . import weights


def _among_mountains(game: Game, handle: str) -> bool:
    if not (at := game.units[handle].hex or game.counters[handle].hex):
        return False
    around = [game.scenario.terrain(n).key for n in game.board.within(at, weights.SURROUNDINGS)]
    return sum(key in ("mountain", "pass") for key in around) >= weights.ALPINE * len(around)


def mountain_divisions(game: Game, question: reorganizing.Organizing) -> Advice:
    units = [h for h in question.units if game.commands(h) and _among_mountains(game, h)]
    text = f"take {listed(units)} for the mountains" if units else ""
    lines = [str(reorganizing.Mountain(units))] if units else []
    # The question closes itself once every division has changed.
    closing = ["done"] if units != question.units else []
    return Advice(sentence([text], "keep the divisions as they are"), lines + closing)


def break_down(game: Game, able: Sequence[str]) -> list[str]:
    """Split the divisions that have reached the Arctic, where only regiments can leave the road."""
    lines, arctic = [], game.scenario.region("arctic")
    for handle in able:
        regiments = reorganizing.forms(game, handle, "breakdown")
        if regiments and game.units[handle].hex in arctic and all(map(game.commands, regiments)):
            with suppress(Illegal):
                (order := reorganizing.Split(handle)).apply(game)
                lines.append(f"{order}  # for the wilderness")
    return lines
