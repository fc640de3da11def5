"""Lets players into a channel that was made for their game, and archives it afterwards."""

import logging

from fulda.play.games import annexes, seating
from fulda.play.games.match import Match
from fulda.play.tasks import Task
from fulda.play.tournaments.event import Venue, venue_key
from fulda.store.transaction import Transaction

from ..chat import markup, outbox
from ..chat.controls import board_button, button, buttons
from ..chat.messages import Message, Undeliverable
from ..chat.services import ChatServices
from ..tournaments.director import Director

log = logging.getLogger(__name__)


def admit(tx: Transaction, services: ChatServices, task: Task) -> None:
    match = Match.open(tx, task.subject)
    if not match or match.record.result:
        return
    record = match.record
    person = record.players[int(task.detail)]
    if not person.id:
        return
    try:
        services.rooms.admit(record.channel, person.id)
    except Undeliverable as error:
        there = f"to {markup.link(record.channel)}. {error}"
        if record.sides_of(person.id):
            text = "Your clock runs all the same, but you can play by direct message."
            rows = buttons(button(match, "Play", "status", primary=True), board_button(match))
        else:
            text = "You are offered a seat in the game there."
            sides = [
                side
                for side, seats in record.invited.items()
                if any(seat.player == int(task.detail) for seat in seats)
            ]
            rows = buttons(
                *(button(match, f"Join {match.side_name(s)}", f"join {s}") for s in sides)
            )
        if rows:
            told = Message(text=f"I could not add you {there} {text}", rows=rows)
            outbox.whisper(tx, match.workspace, person.id, told)
        text = f"I could not add {markup.name(person)} {there}"
        if record.terms.event and (director := Director.open(tx, record.terms.event)):
            ids = list(filter(None, director.event.organiser_ids))
            director.post(Message(text=" ".join([text, *map(markup.mention, ids)]), ping=ids))
        else:
            outbox.post(match, Message(text=text))


def archive(tx: Transaction, services: ChatServices, task: Task) -> None:
    """Not once the channel has found another use."""
    match = Match.open(tx, task.subject)
    if not match or not match.record.result or not annexes.parent(match):
        return
    channel = match.record.channel
    latest = seating.game_in(tx, channel)
    if (latest and latest.record.id != match.record.id) or tx.peek(Venue, venue_key(channel)):
        return
    try:
        services.rooms.archive(channel)
    except Undeliverable as error:
        log.warning("Channel not archived: %s", error, extra={"key": channel.key})
    tx.delete(annexes.key(channel))


JOBS = {"admit": admit, "archive": archive}
