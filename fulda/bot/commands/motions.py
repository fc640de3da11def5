"""Answering a judge who has a stake, and so has had to ask."""

from dataclasses import replace

from fulda.play.games import log
from fulda.play.games.match import Match
from fulda.play.games.record import Motion
from fulda.play.refusals import Declined

from ..chat import markup
from ..chat.messages import Reply
from ..tournaments import bulletins
from .call import Call, say
from .consent import Court, index_in, number, papers
from .table import named


def _open(call: Call, court: Court) -> Motion:
    motion = papers(court).motion
    if not motion or call.keys not in ([], [number(motion)]):
        raise Declined("That request is no longer open." if call.keys else "Nothing is asked.")
    return motion


def accept(call: Call, court: Court) -> Reply:
    """The last agreement sends the judge's command again, so that every check is made afresh."""
    motion, me = _open(call, court), index_in(court, call.person)
    if me not in motion.asked or me in motion.agreed:
        raise Declined("That request does not wait for you.")
    if isinstance(court, Match):
        judge, place = court.record.players[motion.by], court.record.channel
        what = log.named(court.record, motion.what, markup.name)
    else:
        judge, place = court.event.people[motion.by], court.event.channel
        what = bulletins.named(court.event, motion.what)
    if motion.replaces and not call.keys:
        raise Declined(f"The request is now to {what}. `{call.act} {number(motion)}` agrees.")
    motion.agreed.append(me)
    court.announce(f"{court.tag(call.person)} agrees to {motion.what}.")
    if len(motion.agreed) < len(motion.asked):
        return say("You have agreed. It waits for the others.")
    papers(court).motion = None
    request = replace(
        call.request,
        person=judge,
        moderator=motion.manager,
        channel=place,
        direct=False,
        stamp=papers(court).id,
        text=motion.command,
    )
    found, rest = named(motion.command)
    found.handler(Call(call.tx, call.services, request, rest, agreed=motion))
    return say("Agreed.")


def decline(call: Call, court: Court) -> Reply:
    motion, me = _open(call, court), index_in(court, call.person)
    if me not in (motion.by, *motion.asked):
        raise Declined("That request does not wait for you.")
    papers(court).motion = None
    verb = "withdraws" if me == motion.by else "declines"
    court.announce(f"{court.tag(call.person)} {verb} the request to {motion.what}.")
    return say("Declined.")
