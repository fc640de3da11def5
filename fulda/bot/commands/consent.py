"""A judge's ruling, which waits for the players' agreement when the judge has a stake."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from fulda.engine.core.sides import SIDES
from fulda.engine.core.text import listed
from fulda.play.games.match import Match
from fulda.play.games.record import Motion, Record
from fulda.play.people import Person
from fulda.play.refusals import Declined
from fulda.play.roles import Footing
from fulda.play.tournaments.event import Event

from ..chat import markup, posts
from ..chat.controls import board_button, button, buttons
from ..chat.messages import Message, Reply
from ..tournaments import bulletins
from ..tournaments.director import Director
from .call import Call, say

Court = Match | Director
_LONGEST_COMMAND = 400


@dataclass(frozen=True)
class Ruling:
    """What the handler of a judge's command returns, having changed nothing."""

    court: Court
    what: str
    """Finishes "asks to", with people as tags."""
    affected: Sequence[Person]
    """Who must agree if the judge has a stake."""
    carry_out: Callable[[], str]
    """Returns the reply."""
    gives_stake: bool = False


def seniors(match: Match) -> list[Person]:
    """Whom a ruling on a game affects. In a lobby there is nothing yet to lose."""
    record = match.record
    return [person for side in SIDES for person in record.people(side)[:1] if record.state]


def papers(court: Court) -> Record | Event:
    return court.record if isinstance(court, Match) else court.event


def index_in(court: Court, person: Person) -> int:
    return court.player(person) if isinstance(court, Match) else court.person(person)


def number(motion: Motion) -> str:
    """Its buttons carry this, so that an old one cannot accept a newer."""
    return f"{zlib.crc32(motion.what.encode()) % 10_000:04}"


def settle(call: Call, ruling: Ruling, footing: Footing) -> Reply:
    court, me = ruling.court, call.person
    if footing is Footing.OWN_RIGHT:
        return say(ruling.carry_out())
    others = {person.id: person for person in ruling.affected if person.id != me.id}
    if footing is Footing.AS_JUDGE and not ruling.gives_stake:
        if others:
            papers(court).judges = sorted({*papers(court).judges, index_in(court, me)})
        return say(ruling.carry_out())
    if "" in others:
        raise Declined("You have a stake in that, and a player who would have to agree has gone.")
    asked = [index_in(court, person) for person in others.values()]
    if motion := call.agreed:
        if motion.what != ruling.what or not set(asked) <= set(motion.asked):
            raise Declined("Things have changed since that was asked. Decline it, to clear it.")
    elif asked:
        _ask(call, ruling, asked, list(others))
        names = listed([markup.name(person) for person in others.values()], limit=10)
        return say(
            f"You have a stake in that, so it waits for {names} to agree. "
            "A moderator with no stake can do it alone."
        )
    return say(ruling.carry_out())


def _ask(call: Call, ruling: Ruling, asked: list[int], ids: list[str]) -> None:
    court, old = ruling.court, papers(ruling.court).motion
    if isinstance(court, Match) and (proposal := court.record.proposal):
        raise Declined(f"The proposal of a {proposal.kind} is open. It must be answered first.")
    if old and old.what == ruling.what:
        raise Declined("That has already been asked.")
    motion = papers(court).motion = Motion(
        by=index_in(court, call.person),
        manager=call.asker.manager,
        command=f"{call.act} {call.text[:_LONGEST_COMMAND]}",
        what=ruling.what,
        asked=asked,
        replaces=bool(old),
    )
    text = f"{court.tag(call.person)}, who has a stake in it, asks to {ruling.what}."
    text += f" The request to {old.what} lapses." if old else ""
    answers = [(word.capitalize(), f"{word} {number(motion)}") for word in ("accept", "decline")]
    question = Message(text=" ".join([*map(markup.mention, ids), "Do you agree?"]), ping=ids)
    if isinstance(court, Match):
        replies = [button(court, label, f"game {line}") for label, line in answers]
        question.rows = buttons(*replies, board_button(court) if court.record.state else None)
        posts.announce(court, text, question)
    else:
        question.rows = buttons(*(bulletins.button(court.event, *each) for each in answers))
        court.announce(text)
        court.post(question)
