"""What a tournament's organisers, and moderators, can do."""

import re

from fulda.engine.core.text import counted, fold, listed, tidy

from .. import durations, markup
from ..chat import Message, Reply
from ..controls import buttons
from ..declined import Declined
from ..tournaments import bulletins, entries, results, rounds
from ..tournaments.director import Director
from ..tournaments.event import Event, Meeting, Slot
from . import tournaments
from .call import Call, say
from .founding import check_permissions
from .table import command

MAX_ORGANISERS = 10
_SLOT = re.compile(r"\s*`?(?:(\d{1,3})[.,])?(\d{1,3})`?(?:[\s:]+|$)")
_SCORES = {
    (1.0, 0.0): ("east", "1-0"),
    (0.0, 1.0): ("west", "0-1"),
    (0.5, 0.5): ("draw", "½-½", "0.5-0.5"),
    (0.0, 0.0): ("neither", "0-0", "double"),
}
_RESULT_USAGE = (
    "Give a pairing's number, then the winner, `draw`, `neither` or `replay`, as in "
    "`tournament result 2.1 @ann`. Add `forfeit` if it was not played."
)


def _organising(call: Call, even_if_over: bool = False) -> tuple[Director, str]:
    director = tournaments.directing(call) if even_if_over else tournaments.unfinished(call)
    if not call.moderator and call.person.id not in director.event.organiser_ids:
        raise Declined("Only the tournament's organiser or a moderator can do that.")
    return director, director.tag(call.person)


def _running(call: Call) -> tuple[Director, str]:
    director, who = _organising(call)
    if not director.event.rounds:
        raise Declined("The tournament has not started.")
    return director, who


@command("tournament checkin", "Organiser: have the entrants confirm before the start")
def checkin(call: Call) -> Reply:
    event = tournaments.unfinished(call).event
    if event.stage != "sign-up":
        return tournaments.here(call)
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
        + f" Not checked in: {left_out}."
        * bool(missing)
    )
    return say("Started. Each round follows the last by itself.")


def _entrant_named(call: Call, event: Event, text: str, among: list[int]) -> int | None:
    if call.mentioned:
        named = [each for each in among if each == event.entrant_of(call.mentioned[0].id)]
    else:
        key = fold(text)
        named = [each for each in among if key and fold(event.name_of(each)) == key]
    return named[0] if len(named) == 1 else None


def _slot(call: Call, event: Event) -> tuple[Slot, str]:
    """The pairing named, and the rest of the text. A bare number is in the latest round."""
    text = tidy(call.text[:200])
    if not (given := _SLOT.match(text)):
        raise Declined(_RESULT_USAGE)
    slot = Slot(int(given[1] or len(event.rounds)) - 1, int(given[2]) - 1)
    meetings = event.rounds[slot.round].meetings if 0 <= slot.round < len(event.rounds) else []
    if not 0 <= slot.table < len(meetings) or len(event.meeting(slot).players) < 2:
        raise Declined(f"There is no game {slot.label}. `tournament pairings` gives the numbers.")
    return slot, markup.without_tokens(text[given.end() :]).strip()


@command(
    "tournament result",
    "Organiser: set or correct a result",
    "result",
    "A pairing such as 2.1, then the winner, draw, neither or replay",
)
def result(call: Call) -> Reply:
    director, who = _organising(call, even_if_over=True)
    event = director.event
    if event.stage == "cancelled":
        raise Declined("That tournament is cancelled.")
    slot, text = _slot(call, event)
    players = event.meeting(slot).players
    text, forfeit = re.subn(r"(?i)(?:\bby )?\bforfeit$", "", text)
    word = fold(text)
    if word == "replay":
        return _replay(director, slot, who)
    points = next((list(each) for each, words in _SCORES.items() if word in map(fold, words)), None)
    if not points and (winner := _entrant_named(call, event, text, players)) is not None:
        points = [float(player == winner) for player in players]
    if not points:
        line = bulletins.named(event, bulletins.result(event, slot))
        raise Declined(f"{_RESULT_USAGE}\n{line}")
    results.correct(director, slot, points, bool(forfeit) or not any(points), who)
    return say("The result is set, and logged. Ratings follow only what happened in the game.")


def _replay(director: Director, slot: Slot, who: str) -> Reply:
    event, players = director.event, director.event.meeting(slot).players
    if event.over or slot.round != len(event.rounds) - 1:
        raise Declined("Only a pairing of the round in play can be replayed.")
    for entrant in (event.entrants[player] for player in players):
        if entrant.status not in ("in", "absent"):
            raise Declined("One of them has left the tournament.")
        entrant.status = "in"
    results.restage(director, slot, Meeting(players=players))
    director.announce(f"{who} has {bulletins.result(event, slot)} played again.")
    return say("A new game is being opened.")


@command("tournament remove", "Organiser: take someone out", "who", "@player, or a team's name")
def remove(call: Call) -> Reply:
    director, who = _organising(call)
    event = director.event
    entrant = _entrant_named(call, event, call.text[:200], list(range(len(event.entrants))))
    if entrant is None or event.entrants[entrant].status == "removed":
        raise Declined("Mention one entrant, or give a name as `tournament status` shows it.")
    for person in call.mentioned[:1] or event.members(entrant):
        director.announce(f"{who} removes {director.tag(person)}.")
        entries.withdraw(director, person.id, "removed")
    return say("Removed.")


@command("tournament extend", "Organiser: put off this round's deadline", "length", "Such as 3d")
def extend(call: Call) -> Reply:
    director, who = _running(call)
    seconds = durations.parse(call.text[:40])
    director.event.rounds[-1].extension += seconds
    for _, leg in director.event.awaited():
        leg.warned = False
    director.announce(f"{who} puts off this round's deadline by {durations.spoken(seconds)}.")
    return say("Extended. Each game's own clock runs as before.")


@command(
    "tournament adjudicate", "Organiser: end this round's games as they stand", "confirm", "yes"
)
def adjudicate(call: Call) -> Reply:
    director, who = _running(call)
    matches = [director.match(leg) for _, leg in director.event.awaited()]
    if not (running := [match for match in matches if match and match.running]):
        raise Declined("No game of this round is running. `tournament result` settles any other.")
    games = counted(len(running), "game")
    if call.keys != ["yes"]:
        raise Declined(f"Adjudicate {games} now? `tournament adjudicate yes` confirms.")
    director.announce(f"{who} has {games} adjudicated.")
    for match in running:
        results.adjudicate(match)
    return say("Adjudicated.")


@command("tournament organiser", "Organiser: share the job", "who", "@person; add remove to undo")
def organiser(call: Call) -> Reply:
    director, who = _organising(call)
    event = director.event
    if len(call.mentioned) != 1:
        raise Declined("Mention one person, as in `tournament organiser @ann`.")
    index, removing = director.person(call.mentioned[0]), "remove" in call.keys
    event.organisers = [each for each in event.organisers if each != index] + [index] * (
        not removing
    )
    if len(event.organisers) > MAX_ORGANISERS:
        raise Declined(f"A tournament has at most {MAX_ORGANISERS} organisers.")
    role = "no longer an organiser" if removing else "an organiser"
    director.announce(f"By order of {who}, {{p{index}}} is {role}.", [call.mentioned[0].id])
    return say("Done.")


@command("tournament cancel", "Organiser: call it off, and stop its games", "confirm", "yes")
def cancel(call: Call) -> Reply:
    director, who = _organising(call)
    if call.keys != ["yes"]:
        raise Declined("Call it off, and stop its games? `tournament cancel yes` confirms.")
    for slot, _ in director.event.undecided():
        results.stop_games(director, slot, "The tournament is cancelled.")
    director.event.stage = "cancelled"
    director.announce(f"{who} cancels the tournament.")
    return say("Cancelled.")
