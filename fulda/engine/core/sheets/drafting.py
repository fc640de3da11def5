"""A sheet that is written a touch at a time: how far it can be shown, and where a line belongs."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..errors import Refusal
from ..game import Game
from ..orders import Done, Forecast, Order, parse, says_done
from ..sides import Side
from ..text import Line, split_sheet
from .sheet import Result, Run, Runner

_FIGHTS = frozenset({"attack", "probe", "resolve", "strike"})


def _numbered(texts: Sequence[str]) -> list[Line]:
    """With a last line that is never run, so that nothing is rounded off for the sheet."""
    return split_sheet("\n".join([*texts, "done"]))


class _Die:
    """Shows one face, and says whether it has been rolled."""

    def __init__(self, face: int) -> None:
        self.face, self.rolled = face, False

    def __call__(self, sides: int) -> int:
        self.rolled = True
        return min(self.face, sides)


class Verdict(NamedTuple):
    refusal: Refusal | None
    forecasts: dict[str, Forecast]
    """By the plain orders that the line comes to."""


def _tried(
    sandbox: Game, side: Side, texts: Sequence[str], until: Callable[[Line], bool], first: int = 1
) -> tuple[Run, list[Verdict]]:
    """A verdict for each text. Those before number `first` get no forecast."""
    seen: list[tuple[int, Order, Forecast]] = []

    def watch(result: Result, order: Order) -> None:
        if result.line.number >= first:
            seen.append((result.line.number, order, sandbox.title.forecast(sandbox, order)))

    lines = _numbered(texts)
    run = Runner(sandbox, side, watch=watch, until=until).run(lines)
    refusals = {result.line.number: result.refusal for result in run.results if result.refusal}
    verdicts = [Verdict(refusals.get(line.number), {}) for line in lines[:-1]]
    for number, order, forecast in seen:  # Only now does each order name the hex that it chose.
        if not verdicts[number - 1].refusal:
            verdicts[number - 1].forecasts[str(order)] = forecast
    return run, verdicts


class Ahead(NamedTuple):
    game: Game
    """A sandbox, after the lines that are shown."""
    shown: list[tuple[str, Verdict]]
    """The lines that lead to it. The rest begin with a fight, or belong to a later step."""


def ahead(game: Game, side: Side, texts: Sequence[str], earlier: Ahead | None = None) -> Ahead:
    """Run a draft for as long as the position that it leaves is not made up by loaded dice.

    It may go on from an `earlier` draft for the same game, of which this is a longer one.
    """
    if earlier and (question := earlier.game.question) and question.drafted:
        done = [text for text, _ in earlier.shown]
        if done and list(texts[: len(done)]) == done:
            rest = ahead(earlier.game, side, texts[len(done) :])
            return Ahead(rest.game, earlier.shown + rest.shown)
    sandbox, sitting, die = game.sandbox(side), game.state.sittings, _Die(1)
    reached, sound = 0, True

    def until(line: Line) -> bool:
        nonlocal reached, sound
        question = sandbox.question
        sound = bool(
            question
            and (question.side, sandbox.state.sittings) == (side, sitting)
            and (question.drafted or not die.rolled)
        )
        reached = line.number - 1 if sound else reached
        return not sound or _waits(sandbox, side, line)

    sandbox.loaded = die
    run, verdicts = _tried(sandbox, side, texts, until)
    # A pause of the sheet's own has a reason, and comes in the middle of a line.
    if (sound and not run.pause) or not texts:
        return Ahead(sandbox, list(zip(texts[:reached], verdicts, strict=False)))
    return ahead(game, side, texts[: min(reached, len(texts) - 1)])


def _waits(game: Game, side: Side, line: Line) -> bool:
    question = game.question
    assert question
    try:
        order = parse(game, side, line.words)
    except Refusal:
        return False
    if isinstance(order, Done) or order.fights or order.kind in _FIGHTS:
        return True
    implied = game.title.touches.moving(game) and not question.drafted
    return not (order.anytime or implied or question.accepts(game, order))


def understood(game: Game, side: Side, text: str) -> Order | None:
    """The first order in the text, if it can be read."""
    with suppress(Refusal):
        return next((parse(game, side, x.words) for x in split_sheet(text) if x.words), None)
    return None


def moved(game: Game, side: Side, texts: Sequence[str]) -> Game:
    """A sandbox in which a draft's moves are made, none of its battles, and no phase is ended."""
    sandbox = game.sandbox(side)

    def still(line: Line) -> bool:
        order = understood(sandbox, side, line.text)
        return isinstance(order, Done) or bool(order and order.kind in {*_FIGHTS, "phases"})

    lines = [line for line in _numbered(texts)[:-1] if not still(line)]
    Runner(sandbox, side, until=still).run([*lines, _numbered(texts)[-1]])
    return sandbox


def needs_done(game: Game, order: Order) -> bool:
    """Whether the order is for the next step, to which only `done` would lead a new sheet."""
    question = game.question
    return bool(
        question
        and not (order.anytime or question.accepts(game, order))
        and not (question.minor(game) or question.optional)
        and question.leads_to(game, order)
    )


def begun(game: Game, side: Side, texts: Sequence[str]) -> bool:
    """Whether these lines, which lead to the game, end with an order for its open question."""
    orders = (understood(game, side, text) for text in reversed(texts))
    last = next(filter(None, orders), None)
    return bool(last and game.question and last.kind in game.question.takes)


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


def judge(game: Game, side: Side, texts: Sequence[str]) -> Verdict:
    """The last of these lines, as a sheet's check would: it is refused only if under every die."""
    last, verdicts = len(_numbered(texts)) - 1, []
    for face in range(1, 7):
        sandbox, die = game.sandbox(side), _Die(face)
        sandbox.loaded = die
        verdicts.append(_tried(sandbox, side, texts, lambda x: x.number > last, last)[1][-1])
        if not verdicts[-1].refusal or not die.rolled:
            break
    return verdicts[0] if verdicts[-1].refusal else verdicts[-1]
