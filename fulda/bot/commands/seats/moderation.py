"""What moderators can do."""

from fulda.engine.core.orders import Phrase
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.play import directory, stakes
from fulda.play.games import clocks, flow, history, seating
from fulda.play.games.match import Match
from fulda.play.games.record import Seat
from fulda.play.people import Person
from fulda.play.refusals import Declined

from ...chat import markup
from ...chat.messages import Reply
from ...tournaments.director import Director
from ..call import Call, say
from ..consent import Ruling, seniors
from ..table import command
from .agreements import chosen_point
from .lobby import give_up_seat

MAX_MODERATORS = 25


def _judge(call: Call) -> str:
    return f"Moderator {call.match.tag(call.person)}"


def _both_sides(call: Call) -> list[Person]:
    """The position is not changed behind the back of a side that has nobody to object."""
    match = call.running
    stake = stakes.in_game(call.tx, match.record, call.asker).stake
    if stake and not all(map(match.record.manned, SIDES)):
        raise Declined("You have a stake in this game, and an open seat cannot agree to that.")
    return seniors(match)


@command(
    "mod replace",
    "Replace a player",
    "who",
    "A side or @player, then @substitute, computer or open",
)
def replace(call: Call) -> Ruling:
    match, who = call.unfinished, _judge(call)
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
    if people and (bar := stakes.bar_to_sitting(call.tx, record, side, people[0].id)):
        raise Declined(bar)
    seat = record.seat(side, leaving.id) if leaving else next(iter(record.seats[side]), None)
    whole_side = "computer" in call.keys or not (people or (leaving and record.seats[side][1:]))

    def carry_out() -> str:
        if people:
            match.announce(f"{who} seats {match.tag(people[0])} on the {name} side.")
            _substitute(match, side, seat, people[0])
            return "Done."
        if "computer" in call.keys:
            seating.seat_computer(match, side)
            match.announce(f"{who} gives the {name} side to the computer.")
        elif leaving and not whole_side:
            give_up_seat(match, side, leaving.id)
            return "Done."
        else:
            # A side that has walked out, or is out of time, gains nothing by being taken out.
            if record.manned(side) and not clocks.run_out(match, side):
                record.timing.excused.append(side)
            seating.vacate(match, side)
            match.announce(f"{who} opens the {name} seat.")
        seating.changed(match, side)
        return "Done."

    place = f"the seat of {{p{seat.player}}}" if seat and not whole_side else f"the {name} side"
    heir = match.tag(people[0]) if people else "the computer" if "computer" in call.keys else ""
    what = f"give {place} to {heir}" if heir else f"empty {place}"
    own = bool(people) and people[0].id == call.person.id
    return Ruling(match, what, seniors(match), carry_out, gives_stake=own)


def _substitute(match: Match, side: Side, seat: Seat | None, person: Person) -> None:
    record = match.record
    rank = record.seats[side].index(seat) if seat else 0
    if seat:
        seating.unseat(match, side, seat)
    record.computer = [each for each in record.computer if each != side]
    heir = (seat or Seat(player=0)).model_copy(
        update={"player": match.player(person), "taken": False}
    )
    seating.sit(match, side, person, heir)
    record.seats[side].insert(rank, record.seats[side].pop())
    if record.terms.event and (director := Director.open(match.tx, record.terms.event)):
        entrant = director.event.seated_in(record.id)[SIDES.index(side)]
        director.event.entrants[entrant].others.append(director.person(person))
    if not rank:
        seating.changed(match, side)


@command("mod pause", "Stop the clock and all orders")
def pause(call: Call) -> Ruling:
    match = call.running

    def carry_out() -> str:
        # One that needed agreement must not need it again to end: either side could stall.
        clocks.stop(match, "agreed" if call.agreed else "moderator")
        until = " `game resume` starts the clock again." if call.agreed else ""
        match.announce(f"{_judge(call)} pauses the game.{until}")
        return "Paused. `mod resume` starts it again."

    return Ruling(match, "pause the clock", seniors(match), carry_out)


@command("mod resume", "End a pause or a dispute")
def resume(call: Call) -> Ruling:
    match = call.unfinished
    if not set(match.record.timing.stops) - {"open seat"}:
        raise Declined("The game is not paused.")

    def carry_out() -> str:
        clocks.end_dispute(match)
        clocks.resume(match, "moderator", "agreed")
        match.announce(f"{_judge(call)} resumes the game.")
        match.call_staff()
        return "Resumed."

    return Ruling(match, "resume the game", seniors(match), carry_out)


@command("mod abort", "End the game with no result", "confirm", "yes")
def abort(call: Call) -> Ruling:
    match = call.unfinished
    if call.keys != ["yes"]:
        raise Declined("End this game with no result? `mod abort yes` confirms.")

    def carry_out() -> str:
        flow.abort(match, f"{_judge(call)} ends the game.")
        return "The game is ended."

    return Ruling(match, "end the game with no result", seniors(match), carry_out)


@command(
    "mod rollback", "Put the game back to an earlier point", "point", "Leave it empty for a list"
)
def rollback(call: Call) -> Ruling | Reply:
    match = call.running

    def chosen(number: int) -> Ruling:
        def carry_out() -> str:
            flow.roll_back(match, number, f"by {_judge(call)}")
            return "Rolled back."

        what = f"go back to point {number}, {history.point(match, number).label}"
        return Ruling(match, what, _both_sides(call), carry_out)

    return chosen_point(call, "mod rollback", chosen)


@command(
    "mod correct", "Correct a unit", "correction", "UNIT, then: to HEX, full, reduced or eliminated"
)
def correct(call: Call) -> Ruling:
    match = call.running
    game = match.game
    phrase = Phrase(game, "east", call.words, "mod correct UNIT to HEX")
    strength = next((word for word in ("full", "reduced", "eliminated") if phrase.flag(word)), "")
    place = phrase.clauses(to=("to", "in", "at")).get("to")
    named = game.scenario.names.read(phrase.words)
    if len(named) != 1 or named[0].kind != "unit" or not (place or strength):
        raise phrase.malformed("Name one unit, and a hex, `full`, `reduced` or `eliminated`")
    at = place.spot()[0] if place else None
    change = " ".join(filter(None, [strength, f"in {at}" if at else ""]))

    def carry_out() -> str:
        match.announce(f"{_judge(call)} corrects {named[0].name}: it is now {change}.")
        game.title.correct(game, named[0].name, at, strength)
        match.record.trail.clear()
        flow.moved(match)
        return "Corrected."

    what = f"correct {named[0].name}, so that it is {change}"
    return Ruling(match, what, _both_sides(call), carry_out)


@command(
    "mod name", "Name a moderator, or list them", "who", "@person; add remove to take the role away"
)
def name(call: Call) -> Reply:
    if call.words and not call.mentioned:
        raise Declined("Mention whom you mean, as in `mod name @person`.")
    if call.mentioned:
        call.require("mod name (change)")
        server = directory.edit_server(call.tx, call.workspace)
        for person in call.mentioned:
            if "remove" in call.keys:
                server.moderators = [each for each in server.moderators if each != person.id]
                server.appointments.pop(person.id, None)
            elif person.id not in server.moderators:
                server.moderators.append(person.id)
                server.appointments[person.id] = directory.Appointment(
                    by=call.person.id, time=call.tx.now
                )
                for each in (person, call.person):
                    directory.note_server(call.tx, call.workspace, each.id)
        if len(server.moderators) > MAX_MODERATORS:
            raise Declined(f"A server can name at most {MAX_MODERATORS} moderators.")
    named = directory.server(call.tx, call.workspace).moderators
    return say(
        f"Named moderators, whom disputes call: {' '.join(map(markup.mention, named)) or 'none'}."
    )
