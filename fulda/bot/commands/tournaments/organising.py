"""What a tournament's organisers, and moderators, can do."""

from collections.abc import Iterable

from fulda.engine.core.text import counted, listed
from fulda.play import durations, stakes
from fulda.play.people import Person
from fulda.play.refusals import Declined
from fulda.play.roles import Role
from fulda.play.tournaments import knockout
from fulda.play.tournaments.event import Event, Meeting, Slot

from ...chat import markup
from ...chat.controls import buttons
from ...chat.messages import Message, Reply
from ...tournaments import bulletins, charts, entries, results, rounds
from ...tournaments.director import Director
from .. import motions
from ..call import Call, say
from ..consent import Ruling
from ..table import command
from . import entering, verdicts
from .founding import check_permissions

MAX_ORGANISERS = 10


def _organising(call: Call) -> tuple[Director, str]:
    director = entering.unfinished(call)
    return director, director.tag(call.person)


def _running(call: Call) -> tuple[Director, str]:
    director, who = _organising(call)
    if not director.event.rounds:
        raise Declined("The tournament has not started.")
    return director, who


def _captains(event: Event, entrants: Iterable[int]) -> list[Person]:
    """Whom a ruling affects. Before the start there is nothing yet to lose."""
    return [event.members(entrant)[0] for entrant in entrants if event.begun]


@command("tournament checkin", "Organiser: have the entrants confirm before the start")
def checkin(call: Call) -> Reply:
    event = entering.unfinished(call).event
    if event.stage != "sign-up":
        return entering.here(call)
    call.require("tournament checkin (call)")
    director, who = _organising(call)
    event.stage = "check-in"
    if (own := event.entrant_of(call.person.id)) is not None:
        event.entrants[own].checked_in = True
    director.announce(f"{who} calls a check-in. Whoever misses it is left out at the start.")
    ids = [p.id for n in event.active if n != own for p in event.members(n)]
    text = " ".join(["Are you still playing?", *map(markup.mention, ids)])
    director.post(Message(text=text, rows=buttons(bulletins.here_button(event)), ping=ids))
    return say("`tournament status` shows who is missing, and `tournament start` begins.")


@command("tournament start", "Organiser: close the sign-up and pair round 1")
def start(call: Call) -> Reply:
    director, who = _organising(call)
    event = director.event
    if event.begun:
        raise Declined("The tournament has already started.")
    missing = [e for e in event.entrants if event.stage == "check-in" and not e.checked_in]
    event.entrants = [entrant for entrant in event.entrants if entrant not in missing]
    if len(event.entrants) < 2:
        which = "checked in" if event.stage == "check-in" else "entered"
        raise Declined(
            f"A tournament needs two entrants, and this has {len(event.entrants)} {which}."
        )
    check_permissions(call, event)
    rounds.start(director)
    left_out = listed([f"{{p{entrant.members[0]}}}" for entrant in missing], limit=20)
    director.announce(
        f"{who} starts the tournament: {len(event.entrants)} entrants, "
        f"{counted(event.planned_rounds, 'round')}."
        + (f" Not checked in: {left_out}." if missing else "")
    )
    return say("Started. Each round follows the last by itself.")


@command(
    "tournament result",
    "Organiser: set or correct a result",
    "result",
    "A pairing such as 2.1, then the winner, draw, neither or replay",
)
def result(call: Call) -> Ruling:
    director = call.director
    event, who = director.event, director.tag(call.person)
    if event.stage == "cancelled":
        raise Declined("That tournament is cancelled.")
    slot, (points, forfeit) = verdicts.read(call, event)
    if points is None:
        return _replay(director, slot, who)
    players = event.meeting(slot).players

    def carry_out() -> str:
        results.correct(director, slot, list(points), forfeit, who)
        return "The result is set, and logged. Ratings follow only what happened in the game."

    # A winner need not agree, except with an opponent, whom it may spare a rated loss.
    own = stakes.entrants_behind(call.tx, event, call.asker).intersection(players)
    affected = [each for each, scored in zip(players, points, strict=True) if own or scored < 1]
    east, west = (f"{{e{player}}}" for player in players)
    score = "–".join(map(charts.figure, points))
    what = f"set `{slot.label}` to {east} {score} {west}" + (" (forfeit)" if forfeit else "")
    return Ruling(director, what, _captains(event, affected), carry_out)


def _replay(director: Director, slot: Slot, who: str) -> Ruling:
    event, players = director.event, director.event.meeting(slot).players
    if event.over or slot.round != len(event.rounds) - 1:
        raise Declined("Only a pairing of the round in play can be replayed.")
    if any(event.entrants[player].status not in ("in", "absent") for player in players):
        raise Declined("One of them has left the tournament.")

    def carry_out() -> str:
        for player in players:
            event.entrants[player].status = "in"
        results.restage(director, slot, Meeting(players=players))
        director.announce(f"{who} has {bulletins.result(event, slot)} played again.")
        return "A new game is being opened."

    what = f"replay {bulletins.result(event, slot)}"
    return Ruling(director, what, _captains(event, players), carry_out)


@command("tournament remove", "Organiser: take someone out", "who", "@player, or a team's name")
def remove(call: Call) -> Ruling:
    director, who = _organising(call)
    event = director.event
    named = verdicts.entrants_named(call, event, call.text[:200], range(len(event.entrants)))
    if len(named) != 1 or event.entrants[named[0]].status == "removed":
        raise Declined("Mention one entrant, or give a name as `tournament status` shows it.")
    people = call.mentioned or event.members(named[0])

    def carry_out() -> str:
        for person in people:
            director.announce(f"{who} removes {director.tag(person)}.")
            entries.withdraw(director, person.id, "removed")
        return "Removed."

    what = f"remove {listed([director.tag(person) for person in people])}"
    return Ruling(director, what, _captains(event, named), carry_out)


@command("tournament extend", "Organiser: put off this round's deadline", "length", "Such as 3d")
def extend(call: Call) -> Ruling:
    director, who = _running(call)
    event, seconds = director.event, durations.parse(call.text[:40])
    by = f"this round's deadline by {durations.spoken(seconds)}"

    def carry_out() -> str:
        event.rounds[-1].extension += seconds
        for _, leg in event.awaited():
            leg.warned = False
        director.announce(f"{who} puts off {by}.")
        return "Extended. Each game's own clock runs as before."

    own = stakes.entrants_behind(call.tx, event, call.asker)
    affected = [p for _, m in event.undecided() if own.intersection(m.players) for p in m.players]
    return Ruling(director, f"put off {by}", _captains(event, affected), carry_out)


@command(
    "tournament adjudicate", "Organiser: end this round's games as they stand", "confirm", "yes"
)
def adjudicate(call: Call) -> Ruling:
    director, who = _running(call)
    event = director.event
    matches = [director.match(leg) for _, leg in event.awaited()]
    if not (running := [match for match in matches if match and match.running]):
        raise Declined("No game of this round is running. `tournament result` settles any other.")
    games = counted(len(running), "game")
    if call.keys != ["yes"]:
        raise Declined(f"Adjudicate {games} now? `tournament adjudicate yes` confirms.")

    def carry_out() -> str:
        director.announce(f"{who} has {games} adjudicated.")
        for match in running:
            results.adjudicate(match)
        return "Adjudicated."

    affected = [entrant for match in running for entrant in event.seated_in(match.record.id)]
    what = "end this round's games as they stand"
    return Ruling(director, what, _captains(event, affected), carry_out)


@command("tournament organiser", "Organiser: share the job", "who", "@person; add remove to undo")
def organiser(call: Call) -> Reply:
    director, who = _organising(call)
    event = director.event
    if len(call.mentioned) != 1:
        raise Declined("Mention one person, as in `tournament organiser @ann`.")
    (person,), me = call.mentioned, director.person(call.person)
    index, mine = director.person(person), stakes.in_event(call.tx, event, call.asker)
    if "remove" in call.keys:
        theirs = stakes.in_event(call.tx, event, stakes.Asker(person.id))
        if mine.stake and index in event.organisers and not theirs.stake:
            raise Declined("You have a stake here, so you cannot remove an organiser who has none.")
        event.organisers = [each for each in event.organisers if each != index]
    elif Role.MODERATOR in mine.roles and not mine.stake and index != me:
        event.organisers = list(dict.fromkeys([*event.organisers, index]))
        event.named_by[index] = [me]
    elif index not in event.organisers:
        event.organisers.append(index)
        event.named_by[index] = sorted(
            {me, *event.named_by.get(me, ()), *event.named_by.get(index, ())}
        )
    if len(event.organisers) > MAX_ORGANISERS:
        raise Declined(f"A tournament has at most {MAX_ORGANISERS} organisers.")
    role = "an organiser" if index in event.organisers else "no longer an organiser"
    director.announce(f"By order of {who}, {{p{index}}} is {role}.", [person.id])
    return say("Done.")


@command("tournament cancel", "Organiser: call it off, and stop its games", "confirm", "yes")
def cancel(call: Call) -> Ruling:
    director, who = _organising(call)
    event = director.event
    if call.keys != ["yes"]:
        raise Declined("Call it off, and stop its games? `tournament cancel yes` confirms.")

    def carry_out() -> str:
        for slot, _ in event.undecided():
            results.stop_games(director, slot, "The tournament is cancelled.")
        event.close("cancelled")
        director.announce(f"{who} cancels the tournament.")
        return "Cancelled."

    affected = event.active
    if event.format == "knockout" and event.rounds:
        ties = event.pairings[-1]
        left = [tie.players if tie.points is None else [knockout.winner(tie)] for tie in ties]
        affected = [each for each in affected if any(each in players for players in left)]
    return Ruling(director, "cancel the tournament", _captains(event, affected), carry_out)


@command(
    "tournament accept",
    "Agree to what an organiser who plays has asked",
    "number",
    "Only if you are asked for it",
)
def accept(call: Call) -> Reply:
    return motions.accept(call, call.director)


@command("tournament decline", "Turn down what an organiser who plays has asked")
def decline(call: Call) -> Reply:
    return motions.decline(call, call.director)
