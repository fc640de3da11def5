"""What an event does by itself: open games, take results, keep deadlines and pair rounds."""

import hashlib
import textwrap
from collections.abc import Callable

from fulda.engine.core.sides import SIDES, enemy_of
from fulda.engine.core.view import Outcome
from fulda.play.durations import DAY, MINUTE
from fulda.play.games import annexes, flow, seating, silence
from fulda.play.games.match import Match
from fulda.play.refusals import Declined
from fulda.play.tasks import Task
from fulda.play.tournaments.event import Leg, Slot
from fulda.store.transaction import Transaction

from ..chat import markup, outbox, posts
from ..chat.controls import board_button, buttons
from ..chat.messages import Message, Undeliverable
from ..chat.services import ChatServices
from . import bulletins, digest, ladder, results, rounds
from .director import Director

RETRY_SECONDS = 10 * MINUTE
_NAME_IN_PLACE = 20

_LegJob = Callable[[Director, ChatServices, Slot, Leg], None]


def next_round(tx: Transaction, services: ChatServices, task: Task) -> None:
    if director := Director.open(tx, task.subject):
        rounds.advance(director)


def game_ended(tx: Transaction, services: ChatServices, task: Task) -> None:
    """Scheduled by the commit that ends the game, so no crash can come between the two."""
    if not (match := Match.open(tx, task.subject)):
        return
    ladder.count(match)
    if not (event := match.record.terms.event) or not (director := Director.open(tx, event)):
        return
    awaited = list(director.event.awaited())
    for slot in [slot for slot, leg in awaited if leg.held][:1]:
        director.schedule("event-place", slot)
    for slot in [slot for slot, leg in awaited if leg.game == match.record.id]:
        results.collect(director, slot)


JOBS: dict[str, Callable[[Transaction, ChatServices, Task], None]] = {
    "event-round": next_round,
    "result": game_ended,
    posts.DIGEST: digest.post,
}
"""By the kind that is stored with each."""


def lane(task: Task) -> str:
    """Jobs in one lane write one document: run together, all but one would be run again."""
    if task.kind == "result":  # Its subject is a game, but it writes a ladder and an event.
        return task.kind
    return task.subject if task.kind in JOBS else ""


def _for_awaited_game(kind: str) -> Callable[[_LegJob], _LegJob]:
    """Registers a job that lapses once its game's result is no longer wanted."""

    def register(job: _LegJob) -> _LegJob:
        def run(tx: Transaction, services: ChatServices, task: Task) -> None:
            slot = Slot(*map(int, task.detail.split()))
            director = Director.open(tx, task.subject)
            if director and (leg := dict(director.event.awaited()).get(slot)):
                job(director, services, slot, leg)

        JOBS[kind] = run
        return job

    return register


@_for_awaited_game("event-place")
def open_place(director: Director, services: ChatServices, slot: Slot, leg: Leg) -> None:
    """Stored before the game is made, so that trouble with the game opens no second place."""
    event = director.event
    if not leg.channel:
        players = event.meeting(slot).seated(slot.leg)
        east, west = (_brief(event.name_of(player)) for player in players)
        name = f"{_brief(event.name)} {slot.label} {east} v {west}"
        guests = [person.id for player in players for person in event.members(player)]
        try:
            seating.check_room_for_game(director.tx, services, event.channel)
            leg.channel = services.rooms.open_channel(event.channel, name, guests)
            annexes.opened(director.tx, leg.channel, event.channel)
        except (Declined, Undeliverable) as error:
            _hold(director, slot, leg, str(error))
            return
    director.schedule("event-game", slot)


def _brief(name: str) -> str:
    return "".join(textwrap.wrap(name, _NAME_IN_PLACE)[:1])


def _hold(director: Director, slot: Slot, leg: Leg, why: str) -> None:
    event = director.event
    if not any(other.held for _, other in event.awaited()):
        text = f"Game {slot.label} must wait, and opens as soon as it can. {why}"
        director.announce(text, event.organiser_ids)
    leg.held = True
    director.schedule("event-place", slot, director.tx.now + RETRY_SECONDS)
    rounds.move_on(director)


@_for_awaited_game("event-game")
def open_game(director: Director, services: ChatServices, slot: Slot, leg: Leg) -> None:
    tx, event = director.tx, director.event
    if leg.game or not leg.channel:
        return
    if not seating.is_free(tx, leg.channel):
        leg.channel = None
        director.schedule("event-place", slot)
        return
    try:
        match = seating.open_game(tx, services, leg.channel, event.terms)
    except Declined as error:
        _hold(director, slot, leg, str(error))
        return
    if services.seed is not None:
        # A round's games open in no fixed order, and a script's dice must not depend on it.
        seeded = f"{services.seed} {event.id} {slot} {leg.replayed}"
        match.record.secret = hashlib.sha256(seeded.encode()).hexdigest()[:32]
    leg.game, leg.opened, leg.held = match.record.id, tx.now, False
    for side, entrant in zip(SIDES, event.meeting(slot).seated(slot.leg), strict=True):
        for person in event.members(entrant):
            seating.sit(match, side, person)
    due = deadline(director, slot, leg, match)
    posts.announce(match, f"Tournament game {slot.label}.", bulletins.welcome(event, match, due))
    seating.changed(match, "east")
    director.schedule("event-deadline", slot, due - _warning(director))
    if event.rounds[-1].posted:
        director.post(Message(text=bulletins.fixture(event, slot)))
    rounds.move_on(director)


def deadline(director: Director, slot: Slot, leg: Leg, match: Match) -> float:
    """It runs from the game's opening, and not while the bot is down or cannot post there."""
    event = director.event
    away = silence.forgiven(director.tx, match.record, leg.opened)
    return leg.opened + event.round_seconds + event.rounds[slot.round].extension + away


def _warning(director: Director) -> float:
    return min(DAY, director.event.round_seconds / 4)


@_for_awaited_game("event-deadline")
def keep_deadline(director: Director, services: ChatServices, slot: Slot, leg: Leg) -> None:
    match, now = director.match(leg), director.tx.now
    if not match or not match.running:
        return
    due, meeting = deadline(director, slot, leg, match), director.event.meeting(slot)
    if now < due:
        if not leg.warned and now >= due - _warning(director):
            leg.warned = True
            ids = [person.id for side in SIDES for person in match.record.people(side)]
            text = f"This game is adjudicated if it is not over by {markup.moment(due)}."
            text = " ".join([text, *map(markup.mention, ids)])
            outbox.post(match, Message(text=text, rows=buttons(board_button(match)), ping=ids))
        due -= 0 if leg.warned else _warning(director)
        director.schedule("event-deadline", slot, silence.next_look(director.tx, match.record, due))
        return
    side = match.record.waiting
    mover = meeting.seated(slot.leg)[SIDES.index(side)] if side else None
    if side and mover not in results.present(director, meeting):
        reason = f"The {match.side_name(side)} side had not turned up by the round's deadline."
        flow.end(match, Outcome(winner=enemy_of(side), reason=reason), "forfeit")
    else:
        results.adjudicate(match)


@_for_awaited_game("event-claim")
def claim_lapses(director: Director, services: ChatServices, slot: Slot, leg: Leg) -> None:
    results.collect(director, slot)
