"""Entering a tournament and following it."""

from datetime import UTC, datetime

from fulda.engine.core.scenario import Outline
from fulda.engine.core.text import listed, tidy_name
from fulda.play.games import library
from fulda.play.refusals import Declined
from fulda.play.tournaments.event import Event

from ...chat import markup
from ...chat.controls import DeclinedWithButtons, buttons, choices
from ...chat.messages import Message, Reply, TextFile
from ...tournaments import bulletins, charts, entries, results, sheets
from ...tournaments.director import Director
from ..call import Call, say
from ..table import command

MAX_TEAM_NAME = 40
_NOTES_SHOWN = 15
_QUOTES = "\"'“”‘’«»„ "
_AS_TEXT = markup.Dialect(lambda text: text.replace("**", "").replace("`", ""), str, str, str, str)


def unfinished(call: Call) -> Director:
    if (director := call.director).event.over:
        raise Declined(f"That tournament is {director.event.stage}.")
    return director


def _paired(call: Call) -> Event:
    if not (event := call.director.event).rounds:
        raise Declined("No round has been paired. `tournament status` shows who has entered.")
    return event


def outline_of(director: Director) -> Outline:
    return library.scenario(director.tx, director.event.terms.data).outline


def read_name(text: str, limit: int) -> str:
    name = " ".join(tidy_name(markup.without_tokens(text)).split())
    if name and name[0] in _QUOTES and name[-1] in _QUOTES:
        name = name.strip(_QUOTES)
    if len(name) > limit:
        raise Declined(f"That name is over the limit of {limit} characters.")
    return name


@command("tournament join", "Enter this channel's tournament", "team", "Its name, in a team event")
def join(call: Call) -> Reply:
    director = unfinished(call)
    event, team = director.event, ""
    if event.team_size > 1 and event.entrant_of(call.person.id) is None:
        team = read_name(call.text, MAX_TEAM_NAME)
        if not team:
            actions = [
                bulletins.button(event, each.team, f"join {each.team}")
                for each in event.entrants
                if len(each.members) < event.team_size and not event.begun
            ]
            rows = choices("Join a team", actions) if actions else []
            raise DeclinedWithButtons("Name a team, new or old: `tournament join TEAM`.", rows)
    entries.enter(director, call.person, team)
    return say("You are in. You will be pinged when your game opens.")


@command("tournament leave", "Withdraw from the tournament", "confirm", "yes")
def leave(call: Call) -> Reply:
    director = unfinished(call)
    event = director.event
    entrant = event.entrant_of(call.person.id)
    if entrant is None or entrant not in event.active:
        raise Declined("You are not in this tournament.")
    alone = len(event.members(entrant)) == 1
    playing = any(entrant in meeting.players for _, meeting in event.undecided())
    if playing and alone and call.keys != ["yes"]:
        text = "Withdraw, and lose this round's game? `tournament leave yes` confirms."
        raise DeclinedWithButtons(text, buttons(bulletins.button(event, "Withdraw", "leave yes")))
    director.announce(f"{director.tag(call.person)} withdraws.")
    entries.withdraw(director, call.person.id, "withdrawn")
    seat = " `game leave` gives up your seat in this round's game." if playing and not alone else ""
    return say(f"You have withdrawn.{seat}")


@command("tournament here", "Check in, or show that you have turned up to your game")
def here(call: Call) -> Reply:
    director = unfinished(call)
    event = director.event
    if (entrant := event.entrant_of(call.person.id)) is None:
        raise Declined("You have not entered. `tournament join` enters you.")
    if event.stage == "sign-up":
        raise Declined("You are entered, and no check-in has been called.")
    if event.stage == "check-in":
        event.entrants[entrant].checked_in = True
        return say("You are checked in.")
    for slot, meeting in list(event.undecided()):
        if entrant in meeting.players:
            meeting.here = sorted({*meeting.here, entrant})
            results.collect(director, slot)
            return say("You are marked present.")
    raise Declined("You have no game open in this round.")


@command("tournament status", "The tournament's terms, length and entrants")
def status(call: Call) -> Reply:
    director = call.director
    event, message = director.event, bulletins.prospectus(director.event, outline_of(director))
    if event.team_size > 1:
        for entrant in event.active:
            members = listed([markup.name(person) for person in event.members(entrant)])
            message.text += f"\n{markup.plain(event.name_of(entrant))}: {members}"
    if event.stage == "check-in":
        missing = [event.name_of(n) for n in event.active if not event.entrants[n].checked_in]
        message.text += f"\nNot checked in: {listed([*map(markup.plain, missing)]) or 'nobody'}."
    return Reply(True, message)


@command("tournament pairings", "Who plays whom, and where", "round", "The latest unless given")
def pairings(call: Call) -> Reply:
    event = _paired(call)
    numbers = [str(number + 1) for number in range(len(event.rounds))]
    asked = call.keys[-1] if call.keys else numbers[-1]
    if asked not in numbers:
        raise Declined(f"Give a round from 1 to {numbers[-1]}.")
    return Reply(True, bulletins.pairings(event, numbers.index(asked)))


@command("tournament standings", "The table, or a knockout's bracket")
def standings(call: Call) -> Reply:
    event = call.director.event
    return Reply(True, bulletins.standings(event)) if event.rounds else status(call)


@command("tournament crosstable", "Every result, as a picture")
def crosstable(call: Call) -> Reply:
    event = _paired(call)
    return say(f"**{markup.plain(event.name)}**: cross-table.", [], charts.crosstable(event))


@command("tournament export", "Standings, cross-table and pairings as CSV")
def export(call: Call) -> Reply:
    event = _paired(call)
    files = [sheets.standings(event), sheets.crosstable(event), sheets.pairings(event)]
    return Reply(True, Message(text=f"**{markup.plain(event.name)}** as CSV.", files=files))


@command("tournament log", "Entries, results and every correction")
def log(call: Call) -> Reply:
    event = call.director.event
    notes = [(note.time, bulletins.named(event, note.text)) for note in event.log]
    message = Message(text="\n".join(f"{markup.moment(t)} {s}" for t, s in notes[-_NOTES_SHOWN:]))
    if len(notes) > _NOTES_SHOWN:
        whole = "".join(
            f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M} UTC {_AS_TEXT.render(text)}\n"
            for time, text in notes
        )
        message.files.append(TextFile(filename="tournament-log.txt", text=whole))
    return Reply(True, message)
