"""Opening a game, and who sits where."""

import hashlib
import secrets

from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.standing import OrderBook, Standing
from fulda.engine.core.title import Level
from fulda.store.transaction import Transaction

from .. import directory
from ..durations import DAY
from ..people import Channel, Person
from ..refusals import Declined
from ..services import Services
from ..staff import DEFAULT_LEVEL
from . import annexes, attendance, clocks, flow, history, news, rolling
from .match import Match
from .record import Departure, Record, Seat, Terms, game_key, mark

LOBBY_SECONDS = 7 * DAY
MAX_TEAM = 8


def game_in(tx: Transaction, channel: Channel) -> Match | None:
    """The channel's game, or its last one."""
    room = tx.load(directory.Room, directory.room_key(channel))
    return Match.open(tx, room.game) if room else None


def is_free(tx: Transaction, channel: Channel) -> bool:
    current = game_in(tx, channel)
    return not current or bool(current.record.result)


def check_room_for_game(tx: Transaction, services: Services, channel: Channel) -> None:
    limit = services.limits.games_per_server
    if len(directory.server(tx, channel.workspace).games) >= limit:
        raise Declined(f"This server has reached its limit of {limit} games at once.")


def check_share(tx: Transaction, services: Services, channel: Channel, person: Person) -> None:
    """One person must not use up the server's games."""
    here = set(directory.server(tx, channel.workspace).games)
    own = here.intersection(directory.profile(tx, channel.workspace, person.id).games)
    if len(own) < (limit := services.limits.games_per_person):
        return
    records = (tx.peek(Record, game_key(game)) for game in own)
    if sum(not record.terms.event for record in records if record) >= limit:
        raise Declined(
            lambda name: (
                f"{name(person)} has reached the limit of {limit} games and lobbies at "
                "once in this server. `games` lists your own."
            )
        )


def open_game(tx: Transaction, services: Services, channel: Channel, terms: Terms) -> Match:
    """A game with empty seats."""
    if not is_free(tx, channel):
        raise Declined("This channel already has a game. Add `thread` to open a place for another.")
    check_room_for_game(tx, services, channel)
    server = directory.edit_server(tx, channel.workspace)
    server.games_opened += 1
    seeded = f"{services.seed} {channel.workspace.key} {server.games_opened}"
    secret = secrets.token_hex(16) if services.seed is None else _hashed(seeded)[:32]
    record = Record(id=_hashed(f"id {secret}")[:10], channel=channel, terms=terms, secret=secret)
    record.opened = tx.now
    server.games.append(record.id)
    tx.save(directory.room_key(channel), directory.Room(game=record.id))
    match = Match(tx, record)
    match.schedule("lobby", tx.now + LOBBY_SECONDS)
    return match


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def sit(match: Match, side: Side, person: Person, seat: Seat | None = None) -> None:
    """Add a person to a side: its senior commander if it had nobody."""
    record = match.record
    if len(record.seats[side]) >= MAX_TEAM:
        raise Declined(f"A side has at most {MAX_TEAM} players.")
    record.seats[side].append(seat or Seat(player=match.player(person)))
    list_for(match, person)
    annexes.admit(match, person)


def list_for(match: Match, person: Person) -> None:
    """A game is among a person's own while they sit in it, or own its lobby."""
    record = match.record
    profile = directory.edit_profile(match.tx, match.workspace, person.id)
    owner = record.lobby_owner
    if not record.sides_of(person.id) and not (owner and owner.id == person.id):
        profile.games = [game for game in profile.games if game != record.id]
    elif record.id not in profile.games:
        profile.games.append(record.id)


def unseat(match: Match, side: Side, seat: Seat) -> None:
    record = match.record
    if seat is record.seats[side][0]:
        drop_proposals(match)
    if record.state:
        liable = seat.taken and side in attendance.gave_orders(match)
        record.departures.append(Departure(player=seat.player, side=side, liable=liable))
    if record.disputer == seat.player and "dispute" in record.timing.stops:
        clocks.end_dispute(match)
    record.seats[side].remove(seat)
    record.drafts.pop(f"{side}:{seat.player}", None)
    list_for(match, record.players[seat.player])


def drop_proposals(match: Match) -> None:
    """They were between the senior commanders, and do not pass to new ones."""
    record = match.record
    if record.proposal:
        match.announce(f"The proposal of a {record.proposal.kind} lapses.")
    if record.motion:
        match.announce(f"The request to {record.motion.what} lapses.")
    record.proposal = record.motion = None


def forget(match: Match, person: str) -> None:
    """Erase a person from a game in which they no longer sit, or which is over."""
    record = match.record
    for index, known in enumerate(record.players):
        if known.id != person:
            continue
        record.players[index] = Person(id="", name="a former player")
        for side in SIDES:
            record.invited[side] = [s for s in record.invited[side] if s.player != index]
        record.motion = None
        if record.result:
            record.proposal = None
        else:
            record.forgotten.setdefault(mark(record.id, person), index)


def vacate(match: Match, side: Side) -> None:
    for seat in list(match.record.seats[side]):
        unseat(match, side, seat)
    match.record.invited[side] = []
    match.record.computer = [each for each in match.record.computer if each != side]


def seat_computer(match: Match, side: Side, level: Level = DEFAULT_LEVEL) -> None:
    vacate(match, side)
    match.record.levels[side] = level
    match.record.computer.append(side)
    match.record.computer_played = True


def changed(match: Match, side: Side, by: Person | None = None) -> None:
    """Call this once a side has a new senior commander, or none. `by` filled a lobby's seat."""
    record = match.record
    full = all(record.manned(each) for each in SIDES)
    if not record.state:
        if full:
            start(match, by)
        return
    if record.waiting == side:
        record.auto = False
    drop_proposals(match)
    if record.manned(side):
        _take_over(match, side)
    if full:
        clocks.resume(match, "open seat")
    else:
        clocks.stop(match, "open seat")
        claimable = deserted(match, side) and bool(record.seats[enemy_of(side)])
        match.tx.tell(news.SeatOpened(match, claimable))
    if record.waiting == side:
        flow.call_to_table(match)


def deserted(match: Match, side: Side) -> bool:
    """Its players have walked out or run out of time, and nobody has taken their place."""
    return not match.record.manned(side) and side not in match.record.timing.excused


def _take_over(match: Match, side: Side) -> None:
    record, timing = match.record, match.record.timing
    if side in record.computer:
        _spare_the_opponent(match, side)
        clocks.refresh(match, side)
        clocks.restart(match)
    elif not record.has_left(side, record.seats[side][0].player):
        clocks.refresh(match, side)
        if len(record.seats[side]) == 1:
            # They are the last commander's private word, and no part of the position.
            fresh = Standing(in_force=OrderBook(preset=record.terms.preset))
            match.game.state.standing[side] = fresh
    elif timing.side:
        clocks.count_absence(match, side)
    else:
        clocks.refresh(match, side)  # The computer had the move, and no clock.
    record.state = match.game.state.dump()
    timing.excused = [each for each in timing.excused if each != side]


def _spare_the_opponent(match: Match, side: Side) -> None:
    """The computer's standing orders answer out of turn, so it never interrupts a sheet."""
    standing = match.game.state.standing[side]
    standing.in_force.preset, standing.in_force.orders, standing.filed = "fast", [], None


def _had_their_chance(record: Record, side: Side, starter: Person | None) -> bool:
    """To file standing orders: they have, or they sat in the lobby until another filled it."""
    return any(
        seat.standing or (starter and record.players[seat.player].id != starter.id)
        for seat in record.seats[side][:1]
    )


def start(match: Match, starter: Person | None) -> None:
    record, scenario = match.record, match.scenario
    game = scenario.title.new_game(
        scenario, rolling.first_secret(match.tx, record), record.terms.options, record.terms.preset
    )
    owner = record.lobby_owner
    record.state, record.secret = game.state.dump(), ""
    if owner and owner.id:
        list_for(match, owner)
    match.replace_game(game)
    ready = [side for side in SIDES if _had_their_chance(record, side, starter)]
    for side in SIDES:
        for seat in record.seats[side][:1]:
            game.state.standing[side].in_force = seat.standing or game.state.standing[side].in_force
            seat.standing = None
    for side in record.computer:
        _spare_the_opponent(match, side)
    match.cancel("lobby")
    commitment = game.state.dice.secrets[0].commitment
    text = f"The dice are fixed by a secret whose SHA-256 is `{commitment}`."
    match.write({"kind": "commitment", "text": text, "start": 0, "hash": commitment})
    view = history.for_the_record(game.view(None))
    history.add_frame(match, view)
    match.tx.tell(news.Began(match, view, text))
    if (first := game.question) and first.preliminary and first.side in ready:
        game.pass_sitting(first)
        game.settle()
    flow.moved(match)
