"""The draft's lines, each with what it would do."""

from dataclasses import dataclass, field

from fulda.engine.core import budget
from fulda.engine.core.sheets import preview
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


def checked(point: Standpoint) -> Checked:
    lines = split_sheet("\n".join(point.lines))
    plain = {
        line.number: DraftLine(line.number, line.text, "unchecked" if line.words else "comment")
        for line in lines
    }

    def check() -> Checked:
        found, told = preview.preview(point.start, point.side, lines), dict(plain)
        for result in found.run.results:
            number, why = result.line.number, Why.of(result.refusal)
            forecasts = telling.forecasts(point.game, found.forecasts.get(number, {}))
            told[number] = DraftLine(number, told[number].text, result.status, why, forecasts)
        return Checked(list(told.values()), found.unsupplied)

    if point.asked and any(line.words for line in lines):
        try:
            return remembered(("checked", point.key), check)
        except budget.Overworked:  # Its lines must still be shown, so that they can be removed.
            pass
    return Checked(list(plain.values()), [])


def committed(point: Standpoint) -> frozenset[str]:
    """The units in the drafted attacks."""
    if point.shown == len(point.lines):
        return frozenset()
    later = checked(point).lines[point.shown :]
    return frozenset(h for line in later for each in line.forecasts for h in each.units)
