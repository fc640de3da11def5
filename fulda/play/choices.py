"""The open question and its offers, on the position as the player has drafted it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from fulda.engine.core.errors import Refusal
from fulda.engine.core.game import Game
from fulda.engine.core.orders import parse_line
from fulda.engine.core.scenario import Hint
from fulda.engine.core.sides import Side
from fulda.engine.core.steps import Offers, Prompt
from fulda.engine.core.view import Mark, Table, View

from . import drafts
from .games import fronts, teams
from .games.match import Match
from .visit import Player, Visit


@dataclass(frozen=True)
class Choice:
    question: str
    """Its name."""
    drafted: bool
    """An offer's order belongs in the draft. Otherwise it is given at once."""
    offers: Offers | None
    """None if the senior commander decides this, and the player is not that."""
    prompt: Prompt | None
    """Until a pick is made. Its example is empty if that is a teammate's to give."""
    hint: Hint | None
    charts: list[Table]
    """What the player needs to see, in place of the whole map."""
    view: View
    marks: list[Mark]
    """The draft's moves, which lead to the view."""
    fronts: dict[str, int]
    """How many units are yet to act on each front, if that is on several."""
    front: str
    """The one of those to which the offers are narrowed."""


def choice(visit: Visit, picks: Sequence[str] = ()) -> Choice:
    player = visit.asked
    side = player.side
    game, marks = drafts.planned(player)
    question = game.question
    assert question
    busy, front = busy_fronts(player, game)
    offers = prompt = None
    if player.senior or not question.senior:
        offers = offered(game, front, picks)
        prompt = None if picks else prompted(game, front)
    displays = game.title.displays(player.game, side) if question.charts else {}
    return Choice(
        question=question.name,
        drafted=question.drafted,
        offers=offers,
        prompt=prompt,
        hint=hint(player.match, game),
        charts=[displays[name] for name in question.charts],
        view=game.view(side),
        marks=marks,
        fronts=busy,
        front=front,
    )


def busy_fronts(player: Player, game: Game) -> tuple[dict[str, int], str]:
    """`Choice.fronts` and `Choice.front`."""
    on_fronts = game.question.idle(game) if game.question and game.scenario.fronts else ()
    idle = Counter(fronts.of_unit(game, handle) for handle in on_fronts)
    busy = dict(idle) if len(idle) > 1 else {}
    front = player.match.record.attending.get(player.seat.player, "")
    return busy, front if front in busy else ""


def _on_front(game: Game, front: str) -> AbstractContextManager[None]:
    return teams.commanding(game, fronts.units_on(game, [front]) if front else game.commanded)


def offered(game: Game, front: str, picks: Sequence[str]) -> Offers:
    question = game.question
    assert question
    with _on_front(game, front):
        offers = question.offers(game, picks)
    return offers._replace(
        offers=[o for o in offers.offers if _theirs(game, question.side, o.order)]
    )


def prompted(game: Game, front: str) -> Prompt:
    question = game.question
    assert question
    with _on_front(game, front):
        prompt = question.prompt(game)
        return (
            prompt if _theirs(game, question.side, prompt.example) else prompt._replace(example="")
        )


def attend(visit: Visit, front: str) -> None:
    """Narrow the offers to one front. Anything else widens them to all."""
    player = visit.player_for("attend")
    known = front in player.match.scenario.fronts
    player.match.record.attending[player.seat.player] = front if known else ""


def hint(match: Match, game: Game) -> Hint | None:
    """The scenario's hint for the open question, if it has one. Hints lean on the staff."""
    if not match.record.terms.staff_allowed:
        return None
    question = game.question
    assert question
    fitting = [
        each
        for each in game.scenario.outline.hints
        if each.question in ("", question.name)
        and each.side in (None, question.side)
        and each.turn in (None, game.state.turn)
        and (not each.unit or each.unit in question.idle(game))
    ]
    return min(fitting, key=lambda each: (not each.question, each.turn is None), default=None)


def _theirs(game: Game, side: Side, order: str) -> bool:
    """False if it would be refused for naming a teammate's unit."""
    named = (word for word in order.split() if word in game.scenario.counters)
    if all(game.commands(handle) or game.side_of(handle) != side for handle in named):
        return True
    try:
        parse_line(game, side, order)
    except Refusal:
        return False
    return True
