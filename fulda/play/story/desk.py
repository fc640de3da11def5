"""What the channel has yet to be told, and each turn's summary. Stored with the change."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel, Field

from fulda.engine.core.board import Hex
from fulda.engine.core.events import Event, PhaseReport
from fulda.engine.core.sides import SIDES
from fulda.engine.core.view import Track, View
from fulda.store.documents import Document

from ..durations import HOUR
from ..games import history, timeline
from ..games.match import Match
from ..games.record import game_key
from . import choosing, race
from .facts import Fact
from .race import Summary
from .scene import Scene, Sketch

QUIET_SECONDS = HOUR
"""What is held goes out by itself once the side at the table has been silent so long."""
JOB = "dispatch"
_ACTIVE = frozenset({"move", "flight", "retreat", "advance", "drop", "battle"})


class Held(BaseModel):
    """A phase that has ended and has not been told."""

    number: int
    """In the timeline."""
    turn: int
    active: bool
    """A unit moved or fought in it."""
    facts: list[Fact]
    opening: list[Track]
    """The tracks before it."""
    closing: list[Track]


class Desk(Document):
    latest: Sketch
    """The position that the last phase left."""
    dawn: dict[int, Sketch] = Field(default_factory=dict)
    """How each turn that is not wholly told began."""
    held: list[Held] = Field(default_factory=list)
    ended: list[int] = Field(default_factory=list)
    """Turns whose end has not been told. Set-up is turn 0."""
    today: list[Fact] = Field(default_factory=list)
    crossed: dict[str, int] = Field(default_factory=dict)
    """The moment at which each side first crossed each river."""
    enclaves: list[Hex] = Field(default_factory=list)
    """Hexes that set-up left in other hands than their country's."""


class Chronicle(Document):
    turns: dict[int, Summary] = Field(default_factory=dict)


class Part(NamedTuple):
    """What a dispatch has to tell of one game turn."""

    turn: int
    phases: list[Held]
    dawn: Sketch | None
    over: bool


def _key(match: Match) -> str:
    return game_key(match.record.id, "desk")


def _desk(match: Match) -> Desk:
    """A game that has none starts from the replay's last frame."""
    if not (desk := match.tx.peek(Desk, _key(match))):
        view = history.frame(match, match.record.frames) or match.game.view(None)
        desk = Desk(latest=Sketch.of(view))
    match.tx.save(_key(match), desk)
    return desk


def chronicle(match: Match) -> Chronicle:
    return match.tx.peek(Chronicle, game_key(match.record.id, "chronicle")) or Chronicle()


def _keep(match: Match, turns: dict[int, Summary]) -> None:
    match.tx.save(game_key(match.record.id, "chronicle"), Chronicle(turns=turns))


def active(events: Sequence[Event]) -> bool:
    return any(
        event.kind in ("move", "battle") or (event.mark and event.mark.kind in _ACTIVE)
        for event in events
    )


def facts_of(match: Match, report: PhaseReport) -> list[Fact]:
    """Weigh a phase that has ended. Call it before the replay has the phase's frame."""
    desk, record, turn = _desk(match), match.record, report.view.turn
    facts = choosing.find(Scene(match.rules, desk.latest, report), desk.crossed, desk.enclaves)
    for fact in facts:
        fact.turn, fact.moment = turn, record.moment
        if fact.kind == "crossing":
            desk.crossed[f"{fact.side} {fact.name}"] = record.moment
    return facts


def hold(match: Match, report: PhaseReport, number: int, facts: list[Fact]) -> None:
    desk, view = _desk(match), report.view
    desk.dawn.setdefault(view.turn, desk.latest)
    bombed = any(fact.kind == "bomb" and fact.at for fact in facts)
    if any(event.kind != "standing" for event in report.events):
        held = Held(
            number=number,
            turn=view.turn,
            active=active(report.events) or bombed,
            facts=facts,
            opening=desk.latest.tracks,
            closing=view.tracks,
        )
        desk.held.append(held)
    desk.latest = Sketch.of(view)
    desk.today += [fact for fact in facts if fact.kind not in ("march", "arrival")]


def summarize(match: Match, turn: int, position: Sketch) -> None:
    desk, game = _desk(match), match.game
    facts = [fact for fact in desk.today if fact.turn == turn]
    summary = Summary(
        turn=turn,
        name=game.turn_name(turn),
        turns=position.turns,
        courses=race.courses(position.tracks, game.state.history, turn),
        ahead=position.ahead,
        units={side: len(position.stands[side]) for side in SIDES},
        items=choosing.choose(facts),
        objectives=position.objectives,
    )
    _keep(match, chronicle(match).turns | {turn: summary})


def end_turn(match: Match, turn: int) -> None:
    """Its last phase is held, and none of the next turn's is."""
    desk = _desk(match)
    if turn:
        # A turn in which nothing was reported has left no position of its own.
        own = desk.latest.turn == turn
        summarize(match, turn, desk.latest if own else Sketch.of(match.game.view(None)))
    else:
        desk.enclaves = list(desk.latest.captured)
    desk.today = []
    desk.ended.append(turn)


def end_game(match: Match, view: View) -> None:
    if view.turn:
        summarize(match, view.turn, Sketch.of(view))


def wait_for_more(match: Match) -> None:
    """Each order puts off the telling, until the sitting ends or its player goes quiet."""
    desk = match.tx.peek(Desk, _key(match))
    if desk and (desk.held or desk.ended):
        match.schedule(JOB, match.tx.now + QUIET_SECONDS)


def worth_a_post(match: Match) -> bool:
    desk = match.tx.peek(Desk, _key(match))
    return bool(desk and (desk.ended or any(held.active for held in desk.held)))


def release(match: Match) -> list[Part]:
    """All that is held, which the caller must now post."""
    desk = match.tx.peek(Desk, _key(match))
    if not desk or not (desk.held or desk.ended):
        return []
    parts = [
        Part(
            turn, [h for h in desk.held if h.turn == turn], desk.dawn.get(turn), turn in desk.ended
        )
        for turn in sorted({*desk.ended, *(held.turn for held in desk.held)})
    ]
    desk.dawn = {turn: each for turn, each in desk.dawn.items() if turn not in desk.ended}
    desk.held, desk.ended = [], []
    match.tx.save(_key(match), desk)
    match.cancel(JOB)
    return parts


def rewind(match: Match, moment: int) -> None:
    """The game has gone back to a moment. What came after it never happened."""
    desk, view = _desk(match), match.game.view(None)
    turns, undone = chronicle(match).turns, desk.today
    if reopened := turns.get(view.turn):
        undone = [fact for item in reopened.items for fact in item.facts]
    desk.latest, desk.dawn = Sketch.of(view), {}
    desk.today = [fact for fact in undone if fact.moment <= moment]
    desk.crossed = {river: when for river, when in desk.crossed.items() if when <= moment}
    _keep(match, {turn: summary for turn, summary in turns.items() if turn < view.turn})


def report(match: Match, number: int) -> PhaseReport | None:
    """A phase by its number, however long ago it was told."""
    stop = timeline.stop(match, number)
    return timeline.at(match, stop) if stop else None
