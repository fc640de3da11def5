"""One more order, judged where it would go in the draft."""

from dataclasses import dataclass

from fulda.engine.core.errors import Refusal
from fulda.engine.core.orders import parse_line
from fulda.engine.core.sheets import drafting
from fulda.engine.core.text import split_sheet

from . import checking, telling
from .standpoint import Standpoint
from .telling import Forecast, Why


@dataclass(frozen=True)
class Tried:
    order: str
    why: Why | None
    forecasts: list[Forecast]


def tried(point: Standpoint, order: str) -> Tried:
    """Out of turn only its wording is checked, as it may be drafted for the next sitting."""
    try:
        split_sheet(order)
        if not point.asked:
            parse_line(point.game, point.side, order)
            return Tried(order, None, [])
    except Refusal as refusal:
        return Tried(order, Why.of(refusal), [])
    game, lines, question = point.game, point.lines, point.game.question
    index, closes = drafting.place(game, point.side, order, lines, point.shown)
    # A drafted step does not depend on how it was reached, so the lines shown need no second run.
    if question and question.drafted:
        own = drafting.understood(game, point.side, order)
        base = checking.uncommitted(point) if own and own.fights else point.end
        before = lines[point.shown : index]
        first = drafting.understood(game, point.side, "\n".join([*before, order]))
        before = ["done", *before] if first and drafting.needs_done(game, first) else before
    else:
        base, before = point.start, lines[:index]
        before = [*before, "done"] if closes else before
    verdict = drafting.judge(base, point.side, [*before, order])
    return Tried(order, Why.of(verdict.refusal), telling.forecasts(game, verdict.forecasts))
