"""A tournament at the terminal table. Org runs it, and seeds follow the order of entry."""

from fulda.bot.platforms.terminal.table import WORKSPACE
from fulda.bot.tournaments import ladder
from fulda.play.people import Channel
from fulda.play.tournaments.event import Event, Venue, event_key, venue_key
from fulda.store.transaction import Transaction

HOME = Channel(workspace=WORKSPACE, id="table")


def event_in(store, channel=HOME):
    tx = Transaction(store, 0)
    return tx.peek(Event, event_key(tx.peek(Venue, venue_key(channel)).event))


def open_games(event):
    """Each running game's channel, by its east and west."""
    return {
        tuple(map(event.name_of, event.meeting(slot).seated(slot.leg))): leg.channel
        for slot, leg in event.awaited()
        if leg.game
    }


def points(event):
    return {event.name_of(row.entrant): row.points for row in event.table()}


def rated(party):
    players = ladder.read(Transaction(party.store, 0), WORKSPACE, "brezhnev").players
    return {name: (row.wins, row.draws, row.losses) for name, row in players.items()}


async def begin(party, format_, names, settings=""):
    await party.ok(f"#table @org tournament new Spring Cup {format_} fulda-gap {settings}")
    await party.ok(*(f"@{name} tournament join" for name in names.split()))
    return await party.ok("@org tournament start")


def games(party):
    return {pair: f"#{place.id}" for pair, place in open_games(event_in(party.store)).items()}


def place_of(party, name):
    return next(place for pair, place in games(party).items() if name in pair)


async def resign(party, *names):
    for name in names:
        said = await party.ok(f"{place_of(party, name)} @{name} resign yes")
    return said


async def play_out(party):
    """Whoever is later in the alphabet loses."""
    while running := games(party):
        pair, place = next(iter(running.items()))
        said = await party.ok(f"{place} @{max(pair)} resign yes")
    return said
