"""Entering an event, and leaving it."""

from typing import Literal

from fulda.engine.core.errors import quoted
from fulda.engine.core.text import fold, tidy
from fulda.play import directory
from fulda.play.games.record import Record, game_key, mark
from fulda.play.people import Person, Workspace
from fulda.play.refusals import Declined
from fulda.play.tournaments.event import (
    MAX_ENTRANTS,
    Entrant,
    Entries,
    Event,
    Meeting,
    Slot,
    entries_key,
)
from fulda.play.tournaments.pairings import History
from fulda.store.transaction import Transaction

from . import ladder, results
from .director import Director


def enter(director: Director, person: Person, team: str) -> None:
    event, who = director.event, director.tag(person)
    if (number := event.entrant_of(person.id)) is not None:
        _return(director, number)
    elif _has_ruled(director, person):
        raise Declined("You have ruled on this tournament's games, so you cannot enter it.")
    elif any(event.index_of(person.id) in each.members + each.others for each in event.entrants):
        raise Declined("You have already played in this tournament, and cannot enter afresh.")
    elif team and (found := _team(event, team)):
        if event.begun:
            raise Declined("Teams are fixed once the tournament has begun.")
        if len(found.members) >= event.team_size:
            raise Declined(f"{quoted(found.team)} is full: a team has {event.team_size} players.")
        found.members.append(director.person(person))
        director.announce(f"{who} joins the team of {{p{found.members[0]}}}.")
    else:
        if len(event.entrants) >= (most := MAX_ENTRANTS[event.format]):
            raise Declined(f"The tournament is full: its format takes {most} entrants.")
        checked_in = event.stage == "check-in"
        event.entrants.append(
            Entrant(members=[director.person(person)], team=team, checked_in=checked_in)
        )
        entering = "enters a team" if team else "enters"
        director.announce(f"{who} {entering}, which makes {len(event.active)}.")
        if event.rounds:
            _fit_in(director, len(event.entrants) - 1)


def _has_ruled(director: Director, person: Person) -> bool:
    event = director.event
    legs = (leg for meetings in event.pairings for meeting in meetings for leg in meeting.legs)
    known = set(directory.profile(director.tx, director.workspace, person.id).past_games)
    games = [director.tx.peek(Record, game_key(leg.game)) for leg in legs if leg.game in known]
    contests: list[Event | Record] = [event, *filter(None, games)]
    return any(each.index_of(person.id) in each.judges for each in contests)


def name_key(name: str) -> str:
    """What a name is matched by. One with no letter or digit, such as an emoji, is itself."""
    return fold(name) or "".join(tidy(name).replace("\ufe0f", "").split())


def _team(event: Event, name: str) -> Entrant | None:
    return next((each for each in event.entrants if name_key(each.team) == name_key(name)), None)


def _check_rounds_remain(event: Event) -> None:
    if event.format == "swiss" and len(event.rounds) >= event.swiss_rounds:
        raise Declined("The last round is already paired.")


def _fit_in(director: Director, entrant: int) -> None:
    """A late entrant waits for the next round, or in a knockout takes the lowest seed's bye."""
    event = director.event
    _check_rounds_remain(event)
    if event.format != "knockout":
        return
    ties = event.rounds[0].meetings
    rival = 2 * len(ties) - 1 - entrant
    table = next((n for n, tie in enumerate(ties) if tie.players == [rival]), None)
    if table is None or len(event.rounds) > 1:
        raise Declined("A late entry to a knockout needs a bye in round 1, and none is left.")
    tie = History([]).seat(rival, entrant, table)
    results.restage(director, Slot(0, table), Meeting(**dict(tie)))


def _return(director: Director, number: int) -> None:
    event, entrant = director.event, director.event.entrants[number]
    if entrant.status == "in":
        raise Declined("You have already entered.")
    if entrant.status == "removed" or event.format == "knockout":
        raise Declined("You are out of this tournament.")
    _check_rounds_remain(event)
    entrant.status = "in"
    director.announce(f"{{e{number}}} is back for the next round.")


def withdraw(director: Director, person: str, status: Literal["withdrawn", "removed"]) -> None:
    """A team plays on while it has a member."""
    event = director.event
    number = event.entrant_of(person)
    assert number is not None
    entrant = event.entrants[number]
    if len(entrant.members) > 1:
        gone = [each for each in entrant.members if event.people[each].id == person]
        entrant.members = [each for each in entrant.members if each not in gone]
        entrant.others += gone if event.begun else []
    elif not event.begun:
        del event.entrants[number]
    else:
        results.concede(director, number)
        entrant.status = status


def erase(tx: Transaction, workspace: Workspace, person: str) -> None:
    """Remove a person from a server's events and ratings. Their results stay, with no name."""
    ladder.erase(tx, workspace, person)
    key = entries_key(workspace, person)
    for each in (tx.load(Entries, key) or Entries()).events:
        if not (director := Director.open(tx, each)):
            continue
        event = director.event
        index = next(i for i, known in enumerate(event.people) if known.id == person)
        event.people[index] = Person(id=person, name="a former player")
        if not event.over and event.entrant_of(person) is not None:
            withdraw(director, person, "removed")
        event.people[index] = Person(id="", name="a former player")
        event.motion = None
        if event.begun and not event.over:
            event.forgotten.setdefault(mark(event.id, person), index)
        event.organisers = [other for other in event.organisers if other != index]
    tx.delete(key)
