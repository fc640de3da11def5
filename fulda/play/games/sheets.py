"""Running a player's sheet on a stored game, so that no die which it rolls can be taken back."""

import logging
import math
from collections.abc import Sequence
from contextlib import suppress

from fulda.engine.core import budget
from fulda.engine.core.errors import Malformed
from fulda.engine.core.sheets import sheet
from fulda.engine.core.sheets.sheet import Run
from fulda.engine.core.sides import Side
from fulda.engine.core.text import Line, split_sheet
from fulda.store.base import Conflict, Unavailable

from .match import Match

logger = logging.getLogger(__name__)


def give(match: Match, side: Side, lines: Sequence[Line]) -> Run:
    record, game = match.record, match.game
    try:
        return sheet.give(game, side, lines, record.trail)
    except sheet.Broken as broken:
        if isinstance(broken.__cause__, Conflict | Unavailable):  # From before the first die.
            raise broken.__cause__ from None
        logger.exception("A sheet broke", extra={"key": record.id})
        # The game in hand is half changed. The same dice bring a fresh one to the line before.
        fresh = match.scenario.title.open(match.scenario, record.state)
        fresh.state.dice.secrets, fresh.commanded = game.state.dice.secrets, game.commanded
        match.replace_game(fresh)
        record.trail.clear()
        with budget.allowing(math.inf):
            return sheet.Runner(fresh, side).run(lines, broken.sound)


def rest(run: Run, draft: str) -> str:
    """What stays in the draft. It is always within a sheet's limits, as the draft itself was."""
    kept = [result.line for result in run.having("kept")]
    # Skipped lines stay as comments: nothing is lost, and nothing blocks the next run.
    skipped = [f"# skipped: {result.line.text}" for result in run.having("illegal")]
    for comments in (skipped, []):
        with suppress(Malformed):
            split_sheet(text := "\n".join([*comments, *(line.text for line in kept)]))
            return text
    # An order that the enemy cut short has outgrown the limits, so it goes back as it was typed.
    return "\n".join(line.text for line in split_sheet(draft)[kept[0].number - 1 :])
