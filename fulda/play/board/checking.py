"""The draft's lines, each with what it would do."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from fulda.engine.core import budget
from fulda.engine.core.game import Game
from fulda.engine.core.sheets import drafting, preview
from fulda.engine.core.text import split_sheet

from . import telling
from .standpoint import Standpoint, remembered
from .telling import Forecast, Why


@dataclass(frozen=True)
class DraftLine:
    number: int
    text: str
    status: str
    why: Why | None = None
    forecasts: list[Forecast] = field(default_factory=list)


@dataclass(frozen=True)
class Checked:
    lines: list[DraftLine]
    unsupplied: list[str]


def _previewed(point: Standpoint, game: Game, texts: list[str]) -> Checked:
    lines = split_sheet("\n".join(texts))
    found, told = preview.preview(game, point.side, lines), _unchecked(texts).lines
    for result in found.run.results:
        number, why = result.line.number, Why.of(result.refusal)
        forecasts = telling.forecasts(game, found.forecasts.get(number, {}))
        told[number - 1] = DraftLine(number, told[number - 1].text, result.status, why, forecasts)
    return Checked(told, found.unsupplied)


def _unchecked(texts: list[str]) -> Checked:
    lines = split_sheet("\n".join(texts))
    told = [DraftLine(x.number, x.text, "unchecked" if x.words else "comment") for x in lines]
    return Checked(told, [])


def _check(point: Standpoint) -> Checked:
    """The lines shown have been run already. Only if one fails is the whole sheet checked."""
    game, later = point.game, point.lines[point.shown :]
    apart = not later or (game.question and game.question.drafted)
    if not apart or not point.shown or any(verdict.refusal for verdict in point.verdicts):
        return _previewed(point, point.start, point.lines)
    order = drafting.understood(game, point.side, "\n".join(later))
    closing = ["done"] if order and drafting.needs_done(game, order) else []
    rest = _previewed(point, point.end, [*closing, *later])
    unled = closing and not drafting.begun(game, point.side, point.lines[: point.shown])
    if unled or any(line.status == "illegal" for line in rest.lines):
        return _previewed(point, point.start, point.lines)
    lines = [
        replace(line, status="done", forecasts=telling.forecasts(game, verdict.forecasts))
        if line.status == "unchecked"
        else line
        for line, verdict in zip(_unchecked(point.lines).lines, point.verdicts, strict=False)
    ]
    lines += rest.lines[len(closing) :]
    return Checked([replace(line, number=n) for n, line in enumerate(lines, 1)], rest.unsupplied)


def checked(point: Standpoint) -> Checked:
    if point.asked and point.lines:
        # A draft that is too heavy must still be shown, so that lines can be removed.
        with suppress(budget.Overworked):
            return remembered(("checked", point.key), lambda: _check(point))
    return _unchecked(point.lines)


def committed(point: Standpoint) -> frozenset[str]:
    """The units in the drafted attacks."""
    if point.shown == len(point.lines):
        return frozenset()
    later = checked(point).lines[point.shown :]
    return frozenset(h for line in later for each in line.forecasts for h in each.units)


def uncommitted(point: Standpoint) -> Game:
    """The position shown, for an order that must leave the drafted attacks their units."""
    game = point.end.sandbox(point.side)
    game.pledged = committed(point)
    return game
