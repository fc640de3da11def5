"""Disputes, and what moderators can do."""

from fulda.engine import cases
from fulda.engine.core.orders import Phrase
from fulda.engine.core.sides import enemy_of
from fulda.engine.core.text import first_word

from .. import directory, markup
from ..chat import Message, Reply, TextFile
from ..declined import Declined
from ..games import clocks, flow, seating
from ..games.match import Match
from ..tournaments.event import organisers
from .agreements import chosen_point
from .call import Call, say
from .lobby import give_up_seat
from .reference import cite, look_up
from .table import command

_COMPLAINT = 300
MAX_MODERATORS = 25


@command(
    "game dispute",
    "Stop the clock and call a moderator about a rule",
    "rule",
    "Its number, then what is wrong",
)
def dispute(call: Call) -> Reply:
    player = call.player
    match = player.match
    query, complaint = first_word(markup.without_tokens(call.text))
    rules = look_up(match.scenario.title, query) if query else []
    if not rules:
        raise Declined(
            "Name the rule, as in `game dispute 5.3 why…`. `rules WORD` finds its number."
        )
    if "dispute" in match.record.timing.stops:
        raise Declined("A dispute is already open.")
    clocks.stop(match, "dispute")
    match.record.disputer = player.seat.player
    named = directory.server(call.tx, match.workspace).moderators
    moderators = [
        m
        for m in dict.fromkeys([*organisers(call.tx, match.record.terms), *named])
        if not match.record.sides_of(m)
    ]
    lines = [
        markup.plain(complaint[:_COMPLAINT]),
        cite(rules[0]),
        " ".join(map(markup.mention, moderators))
        or "No moderator is named here; please fetch an admin.",
        "A moderator who is not playing can `mod rollback` or `mod correct`, then `mod resume`. "
        "`fulda case` runs the attached position.",
    ]
    case = TextFile(filename="dispute.toml", text=cases.from_game(match.game, None, rules[0].rule))
    message = Message(text="\n".join(lines), files=[case], ping=moderators)
    match.announce(
        f"{player.tag} disputes rule {rules[0].rule}, and the clock is stopped.", message
    )
    return say("The dispute is posted. `game resume` withdraws it.")


def _organises(call: Call) -> bool:
    """An organiser moderates the event's games, except their own."""
    if call.request.direct or not call.found or call.found.record.sides_of(call.person.id):
        return False
    return call.person.id in organisers(call.tx, call.found.record.terms)


def _moderating(call: Call) -> tuple[Match, str]:
    if not call.moderator and not _organises(call):
        raise Declined("Only a moderator can do that, in the game's own channel.")
    return call.unfinished, f"Moderator {call.match.tag(call.person)}"


def _refereeing(call: Call) -> tuple[Match, str]:
    _, who = _moderating(call)
    if call.match.record.sides_of(call.person.id):
        raise Declined("You play in this game, so another moderator must do that.")
    return call.running, who


@command(
    "mod replace",
    "Replace a player",
    "who",
    "A side or @player, then @substitute, computer or open",
)
def replace(call: Call) -> Reply:
    match, who = _moderating(call)
    record, people = match.record, call.mentioned
    words = [
        word for word in call.words if word.casefold() not in ("with", "by", "computer", "open")
    ]
    leaving = None if words or not people else people.pop(0)
    sides = record.sides_of(leaving.id) if leaving else [call.side_named(" ".join(words))]
    if not sides or len(people) + ("computer" in call.keys) + ("open" in call.keys) != 1:
        raise Declined("Name a side or a seated @player, then a @substitute, `computer` or `open`.")
    side, name = sides[0], match.side_name(sides[0])
    if people and record.sides_of(people[0].id):
        raise Declined("They already play in this game.")
    if "computer" in call.keys and enemy_of(side) in record.computer:
        raise Declined("The computer already plays the other side.")
    seat = record.seat(side, leaving.id) if leaving else next(iter(record.seats[side]), None)
    if "computer" in call.keys:
        seating.seat_computer(match, side)
        match.announce(f"{who} gives the {name} side to the computer.")
    elif people:
        rank = record.seats[side].index(seat) if seat else 0
        if seat:
            seating.unseat(match, side, seat)
        record.computer = [each for each in record.computer if each != side]
        heir = seat.model_copy(update={"player": match.player(people[0])}) if seat else None
        seating.sit(match, side, people[0], heir)
        record.seats[side].insert(rank, record.seats[side].pop())
        match.announce(f"{who} seats {match.tag(people[0])} on the {name} side.")
        if rank:
            return say("Done.")
    elif leaving and len(record.seats[side]) > 1:
        give_up_seat(match, side, leaving.id)
        return say("Done.")
    else:
        seating.vacate(match, side)
        match.announce(f"{who} opens the {name} seat.")
    seating.changed(match, side)
    return say("Done.")


@command("mod pause", "Stop the clock and all orders")
def pause(call: Call) -> Reply:
    match, who = _moderating(call)
    clocks.stop(call.running, "moderator")
    match.announce(f"{who} pauses the game.")
    return say("Paused. `mod resume` starts it again.")


@command("mod resume", "End a pause or a dispute")
def resume(call: Call) -> Reply:
    match, who = _moderating(call)
    if not set(match.record.timing.stops) - {"open seat"}:
        raise Declined("The game is not paused.")
    clocks.resume(match, "moderator", "dispute", "agreed")
    match.announce(f"{who} resumes the game.")
    match.schedule("staff", call.tx.now)
    return say("Resumed.")


@command("mod abort", "End the game with no result", "confirm", "yes")
def abort(call: Call) -> Reply:
    match, who = _moderating(call)
    if call.keys != ["yes"]:
        return say("End this game with no result? `mod abort yes` confirms.", ok=False)
    flow.abort(match, f"{who} ends the game.")
    return say("The game is ended.")


@command(
    "mod rollback", "Put the game back to an earlier point", "point", "Leave it empty for a list"
)
def rollback(call: Call) -> Reply:
    match, who = _refereeing(call)

    def chosen(number: int) -> Reply:
        flow.roll_back(match, number, f"by {who}")
        return say("Rolled back.")

    return chosen_point(call, "mod rollback", chosen)


@command(
    "mod correct", "Correct a unit", "correction", "UNIT, then: to HEX, full, reduced or eliminated"
)
def correct(call: Call) -> Reply:
    match, who = _refereeing(call)
    game = match.game
    phrase = Phrase(game, "east", call.words, "mod correct UNIT to HEX")
    strength = next((word for word in ("full", "reduced", "eliminated") if phrase.flag(word)), "")
    place = phrase.clauses(to=("to", "in", "at")).get("to")
    named = game.scenario.names.read(phrase.words)
    if len(named) != 1 or named[0].kind != "unit" or not (place or strength):
        raise phrase.malformed("Name one unit, and a hex, `full`, `reduced` or `eliminated`")
    at = place.spot()[0] if place else None
    change = " ".join(filter(None, [strength, f"in {at}" if at else ""]))
    match.announce(f"{who} corrects {named[0].name}: it is now {change}.")
    game.title.correct(game, named[0].name, at, strength)
    match.record.trail.clear()
    flow.moved(match)
    return say("Corrected.")


@command(
    "mod name", "Name a moderator, or list them", "who", "@person; add remove to take the role away"
)
def name(call: Call) -> Reply:
    if call.mentioned:
        if call.request.direct or not call.request.moderator:
            raise Declined("Only someone who manages the server can name moderators.")
        server = directory.edit_server(call.tx, call.workspace)
        for person in call.mentioned:
            server.moderators = [each for each in server.moderators if each != person.id]
            if "remove" not in call.keys:
                server.moderators.append(person.id)
                directory.note_server(call.tx, call.workspace, person.id)
        if len(server.moderators) > MAX_MODERATORS:
            raise Declined(f"A server can name at most {MAX_MODERATORS} moderators.")
    named = directory.server(call.tx, call.workspace).moderators
    return say(
        f"Named moderators, whom disputes call: {' '.join(map(markup.mention, named)) or 'none'}."
    )
