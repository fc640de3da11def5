"""Ending or rewinding a game by consent, and what can be done about the clock."""

from collections.abc import Callable
from typing import TypeVar

from fulda.engine.core.sides import SIDES, enemy_of
from fulda.engine.core.view import Outcome
from fulda.play import durations
from fulda.play.games import clocks, flow, history, jobs, seating
from fulda.play.games.match import Match
from fulda.play.games.record import Proposal, Remedy
from fulda.play.refusals import Declined
from fulda.play.visit import Player

from ...chat import markup, notices, posts, summaries
from ...chat.controls import button, buttons
from ...chat.messages import Action, Menu, Reply
from .. import motions
from ..call import Call, say
from ..table import command

T = TypeVar("T")
_REMEDIES: tuple[Remedy, ...] = ("win", "seat", "computer")


@command("resign", "Concede the game", "confirm", "yes")
def resign(call: Call) -> Reply:
    player = call.player
    match, name = player.match, player.match.side_name(player.side)
    if call.keys != ["yes"]:
        rows = buttons(Action(label="Resign", command="resign yes", stamp=match.stamp()))
        return say(f"Concede the game as {name}? `resign yes` confirms.", rows, ok=False)
    outcome = Outcome(winner=enemy_of(player.side), reason=f"The {name} side resigns.")
    flow.end(match, outcome, "resigned")
    return say("You have resigned.")


def _propose(call: Call, player: Player, proposal: Proposal, what: str) -> Reply:
    """Ask the other side. The computer, and oneself, agree at once."""
    match, rival = player.match, enemy_of(player.side)
    record, standing = match.record, match.record.proposal
    same = standing and (standing.kind, standing.point) == (proposal.kind, proposal.point)
    crossed = same and standing and standing.by == rival
    if rival in record.computer or record.seat(rival, call.person.id) or crossed:
        return _agree(call, match, proposal)
    if not record.seats[rival]:
        raise Declined(f"Nobody commands the {match.side_name(rival)} side, to agree to that.")
    if same:
        raise Declined("You have already proposed that.")
    if record.motion or (standing and standing.by == rival):
        waiting = f"proposal of a {standing.kind}" if standing else "moderator's request"
        raise Declined(f"The {waiting} is open. First `game accept` or `game decline` it.")
    record.proposal, proposal.replaces = proposal, bool(standing)
    instead = f" The proposal of a {standing.kind} is withdrawn." if standing else ""
    # The buttons name the proposal, so that an old one cannot accept a newer.
    which = f"{proposal.kind} {proposal.point}"
    rows = buttons(
        button(match, "Accept", f"game accept {which}"),
        button(match, "Decline", f"game decline {which}"),
    )
    posts.announce(
        match,
        f"{player.tag} proposes {what}.{instead}",
        notices.calling(match, rival, "Do you agree?", rows),
    )
    return say(f"Your opponent has been asked.{instead}")


def _agree(call: Call, match: Match, proposal: Proposal) -> Reply:
    match.record.proposal = None
    if proposal.kind == "draw":
        flow.end(match, Outcome(winner="draw", reason="The players agree to a draw."), "agreed")
    elif proposal.kind == "pause":
        clocks.stop(match, "agreed")
        match.announce("The clock is paused by agreement. `game resume` starts it again.")
    elif proposal.kind == "rollback":
        flow.roll_back(match, proposal.point, "by agreement")
    else:
        _rematch(call, match)
    return say("Agreed.")


def _rematch(call: Call, old: Match) -> None:
    for person in (person for side in SIDES for person in old.record.people(side)[:1]):
        seating.check_share(call.tx, call.services, old.record.channel, person)
    match = seating.open_game(call.tx, call.services, old.record.channel, old.record.terms)
    for side in SIDES:
        if enemy_of(side) in old.record.computer:
            seating.seat_computer(match, side, old.record.level(enemy_of(side)))
        for person in old.record.people(enemy_of(side))[:1]:
            seating.sit(match, side, person)
    match.announce("A rematch, with the sides changed.")
    seating.changed(match, "east")


def _answering(call: Call) -> Proposal:
    proposal = call.match.record.proposal
    named = [proposal.kind, str(proposal.point)] if proposal else []
    if not proposal or call.keys != named[: len(call.keys)]:
        raise Declined(
            "That proposal is no longer open." if call.keys else "Nothing has been proposed."
        )
    return proposal


@command(
    "game accept", "Agree to your opponent's proposal", "which", "Only if you are asked for it"
)
def accept(call: Call) -> Reply:
    match = call.match
    if match.record.motion:
        return motions.accept(call, match)
    proposal = _answering(call)
    if proposal.by in match.record.sides_of(call.person.id):
        name = match.side_name(enemy_of(proposal.by))
        raise Declined(f"Only the {name} senior commander can answer that.")
    named = [proposal.kind, str(proposal.point)] if proposal.kind == "rollback" else [proposal.kind]
    if proposal.replaces and len(call.keys) < len(named):
        raise Declined(
            f"The proposal is now a {proposal.kind}. `game accept {' '.join(named)}` agrees to it."
        )
    if call.seated:
        call.seated.seat.taken = True
    return _agree(call, match, proposal)


@command("game decline", "Turn down your opponent's proposal, or withdraw your own")
def decline(call: Call) -> Reply:
    match = call.match
    if match.record.motion:
        return motions.decline(call, match)
    proposal = _answering(call)
    match.record.proposal = None
    verb = "withdraws" if proposal.by in match.record.sides_of(call.person.id) else "declines"
    match.announce(f"{match.tag(call.person)} {verb} the {proposal.kind}.")
    return say("Declined.")


@command("game draw", "Offer a draw")
def draw(call: Call) -> Reply:
    player = call.player
    return _propose(call, player, Proposal(kind="draw", by=player.side), "a draw")


@command("game pause", "Propose that the clock be paused")
def pause(call: Call) -> Reply:
    player = call.player
    return _propose(call, player, Proposal(kind="pause", by=player.side), "to pause the clock")


@command("game resume", "End an agreed pause, or withdraw your dispute")
def resume(call: Call) -> Reply:
    player = call.player
    match, record = player.match, player.match.record
    mine = "dispute" in record.timing.stops and record.disputer == player.seat.player
    if not mine and "agreed" not in record.timing.stops:
        raise Declined("There is no pause that you can end.")
    if mine:
        clocks.end_dispute(match)
    else:
        call.require("game resume (a pause)")
        clocks.resume(match, "agreed")
    match.announce(f"{player.tag} {'withdraws the dispute' if mine else 'ends the pause'}.")
    return say(summaries.due_note(match) or "The pause is over.")


def chosen_point(call: Call, command: str, chosen: Callable[[int], T]) -> T | Reply:
    """Act on the point named, or offer those that are kept."""
    match = call.running
    if call.keys and call.keys[0].isdecimal() and len(call.keys[0]) < 8:
        return chosen(history.point(match, int(call.keys[0])).number)
    points = match.record.points[::-1]
    if not points:
        raise Declined("There is no earlier point to go back to.")
    actions = [button(match, point.label, f"{command} {point.number}") for point in points]
    lines = [f"`{command} {point.number}`: {point.label}" for point in points]
    return say(
        "\n".join(["**Back to where?** The dice will be new.", *lines]),
        [Menu(placeholder="Choose a point", actions=actions)],
    )


@command(
    "game rollback", "Propose going back past a die roll", "point", "Leave it empty for a list"
)
def rollback(call: Call) -> Reply:
    player = call.player

    def chosen(number: int) -> Reply:
        what = f"going back to: {history.point(player.match, number).label}"
        return _propose(call, player, Proposal(kind="rollback", by=player.side, point=number), what)

    return chosen_point(call, "game rollback", chosen)


@command("game rematch", "Propose another game, with the sides changed")
def rematch(call: Call) -> Reply:
    match, player = call.started, call.seated
    if not match.record.result or match.record.terms.event or not player:
        raise Declined("A rematch is for the commanders of a finished game, outside tournaments.")
    if not seating.is_free(call.tx, match.record.channel):
        raise Declined("This channel already has another game.")
    return _propose(call, player, Proposal(kind="rematch", by=player.side), "a rematch")


@command("game vacation", "Stop your side's clock for some days", "length", "Such as 3d; or end")
def vacation(call: Call) -> Reply:
    player = call.player
    match, text = player.match, call.text.strip()
    seconds = (
        0 if call.keys == ["end"] else durations.parse(f"{text}d" if text.isdecimal() else text)
    )
    until = clocks.take_vacation(match, player.side, seconds)
    away = f"is away for {durations.spoken(seconds)}" if seconds else "is back"
    match.announce(f"{player.tag} {away}.")
    return say(
        f"Your clock is stopped until {markup.moment(until)}." if seconds else "Welcome back."
    )


@command(
    "game claim",
    "When your opponent has run out of time, or has left",
    "what",
    "win, seat (open it to a substitute) or computer",
    complete=lambda call: list(_REMEDIES),
)
def claim(call: Call) -> Reply:
    player = call.player
    match, timing, late = player.match, player.match.record.timing, enemy_of(player.side)
    clocks.lapse_dispute(match)
    gone = seating.deserted(match, late)
    if "moderator" in timing.stops:
        raise Declined("A moderator has paused this game.")
    if not gone and (
        not (timing.expired and timing.side == late) or set(timing.stops) - {"dispute"}
    ):
        # Not raised, so that a dispute which has just lapsed stays so.
        text = f"Your opponent's time has not run out. {summaries.due_note(match)}"
        return say(text.strip(), ok=False)
    remedy = next((each for each in _REMEDIES if [each] == call.keys), None)
    if not remedy:
        raise Declined("Claim the `win`, open the `seat`, or seat the `computer`.")
    if remedy != "win" and match.record.terms.event:
        raise Declined("In a tournament game only the `win` can be claimed.")
    if gone and remedy == "seat":
        raise Declined("The seat is already open.")
    jobs.apply_remedy(match, late, remedy)
    return say("Done.")
