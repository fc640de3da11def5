"""Opening a game, and who sits where."""

import hashlib
import secrets

from fulda.engine.core.sides import SIDES, Side
from fulda.render.specs import MapSpec

from .. import directory
from ..chat import Channel, Message, Person
from ..controls import Row, buttons
from ..declined import Declined
from ..durations import DAY
from ..office import Office
from ..store.transaction import Transaction
from . import clocks, flow, history, reports
from .match import Match
from .record import Record, Seat, Terms

LOBBY_SECONDS = 7 * DAY
MAX_TEAM = 8


def game_in(tx: Transaction, channel: Channel) -> Match | None:
    """The channel's game, or its last one."""
    room = tx.load(directory.Room, directory.room_key(channel))
    return Match.open(tx, room.game) if room else None


def is_free(tx: Transaction, channel: Channel) -> bool:
    current = game_in(tx, channel)
    return not current or bool(current.record.result)


def check_room_for_game(tx: Transaction, office: Office, channel: Channel) -> None:
    limit = office.limits.games_per_server
    if len(directory.server(tx, channel.workspace).games) >= limit:
        raise Declined(f"This server has reached its limit of {limit} games at once.")


def open_game(tx: Transaction, office: Office, channel: Channel, terms: Terms) -> Match:
    """A game with empty seats."""
    if not is_free(tx, channel):
        raise Declined("This channel already has a game. Add `thread` to open a place for another.")
    check_room_for_game(tx, office, channel)
    server = directory.edit_server(tx, channel.workspace)
    server.games_opened += 1
    seeded = f"{office.seed} {channel.workspace.key} {server.games_opened}"
    secret = secrets.token_hex(16) if office.seed is None else _hashed(seeded)[:32]
    record = Record(id=_hashed(f"id {secret}")[:10], channel=channel, terms=terms, secret=secret)
    server.games.append(record.id)
    tx.save(directory.room_key(channel), directory.Room(game=record.id))
    match = Match(tx, record)
    match.schedule("lobby", tx.now + LOBBY_SECONDS)
    return match


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def join_buttons(match: Match) -> list[Row]:
    empty = [side for side in SIDES if not match.record.manned(side)]
    name = match.side_name
    return buttons(
        *(match.action(f"Join {name(side)}", f"join {side}", primary=True) for side in empty),
        *(match.action(f"Computer as {name(side)}", f"computer {side}") for side in empty),
    )


def roster(match: Match) -> str:
    return " · ".join(f"{match.side_name(s)} ({s}): {match.commanders(s)}" for s in SIDES)


def introduction(match: Match) -> str:
    outline, terms = match.scenario.outline, match.record.terms
    options = f" Options: {', '.join(terms.options)}." if terms.options else ""
    return (
        f"**{outline.name}**, {outline.turns} turns. {outline.summary}\n{outline.goal}\n"
        f"Time: {clocks.describe_rules(terms.clock)}. Standing orders: {terms.preset}.{options}"
    ) + f"\n{pack_line(terms)}" * bool(terms.pack)


def pack_line(terms: Terms) -> str:
    if not terms.pack:
        return ""
    return (
        f"Pack: `{terms.pack}`, version {terms.data[:6]}, which changes `{terms.scenario}`. "
        f"`pack show {terms.pack}` says how."
    )


def sit(match: Match, side: Side, person: Person, seat: Seat | None = None) -> None:
    """Add a person to a side: its senior commander if it had nobody."""
    record = match.record
    if len(record.seats[side]) >= MAX_TEAM:
        raise Declined(f"A side has at most {MAX_TEAM} players.")
    record.seats[side].append(seat or Seat(player=match.player(person)))
    profile = directory.edit_profile(match.tx, match.workspace, person.id)
    if record.id not in profile.games:
        profile.games.append(record.id)


def unseat(match: Match, side: Side, seat: Seat) -> None:
    record = match.record
    record.seats[side].remove(seat)
    record.drafts.pop(f"{side}:{seat.player}", None)
    person = record.players[seat.player].id
    if not record.sides_of(person):
        profile = directory.edit_profile(match.tx, match.workspace, person)
        profile.games = [game for game in profile.games if game != record.id]


def vacate(match: Match, side: Side) -> None:
    for seat in list(match.record.seats[side]):
        unseat(match, side, seat)
    match.record.invited[side] = []
    match.record.computer = [each for each in match.record.computer if each != side]


def seat_computer(match: Match, side: Side) -> None:
    vacate(match, side)
    match.record.computer.append(side)
    match.record.computer_played = True


def changed(match: Match, side: Side) -> None:
    """Call this once a side has a new senior commander, or none."""
    record = match.record
    full = all(record.manned(each) for each in SIDES)
    if not record.state:
        if full:
            start(match)
        return
    if record.waiting == side:
        record.auto = False
    if side in record.computer:
        _spare_the_opponent(match, side)
        record.state = match.game.state.dump()
    clocks.refresh(match, side)
    if full:
        clocks.resume(match, "open seat")
    else:
        clocks.stop(match, "open seat")
        match.post(Message(text=f"A seat is open. {roster(match)}", rows=join_buttons(match)))
    if record.waiting == side:
        flow.call_to_table(match)


def _spare_the_opponent(match: Match, side: Side) -> None:
    """The computer's standing orders answer out of turn, so it never interrupts a sheet."""
    standing = match.game.state.standing[side]
    standing.in_force.preset, standing.in_force.orders, standing.filed = "fast", [], None


def start(match: Match) -> None:
    record, scenario = match.record, match.scenario
    game = scenario.title.new_game(
        scenario, record.secret, record.terms.options, record.terms.preset
    )
    record.state, record.secret = game.state.dump(), ""
    match.replace_game(game)
    for side in record.computer:
        _spare_the_opponent(match, side)
    match.cancel("lobby")
    commitment = game.state.dice.secrets[0].commitment
    text = f"The dice are fixed by a secret whose SHA-256 is `{commitment}`."
    match.write({"kind": "commitment", "text": text, "start": 0, "hash": commitment})
    view = reports.for_the_record(game.view(None))
    history.add_frame(match, view)
    lines = [
        f"**{scenario.outline.name} begins.** {roster(match)}",
        f"{pack} What it leaves unchanged is still our reconstruction."
        if (pack := pack_line(record.terms))
        else "The map and unit values are reconstructions.",
        f"{text} It is published at the end.",
    ]
    match.post(Message(text="\n".join(lines), pictures=[MapSpec(view=view, caption="Set-up")]))
    flow.moved(match)
