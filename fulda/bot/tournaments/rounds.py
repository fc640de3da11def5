"""Starting an event, pairing each round, and crowning the champion."""

from fulda.play.games import library
from fulda.play.tournaments import knockout, round_robin, swiss
from fulda.play.tournaments.event import Entrant, Event, Leg, Meeting, Round, Slot
from fulda.play.tournaments.pairings import Pairing

from ..chat.messages import Message
from . import bulletins, charts, ladder
from .director import Director


def start(director: Director) -> None:
    """Seed the field by rating, then by order of entry."""
    tx, event = director.tx, director.event
    rated = ladder.read(tx, director.workspace, library.scenario(tx, event.terms.data).title.id)

    def strength(entrant: Entrant) -> float:
        skills = [rated.skill(event.people[member].id).mu for member in entrant.members]
        return sum(skills) / len(skills)

    event.entrants.sort(key=strength, reverse=True)
    event.stage, event.starters = "running", len(event.entrants)
    if event.format == "swiss":
        event.swiss_rounds = event.planned_rounds
    director.schedule("event-round")


def _next_pairings(event: Event) -> list[Pairing]:
    if event.format == "knockout":
        return knockout.pair(len(event.entrants), event.pairings)
    if event.format == "round-robin":
        return round_robin.pair(len(event.entrants), event.starters, event.pairings)
    if len(event.rounds) >= event.swiss_rounds or len(event.active) < 2:
        return []
    return swiss.pair(event.active, event.pairings, sides=not event.mirrored)


def advance(director: Director) -> None:
    """Begin the next round, or end the event, if every result is in."""
    event = director.event
    if event.stage != "running" or any(event.undecided()):
        return
    if not (pairings := _next_pairings(event)):
        event.close("finished")
        crown(director)
        return
    if event.rounds and event.format != "knockout":
        title = f"**Standings after round {len(event.rounds)}**"
        director.post(Message(text=title, pictures=[charts.standings(event)]))
    event.motion = None
    event.rounds.append(Round(meetings=[Meeting(**dict(pairing)) for pairing in pairings]))
    for slot, _ in list(event.undecided()):
        convene(director, slot)
    move_on(director)


def convene(director: Director, slot: Slot) -> None:
    """Have a meeting's games opened, unless a withdrawal has settled it already."""
    event, meeting = director.event, director.event.meeting(slot)
    present = [player in event.active for player in meeting.players]
    if all(present):
        meeting.legs = [Leg() for _ in range(1 + event.mirrored)]
        for leg in range(len(meeting.legs)):
            director.schedule("event-place", slot._replace(leg=leg))
    else:
        meeting.points, meeting.forfeit = [float(each) for each in present], True


def move_on(director: Director) -> None:
    """Post the pairings once each game has been tried, and call the next round when it is due."""
    event = director.event
    if event.stage != "running" or not event.rounds:
        return
    if not event.rounds[-1].posted and all(leg.game or leg.held for _, leg in event.awaited()):
        event.rounds[-1].posted = True
        director.post(bulletins.pairings(event, len(event.rounds) - 1))
    if not any(event.undecided()):
        director.schedule("event-round")


def crown(director: Director) -> None:
    event = director.event
    champion = event.champion
    if champion is None:
        director.announce("The tournament is over, and nobody is left to be champion.")
    else:
        members = [person.id for person in event.members(champion)]
        director.announce(f"The tournament is over. **{{e{champion}}} is the champion.**", members)
    director.post(bulletins.standings(event))
