"""A game's news as posts. `hear` listens to every transaction, whichever interface began it."""

from typing import assert_never

from fulda.engine.core.sides import enemy_of
from fulda.play import tasks
from fulda.play.durations import DAY
from fulda.play.games import log, news
from fulda.play.games.match import Match
from fulda.store.transaction import Transaction

from . import debriefs, dispatches, finale, followers, markup, notices, outbox, reports, summaries
from .controls import button, buttons
from .messages import Message

DIGEST = "event-digest"


def hear(tx: Transaction, item: news.News) -> None:
    match item:
        case log.Notice(record, text):
            outbox.send(tx, record.channel, Message(text=log.named(record, text, markup.name)))
        case news.Began(match, view, commitment):
            outbox.post(match, reports.opening_post(match, view, commitment))
        case news.DispatchDue(match):
            dispatches.send(match)
        case news.TurnEnded(match):
            followers.alert(match)
            _alert_tournament(match)
        case news.Ended(match, result, view):
            outbox.post(match, finale.page(match, result, view))
            followers.alert(match)
        case news.Debriefed(match, debrief):
            outbox.post(match, debriefs.page(match, debrief))
        case news.HandedOff(match, side, people):
            notices.hand_off(match, side, people)
        case news.TeammatesCalled(match, people):
            text = f"your units can act. Say `done` when they have. **{match.heading}**"
            notices.summon(match, people, [text])
        case news.TeammatesFinished(match, side):
            text = f"your teammates have finished. **{match.heading}**"
            notices.summon(match, match.record.people(side)[:1], [text])
        case news.Reminder(match, person):
            notices.nudge(match, person)
        case news.TimeUp(match, side, text):
            rows = buttons(
                button(match, "Claim the win", "game claim win"),
                button(match, "Open the seat", "game claim seat"),
                button(match, "Seat the computer", "game claim computer"),
            )
            _lead(match, text, notices.calling(match, enemy_of(side), "may wait, or:", rows))
        case news.SeatOpened(match, claimable):
            claim = button(match, "Claim the win", "game claim win") if claimable else None
            rows = summaries.join_buttons(match) + buttons(claim)
            text = f"A seat is open. {summaries.roster(match)}"
            outbox.post(match, Message(text=text, rows=rows))
        case _:
            assert_never(item)


def _alert_tournament(match: Match) -> None:
    """Every turn that ends on one day asks for the same digest, at that day's end."""
    if event := match.record.terms.event:
        due = (match.tx.now // DAY + 1) * DAY
        tasks.schedule(match.tx, match.workspace, tasks.Task(kind=DIGEST, subject=event), due)


def announce(match: Match, text: str, message: Message) -> None:
    """Log a notice, and post it at the head of a message."""
    match.note(text)
    _lead(match, text, message)


def _lead(match: Match, text: str, message: Message) -> None:
    message.text = f"{log.named(match.record, text, markup.name)} {message.text}".strip()
    outbox.post(match, message)
