"""A person's own games, notifications and data."""

import math
import re
from collections.abc import Callable
from dataclasses import replace

from fulda.engine.core.text import fold
from fulda.play import directory, durations
from fulda.play.directory import Profile
from fulda.play.games import clocks, seating
from fulda.play.games.match import Match
from fulda.play.people import Workspace
from fulda.play.refusals import Declined
from fulda.play.story import following
from fulda.store.transaction import Transaction

from ..chat import markup, outbox, summaries, zones
from ..chat.controls import board_button, button, buttons
from ..chat.messages import Action, Message, Reply
from ..tournaments import entries
from .call import Call, say
from .table import command, find

ERASERS: list[Callable[[Transaction, Workspace, str], None]] = [
    entries.erase,
    directory.erase_appointments,
]
"""Each removes a person from some of a server's own documents; see `directory.note_server`."""

_HOUR = r"(\d{1,2})(?::00)? ?([ap]m)?"


@command("games", "All your games, those waiting for you first")
def games(call: Call) -> Reply:
    def urgency(match: Match) -> tuple[bool, float]:
        mine = match.record.waiting in match.record.sides_of(call.person.id)
        return not mine, (mine and clocks.shown_deadline(match)) or math.inf

    cards = []
    for match in sorted((Match(call.tx, record) for record in call.my_games()), key=urgency):
        record = match.record
        mine = record.waiting in record.sides_of(call.person.id)
        if not record.state:
            state = "waiting for players"
        elif mine:
            state = f"**your move**, {record.place}. {summaries.due_note(match)}"
        else:
            state = f"their move, {record.place}. {summaries.due_note(match)}"
        text = f"{markup.link(record.channel)} `{record.terms.scenario}`: {state}".strip()
        rows = buttons(button(match, "Play", "status", primary=mine), board_button(match))
        cards.append(Message(text=text, rows=rows if record.state else []))
    none = "You have no game going. `new` opens one, and `learn` teaches you."
    return replace(say("\n".join(card.text for card in cards) or none), cards=cards)


@command("again", "Send a waiting direct message to the game just chosen", listed=False)
def again(call: Call) -> Reply:
    profile = _mine(call)
    text, profile.pending = profile.pending, ""
    if not text or not call.request.stamp:
        raise Declined("That button is stale: nothing is waiting for a game.")
    found, rest = find(text)
    return found.handler(Call(call.tx, call.services, replace(call.request, text=text), rest))


def _mine(call: Call) -> Profile:
    return directory.edit_profile(call.tx, call.workspace, call.person.id)


@command("me settings", "How and when you are told that it is your move")
def settings(call: Call) -> Reply:
    profile = directory.profile(call.tx, call.workspace, call.person.id)
    quiet = f"{profile.quiet[0]}:00 to {profile.quiet[1]}:00" if profile.quiet else "none"
    lines = [
        f"Pings come by {'direct message' if profile.notify == 'dm' else 'mention'}.",
        f"Quiet hours: {quiet}. Time zone: {profile.zone}.",
    ]
    if zones.fixed(profile.zone):
        lines.append("An offset does not follow summer time; a city's zone does.")
    if profile.snoozed_until > call.tx.now:
        lines.append(f"Snoozed until {markup.moment(profile.snoozed_until)}; clocks still run.")
    other = "mention" if profile.notify == "dm" else "dm"
    rows = buttons(
        Action(
            label="Mention me" if other == "mention" else "Message me", command=f"me notify {other}"
        ),
        Action(label="Snooze 8 hours", command="me snooze 8h"),
    )
    return say("\n".join(lines), rows)


@command(
    "me notify",
    "Be pinged by mention or by direct message",
    "how",
    "mention or dm",
    complete=lambda call: ["mention", "dm"],
)
def notify(call: Call) -> Reply:
    if call.keys not in (["mention"], ["dm"], ["direct"]):
        raise Declined("Choose `mention` or `dm`.")
    _mine(call).notify = "mention" if call.keys == ["mention"] else "dm"
    outbox.forget(call.tx, call.workspace, call.person.id)
    return settings(call)


def _complete_zone(call: Call) -> list[str]:
    return [zone for zone in zones.ids() if fold(call.text) in fold(zone)]


@command(
    "me zone",
    "Set your time zone",
    "zone",
    "Such as Munich, Europe/Berlin or UTC+05:30",
    complete=_complete_zone,
)
def zone(call: Call) -> Reply:
    _mine(call).zone = zones.read(call.text)
    return settings(call)


@command("me quiet", "Hours in which you are not pinged", "hours", "Such as 22-8, or off")
def quiet(call: Call) -> Reply:
    found = re.fullmatch(rf"{_HOUR} ?(?:-|–|—|to) ?{_HOUR}", " ".join(call.text.casefold().split()))
    if call.keys in (["off"], ["none"]):
        _mine(call).quiet = None
    elif found and (start := _hour(*found.group(1, 2))) != (end := _hour(*found.group(3, 4))):
        _mine(call).quiet = start, end
    else:
        raise Declined("Give two different whole hours, such as `22-8` or `10pm-8am`, or `off`.")
    return settings(call)


def _hour(digits: str, half: str | None) -> int:
    if int(digits) > (12 if half else 24):
        raise Declined(f"There is no hour {digits}{half or ''}.")
    if not half:
        return int(digits) % 24
    return int(digits) % 12 + (12 if half == "pm" else 0)


@command("me snooze", "Hold all pings for a while", "length", "Such as 8h or 2d, or off")
def snooze(call: Call) -> Reply:
    off = call.keys == ["off"]
    _mine(call).snoozed_until = 0 if off else call.tx.now + durations.parse(call.text or "8h")
    for record in call.my_games():
        if record.waiting in record.sides_of(call.person.id) and not off:
            match = Match(call.tx, record)
            match.schedule("nudge", _mine(call).snoozed_until, str(match.player(call.person)))
    return settings(call)


@command("me forget", "Remove your personal data", "confirm", "yes")
def forget(call: Call) -> Reply:
    tx, me = call.tx, call.person.id
    if playing := call.my_games():
        links = " ".join(markup.link(record.channel) for record in playing)
        raise Declined(f"First finish, `resign` or `game leave` your games: {links}")
    if call.keys != ["yes"]:
        text = (
            "This removes your name, id, settings and ratings for good. Your finished games stay, "
            "without your name; posts already in channels are not ours to remove. "
            "`me forget yes` confirms."
        )
        return say(text, ok=False)
    profile = directory.profile(tx, call.workspace, me)
    places = {call.workspace, *profile.servers}
    for game in profile.past_games:
        if match := Match.open(tx, game):
            places.add(match.workspace)
            seating.forget(match, me)
    for game in profile.following:
        if match := Match.open(tx, game):
            places.add(match.workspace)
            following.unfollow(match, me)
    for workspace in places:
        outbox.forget(tx, workspace, me)
    for workspace in profile.servers:
        server = directory.edit_server(tx, workspace)
        server.moderators = [each for each in server.moderators if each != me]
        for erase in ERASERS:
            erase(tx, workspace, me)
    tx.delete(directory.profile_key(call.workspace, me))
    return say("Your personal data is removed.")
