"""Starting a game, and taking a seat in it."""

import re

from fulda.engine import registry
from fulda.engine.core.errors import quoted
from fulda.engine.core.scenario import Scenario
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.standing import PRESETS
from fulda.engine.core.text import first_word, fold, listed, tidy
from fulda.engine.core.title import LEVELS
from fulda.play import stakes
from fulda.play.games import annexes, clocks, flow, library, seating, server_packs, teams
from fulda.play.games.match import Match
from fulda.play.games.record import ClockRules, Terms
from fulda.play.people import Channel
from fulda.play.refusals import Declined
from fulda.play.staff import DEFAULT_LEVEL

from ...chat import markup, outbox, posts, summaries
from ...chat.controls import button, buttons
from ...chat.messages import Message, Reply
from ..call import Call, not_a_level, say
from ..consent import Ruling, seniors
from ..table import command
from ..turn.panel import panel
from . import catalogue, options

_FILE_NOW = "The enemy may move first, so look over your `standing` orders while you wait."
_OWN_PLACE = ("thread", "channel")


def read_terms(call: Call, chosen: catalogue.Chosen, text: str) -> tuple[Terms, list[str]]:
    """The clock, preset and options that the words ask for, and the words left over."""
    clock, text = clocks.read_rules(tidy(text))
    scenario, data = chosen.scenario, library.keep(call.tx, chosen.scenario)
    terms = Terms(scenario=scenario.outline.id, data=data, pack=chosen.pack, clock=clock)
    offered = {fold(option): option for option in scenario.outline.options}
    left = []
    for word in re.split(r"[\s,]+", text.strip()):
        if preset := next((each for each in PRESETS if each == word), None):
            terms.preset = preset
        elif fold(word) in offered:
            terms.options = sorted({*terms.options, offered[fold(word)]})
        elif fold(word) == "nostaff":
            terms.staff_allowed = False
        elif word:
            left.append(word)
    return terms, left


def unknown_setting(word: str, scenario: Scenario, more: str) -> Declined:
    offered = "".join(
        f"; `{name}`: {meaning}" for name, meaning in scenario.outline.options.items()
    )
    return Declined(
        f"{quoted(word)} is not a setting. There are {more}; `fast`, `standard` or `live`; "
        f"{clocks.USAGE}; `no-staff`{offered}."
    )


def _place_for(call: Call, name: str, own: bool) -> Channel:
    """Where a new game goes, once the platform says that the bot can post there."""
    channel, rooms = call.request.channel, call.services.rooms
    if call.request.direct:
        raise Declined("Start a game in a channel; after that you can play it from here.")
    seating.check_room_for_game(call.tx, call.services, channel)
    seating.check_share(call.tx, call.services, channel, call.person)
    if problems := rooms.problems(channel, opening=own):
        raise Declined(" ".join(problems))
    if not own:
        return channel
    opened = rooms.open_channel(channel, name, [call.person.id])
    annexes.opened(call.tx, opened, channel)
    return opened


@command(
    "new",
    "Open a game in this channel, or in a thread of its own",
    "scenario",
    "A scenario or pack, then any of: east, west, thread, fast, live, clock 48h, its options",
    complete=catalogue.complete,
)
def new(call: Call) -> Reply:
    if not call.text or call.keys[:1] == [catalogue.ABOUT]:
        return catalogue.menu(call, [fold(word) for word in call.text[:80].split()[1:]])
    name, settings = first_word(call.text[:400])
    chosen = catalogue.chosen(call, name)
    scenario = chosen.scenario
    terms, words = read_terms(call, chosen, settings)
    if strange := [word for word in words if word not in (*SIDES, *_OWN_PLACE)]:
        if pack := server_packs.find(call.tx, call.workspace, strange[-1]):
            raise Declined(f"A pack takes the scenario's place: write `new {pack.name}`.")
        raise unknown_setting(strange[0], scenario, "`east` or `west` to sit down; `thread`")
    channel = _place_for(call, chosen.id, any(word in _OWN_PLACE for word in words))
    match = seating.open_game(call.tx, call.services, channel, terms)
    sides = [side for side in SIDES if side in words]
    for side in sides:
        seating.sit(match, side, call.person)
    invitation = f"{summaries.introduction(match)}\n{summaries.roster(match)}"
    opened = f"{match.tag(call.person)} opens a game."
    seating.list_for(match, call.person)
    posts.announce(match, opened, Message(text=invitation, rows=summaries.join_buttons(match)))
    if channel != call.request.channel and annexes.parent(match) and len(sides) < len(SIDES):
        # A new channel shows in nobody else's sidebar, and a private one is hidden altogether.
        there = f"{markup.name(call.person)} opens a game in {markup.link(channel)}. {invitation}"
        notice = Message(text=there, rows=summaries.join_buttons(match))
        outbox.send(call.tx, call.request.channel, notice)
    if sides:
        seating.changed(match, sides[0])
    text = f"The game is open in {markup.link(channel)}. `join east` or `join west` takes a seat."
    text += f" {_FILE_NOW}" if sides and not match.running else ""
    if match.running or not scenario.outline.options:
        return say(text)
    choice = options.choice(match, call.person)
    return say(f"{text}\n{choice.text}", choice.rows)


@command("learn", "Learn to move, fight, cut supply and retreat, against the computer")
def learn(call: Call) -> Reply:
    scenario = registry.load(registry.lesson_files())
    outline = scenario.outline
    assert outline.teaches
    own = not seating.is_free(call.tx, call.request.channel) or bool(
        set(call.keys) & set(_OWN_PLACE)
    )
    channel = _place_for(call, outline.id, own)
    data = library.keep(call.tx, scenario)
    terms = Terms(scenario=outline.id, data=data, preset="fast", clock=ClockRules(kind="none"))
    match = seating.open_game(call.tx, call.services, channel, terms)
    seating.sit(match, outline.teaches, call.person)
    seating.seat_computer(match, enemy_of(outline.teaches), "easy")
    match.announce(f"{match.tag(call.person)} opens a teaching game.")
    seating.changed(match, outline.teaches)
    text = (
        f"**{outline.name}.** You command the {match.side_name(outline.teaches)} side. "
        f"{outline.goal}\n"
        f"The game is in {markup.link(channel)}. Press **Play** whenever it is your move; "
        "`rules` explains any word, such as `rules supply`."
    )
    return say(text, [] if own else buttons(button(match, "Play", "status", primary=True)))


def _free_side(call: Call, match: Match) -> Side:
    """The side named, or the only one that could be meant."""
    record, me = match.record, call.person.id
    open_to_me = [
        side
        for side in SIDES
        if not record.manned(side)
        or any(record.players[s.player].id == me for s in record.invited[side])
    ]
    if not call.words and len(open_to_me) == 1:
        return open_to_me[0]
    return call.side_named(" ".join(call.words))


@command("join", "Take a seat", "side", "east or west", complete=lambda call: list(SIDES))
def join(call: Call) -> Reply:
    match = call.unfinished
    record, side = match.record, _free_side(call, match)
    name = match.side_name(side)
    if record.seat(side, call.person.id):
        raise Declined(f"You already play {name}.")
    if record.sides_of(call.person.id):
        if record.state:
            raise Declined("You cannot take the other side of a game that has begun.")
        call.require("join (both sides)")
    if bar := stakes.bar_to_sitting(call.tx, record, side, call.person.id):
        raise Declined(bar)
    if record.index_of(call.person.id) in record.judges:
        raise Declined("You have ruled on this game, so only `mod replace` can seat you in it.")
    invitation = next(
        (s for s in record.invited[side] if record.players[s.player].id == call.person.id), None
    )
    if invitation:
        record.invited[side].remove(invitation)
    elif record.manned(side):
        raise Declined(
            f"{name} is taken by {match.commanders(side, markup.name)}. "
            "Its commander can invite you with `game team`."
        )
    elif record.terms.event:
        raise Declined("Seats in a tournament game are given by its organiser.")
    senior = not record.manned(side)
    seating.sit(match, side, call.person, invitation)
    role = "takes" if senior else "joins"
    match.announce(f"{match.tag(call.person)} {role} the {name} side.")
    if senior:
        seating.changed(match, side, call.person)
    text = f"You play {name}." + (f" {_FILE_NOW}" if senior and not record.state else "")
    if invitation and not senior:
        text += f" Your command: {teams.charge(match, invitation)}."
    reply = say(text)
    return Reply(True, panel(call, reply.message)) if match.running else reply


@command(
    "game computer",
    "Seat the computer on a side that has nobody, or change its level",
    "side",
    "east or west, then easy, normal or hard; normal if you leave it out",
    complete=lambda call: [
        option
        for option in (*SIDES, *(f"{side} {level}" for side in SIDES for level in LEVELS))
        if option.startswith(call.text.casefold())
    ],
    short=True,
)
def computer(call: Call) -> Ruling:
    match, asked = call.unfinished, call.take_level()
    record, level = match.record, asked or DEFAULT_LEVEL
    if len(call.words) == 2 and call.keys[0] in SIDES:
        raise not_a_level(call.words[1])
    seated = record.computer if asked and not call.words else []
    side = seated[0] if len(seated) == 1 else _free_side(call, match)
    changing = side in record.computer and level != record.level(side) and asked
    if record.manned(side) and not changing:
        raise Declined(
            f"{match.side_name(side)} is taken by {match.commanders(side, markup.name)}."
        )
    if record.terms.event:
        raise Declined("Seats in a tournament game are given by its organiser.")
    if not record.state:
        call.require("game computer (in a lobby)")

    def seat() -> str:
        if changing:
            record.levels[side] = level
            match.announce(f"The computer now plays at {level}.")
            if record.waiting == side:
                match.call_staff()
        else:
            seating.seat_computer(match, side, level)
            match.announce(f"The computer takes the {match.side_name(side)} side, at {level}.")
            seating.changed(match, side, call.person)
        others = " or ".join(f"`computer {side} {each}`" for each in LEVELS if each != level)
        return f"The computer plays {match.side_name(side)}, at {level}. {others} changes that."

    what = f"give the {match.side_name(side)} side to the computer, at {level}"
    return Ruling(match, what, seniors(match), seat)


@command(
    "game options",
    "See the optional rules, or change them before the game starts",
    "options",
    "Options to add; put no before one to drop it",
    complete=lambda call: list(call.match.scenario.outline.options),
)
def game_options(call: Call) -> Reply:
    match = call.match
    terms = match.record.terms
    if not match.scenario.outline.options:
        raise Declined("This scenario has no optional rules.")
    if call.text:
        if reason := options.cannot_change(match, call.person):
            raise Declined(reason)
        if (chosen := options.changed(match, call.text)) != terms.options:
            terms.options = chosen
            now = ", ".join(chosen) or "none"
            match.announce(f"{match.tag(call.person)} changes the options to: {now}.")
    return Reply(True, options.choice(match, call.person))


@command("game leave", "Give up your seat, so that a substitute can take it", "confirm", "yes")
def leave(call: Call) -> Reply:
    match = call.unfinished
    record = match.record
    sides = record.sides_of(call.person.id)
    owner = record.lobby_owner
    if record.terms.event and any(len(record.seats[side]) == 1 for side in sides):
        raise Declined("In a tournament game, `resign`, or ask the organiser for a substitute.")
    alone = [side for side in sides if len(record.seats[side]) == 1 and not record.solitary]
    if any(clocks.run_out(match, side) for side in alone):
        raise Declined("Your time has run out. Finish your sitting before you leave, or `resign`.")
    if record.state and call.keys != ["yes"]:
        confirm = buttons(button(match, "Leave the game", "game leave yes"))
        cost = " Your opponent may claim the win, and a defeat is still rated as yours."
        cost = cost if alone else ""
        text = f"Leave this game to a substitute?{cost} `game leave yes` confirms."
        return say(text, confirm, ok=False)
    for side in sides:
        give_up_seat(match, side, call.person.id)
    left = [seat.player for seats in record.seats.values() for seat in seats]
    owns = owner and owner.id == call.person.id
    if not left and (owns or not owner):
        flow.abort(match, "Nobody is left, so the game is closed.")
    elif owns:
        record.owner = left[0]
        seating.list_for(match, call.person)
    return say("You have left the game.")


def give_up_seat(match: Match, side: Side, person: str) -> None:
    record = match.record
    seat = record.seat(side, person)
    assert seat
    senior = seat is record.seats[side][0]
    seating.unseat(match, side, seat)
    heirs = listed([f"{{p{heir.player}}}" for heir in record.seats[side][:1]]) if senior else ""
    text = f"{{p{seat.player}}} leaves the {match.side_name(side)} side"
    match.announce(text + (f", and {heirs} takes command." if heirs else "."))
    if senior and heirs and record.waiting == side:
        flow.call_to_table(match)
    elif senior and not heirs and any(record.seats.values()):
        seating.changed(match, side)
