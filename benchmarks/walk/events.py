"""A Swiss at its sign-up and in its third round, for the tournament commands."""

import time
from dataclasses import replace

from fulda.play.games.record import Record, game_key
from fulda.play.people import Channel, Person
from fulda.play.tournaments.event import Event, Venue, event_key, venue_key
from fulda.store.transaction import Transaction

from ..rig import WORKSPACE, Rig, rigged
from .stages import BYSTANDERS, Stage, kept, taken

SCENARIO = "fulda-gap"
_HALL = Channel(workspace=WORKSPACE, id="hall")


async def swiss(entrants: int) -> list[Stage]:
    return await kept(f"swiss-{entrants}", lambda: _held(entrants))


async def _held(entrants: int) -> list[Stage]:
    name, judge = f"a Swiss of {entrants}", BYSTANDERS["judge"]
    people = [Person(id=f"entrant-{n}", name=f"Entrant {n}") for n in range(entrants)]
    async with rigged() as rig:
        await rig.ask(_HALL, judge, f"tournament new Cup swiss {SCENARIO} rounds 3", True)
        for person in people[:-1]:
            await rig.ask(_HALL, person, "tournament join")
        signing = taken(rig, name, _HALL, people[0], people[1])
        await rig.ask(_HALL, people[-1], "tournament join")
        await rig.ask(_HALL, judge, "tournament start", True)
        for _ in range(2):
            for game in await _games(rig):
                await rig.ask(game.channel, game.people("west")[0], "resign yes")
        first = (await _games(rig))[0]
        running = taken(rig, name, _HALL, first.people("east")[0], first.people("west")[0])
    return [signing, replace(running, blanks=running.blanks | {"pairing": ["3.1"]})]


async def _games(rig: Rig) -> list[Record]:
    """Of the round in play, once they have been opened."""
    await rig.worker.drain()
    tx = Transaction(rig.store, time.time())
    venue = tx.peek(Venue, venue_key(_HALL))
    event = tx.peek(Event, event_key(venue.event)) if venue else None
    assert event
    return [game for _, leg in event.awaited() if (game := tx.peek(Record, game_key(leg.game)))]
