"""A sheet that is written a touch at a time: how far it can be shown, and where a line belongs."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ..errors import Refusal
from ..game import Game
from ..orders import Done, Forecast, Order, parse, says_done
from ..sides import Side
from ..text import Line, split_sheet
from .sheet import Result, Runner

_FIGHTS = frozenset({"attack", "probe", "resolve", "strike"})


def _numbered(texts: Sequence[str]) -> list[Line]:
    """With a last line that is never run, so that nothing is rounded off for the sheet."""
    return split_sheet("\n".join([*texts, "done"]))


class Ahead(NamedTuple):
    game: Game
    """A sandbox, after the lines that are shown."""
    shown: int
    """How many lead to it. The rest begin with a fight, or belong to a later step."""


def ahead(game: Game, side: Side, texts: Sequence[str]) -> Ahead:
    """Run a draft for as long as the position that it leaves is not made up by loaded dice."""
    sandbox, sitting = game.sandbox(side), game.state.sittings
    reached, sound, rolled = 0, True, False

    def die(sides: int) -> int:
        nonlocal rolled
        rolled = True
        return 1

    def until(line: Line) -> bool:
        nonlocal reached, sound
        question = sandbox.question
        sound = bool(
            question
            and (question.side, sandbox.state.sittings) == (side, sitting)
            and (question.drafted or not rolled)
        )
        reached = line.number - 1 if sound else reached
        return not sound or _waits(sandbox, side, line)

    sandbox.loaded = die
    run = Runner(sandbox, side, until=until).run(_numbered(texts))
    # A pause of the sheet's own has a reason, and comes in the middle of a line.
    if (sound and not run.pause) or not texts:
        return Ahead(sandbox, reached)
    return ahead(game, side, texts[: min(reached, len(texts) - 1)])


def _waits(game: Game, side: Side, line: Line) -> bool:
    question = game.question
    assert question
    try:
        order = parse(game, side, line.words)
    except Refusal:
        return False
    if isinstance(order, Done) or order.kind in _FIGHTS:
        return True
    implied = game.title.touches.moving(game) and not question.drafted
    return not (order.anytime or implied or question.accepts(game, order))


def understood(game: Game, side: Side, text: str) -> Order | None:
    """The first order in the text, if it can be read."""
    with suppress(Refusal):
        return next((parse(game, side, x.words) for x in split_sheet(text) if x.words), None)
    return None


def needs_done(game: Game, order: Order) -> bool:
    """Whether the order is for the next step, to which only `done` would lead a new sheet."""
    question = game.question
    return bool(
        question
        and not (order.anytime or question.accepts(game, order))
        and not (question.minor(game) or question.optional)
        and question.leads_to(game, order)
    )


class Place(NamedTuple):
    after: int
    """How many of the draft's lines come before the new one."""
    closes: bool
    """It ends the step that is shown, and no line before it has."""


def place(game: Game, side: Side, text: str, texts: Sequence[str], shown: int) -> Place:
    """`game` is as `shown` lines leave it. Moves go before attacks, and those before `done`."""
    question, lines = game.question, split_sheet("\n".join(texts))
    later = [line for line in lines[shown:] if line.words]
    order = understood(game, side, text)
    here = question and order and (order.anytime or question.accepts(game, order))
    if question and here and (question.drafted or question.topic):
        return Place(shown, False)
    closes = bool(order and needs_done(game, order))
    if later and says_done(later[-1].words) and not (closes and len(later) == 1):
        return Place(later[-1].number - 1, False)
    return Place(len(texts), closes and not later)


class Verdict(NamedTuple):
    refusal: Refusal | None
    forecasts: dict[str, Forecast]
    """By the plain orders that the line comes to."""


def judge(game: Game, side: Side, texts: Sequence[str]) -> Verdict:
    """The last of these lines, as a sheet's check would: it is refused only if under every die."""
    lines, verdicts = _numbered(texts), []
    for face in range(1, 7):
        verdict, chancy = _rehearse(game.sandbox(side, face), side, lines)
        verdicts.append(verdict)
        if not verdict.refusal or not chancy:
            break
    return verdicts[0] if verdicts[-1].refusal else verdicts[-1]


def _rehearse(sandbox: Game, side: Side, lines: Sequence[Line]) -> tuple[Verdict, bool]:
    last, seen = len(lines) - 1, []

    def watch(result: Result, order: Order) -> None:
        if result.line.number == last:
            seen.append((order, sandbox.title.forecast(sandbox, order)))

    run = Runner(sandbox, side, watch=watch, until=lambda line: line.number > last).run(lines)
    refusal = next((r.refusal for r in run.results if r.line.number == last), None)
    forecasts = {} if refusal else {str(order): forecast for order, forecast in seen}
    return Verdict(refusal, forecasts), any(result.revealed for result in run.results)
