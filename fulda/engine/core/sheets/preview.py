"""What a sheet would do, worked out on the player's own view with none of the game's dice."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..game import Game
from ..orders import Order
from ..sides import Side
from ..text import Line
from ..title import Forecast
from ..view import Mark
from .sheet import Result, Run, Runner, check

_FACES = (1, 3, 6)


@dataclass
class Preview:
    run: Run
    forecasts: dict[int, dict[str, Forecast]]
    """By line number, then by the plain order as it was understood."""
    unsupplied: list[str]
    """Units that the sheet would leave out of supply, if its moves go as planned."""

    @property
    def marks(self) -> list[Mark]:
        return [mark for each in self.forecasts.values() for f in each.values() for mark in f.marks]


def preview(game: Game, side: Side, lines: Sequence[Line]) -> Preview:
    """Lines that the check refuses are `illegal`; the rest are shown as they would run."""
    shown = _rehearse(game, side, lines, _FACES[0])
    if game.waiting == side and not shown.run.having("illegal") and not shown.run.having("kept"):
        return shown
    failed = {result.line.number: result for result in check(game, side, lines)}
    for face in _FACES[1:]:
        doubtful = {r.line.number for r in shown.run.having("illegal")} - set(failed)
        if not doubtful:
            break
        other = _rehearse(game, side, lines, face)
        went = {_key(result): result for result in other.run.having("done")}
        for index, result in enumerate(shown.run.results):
            if result.line.number in doubtful and _key(result) in went:
                shown.run.results[index] = went[_key(result)]
                shown.forecasts[result.line.number] = other.forecasts.get(result.line.number, {})
    for index, result in enumerate(shown.run.results):
        if result.line.number in failed and _key(failed[result.line.number]) == _key(result):
            shown.run.results[index] = failed[result.line.number]
            shown.forecasts.pop(result.line.number, None)
        elif result.status == "illegal":
            result.status = "kept"
    shown.run.refused = bool(failed)
    return shown


def _key(result: Result) -> tuple[int, bool]:
    return result.line.number, bool(result.owed)


def _rehearse(game: Game, side: Side, lines: Sequence[Line], face: int) -> Preview:
    sandbox = game.sandbox(side, face)
    seen: list[tuple[int, Order, Forecast]] = []

    def watch(result: Result, order: Order) -> None:
        seen.append((result.line.number, order, game.title.forecast(sandbox, order)))

    run = Runner(sandbox, side, watch=watch).run(lines)
    forecasts: dict[int, dict[str, Forecast]] = {}
    for number, order, forecast in seen:  # Only now does each order name the hex that it chose.
        forecasts.setdefault(number, {})[str(order)] = forecast
    supplied = game.title.ground.supplied
    return Preview(run, forecasts, [h for h in sandbox.forces(side) if not supplied(sandbox, h)])


def after(game: Game, side: Side, lines: Sequence[Line]) -> tuple[Game, list[Mark]]:
    """The position if the lines go as well as they can, and the marks that lead to it."""
    sandbox = game.sandbox(side)
    marks: list[Mark] = []

    def watch(result: Result, order: Order) -> None:
        marks.extend(game.title.forecast(sandbox, order).marks)

    Runner(sandbox, side, watch=watch).run(lines)
    return sandbox, marks
