"""A game whose posts cannot be delivered does not run its player out of time."""

import asyncio
import time

import aiohttp
import pytest

from fulda.bot.chat.messages import Undeliverable
from fulda.bot.runtime.doctor import examine, silent_games
from fulda.bot.runtime.serve import Service
from fulda.bot.runtime.settings import Settings
from fulda.play.durations import DAY, HOUR
from fulda.play.games import clocks
from fulda.play.refusals import TryLater
from fulda.store import uptime
from fulda.store.transaction import transact

from .test_serve import Adapter, Dispatcher, free_port, until
from .tournaments import club

REFUSED, BUSY = Undeliverable("Give me Send Messages."), TryLater("Slow down.")


def bar(party, error, when=lambda message: True):
    """Until `del party.table.post`."""
    plain = party.table.post

    async def post(channel, drawn, nonce):
        if when(drawn.message):
            raise error
        await plain(channel, drawn, nonce)

    party.table.post = post


async def start_barred(party, error, clock="clock 2h expiry win", **how):
    """Bob is to move, and has not been told."""
    await party.ok(f"@ann new fulda-gap fast {clock}", "join east")
    bar(party, error, **how)
    await party.ok("@bob join west")


def left(party):
    return clocks.deadline(party.match) - party.now


def silent(party):
    return silent_games(party.store, party.now)


@pytest.mark.parametrize("error", [REFUSED, BUSY, RuntimeError("A fault in the adapter")])
async def test_the_clock_waits_until_the_player_has_been_called(party, error):
    await start_barred(party, error)
    for _ in range(12):
        await party.wait(DAY)
    assert left(party) == 2 * HOUR
    assert "the clock waits" in (await party.ok("@bob status")).private
    assert "has not run out" in await party.refused("@ann game claim win")
    (line,) = silent(party)
    assert "18 days at the latest" in line

    del party.table.post
    said = await party.wait(HOUR)
    assert said.public.count("@bob: your move") == 1
    assert said.public.count("I can post here again") == (error is REFUSED)
    assert (left(party), silent(party)) == (2 * HOUR, [])
    assert not (await party.wait(2 * HOUR - 1)).over
    assert (await party.wait(1)).over


async def test_a_brief_wait_is_neither_forgiven_nor_reported(party):
    await start_barred(party, BUSY)
    await party.wait(30)
    assert not silent(party)
    del party.table.post
    assert "@bob" in (await party.wait(30)).public
    assert left(party) == 2 * HOUR - 60


async def test_a_game_is_forgiven_thirty_days_in_all(party):
    await start_barred(party, REFUSED, "clock 72h expiry win")
    del party.table.post
    await party.wait(20 * DAY)
    bar(party, REFUSED)
    await party.wait(2 * DAY)  # The reminder is refused.
    assert left(party) == DAY
    await party.wait(10 * DAY)
    assert (left(party), silent(party)) == (DAY, [])
    assert (await party.wait(DAY)).over


async def test_downtime_within_a_silence_is_forgiven_once(party):
    await start_barred(party, REFUSED)
    for pause in (HOUR, HOUR):
        await party.wait(pause)
        transact(party.store, lambda: party.now, lambda tx: uptime.beat(tx, party.table.name))
    assert left(party) == 2 * HOUR


async def test_a_refused_call_is_made_again_ever_more_rarely(party):
    await start_barred(party, REFUSED, when=lambda message: message.ping)
    trials = [minute for minute in range(5, 200, 5) if (await party.wait(300)).public]
    assert trials == [5, 15, 35, 75, 135, 195]
    assert left(party) == 2 * HOUR


async def test_a_deadline_seconds_off_is_not_looked_at_every_few_seconds(party):
    await party.start("clock 2h", "fulda-gap")
    await party.wait(2 * HOUR - 5)
    bar(party, BUSY)
    await party.ok("@ann game draw")
    await party.wait(5)
    (due,) = [job.due for key, job in party.store.jobs() if ":clock:" in key]
    assert (left(party), due - party.now) == (5, HOUR)


async def test_closed_direct_messages_stop_no_clock(party):
    async def whisper(*_):
        raise REFUSED

    party.table.whisper = whisper
    await party.ok("@bob me notify dm")
    assert "@bob" in (await party.start("clock 2h", "fulda-gap")).public
    await party.wait(HOUR)
    assert (left(party), silent(party)) == (HOUR, [])


async def test_the_end_of_the_game_ends_its_silence(party):
    await start_barred(party, REFUSED)
    await party.ok("@ann resign yes")
    assert (silent(party), list(party.store.jobs())) == ([], [])


async def test_a_rounds_deadline_waits_too(party):
    bar(party, REFUSED, when=lambda message: "your move" in message.text)
    await club.begin(party, "swiss", "ann bob", "deadline 5d clock 10d")
    (place,) = club.games(party).values()
    await party.ok(f"{place} @ann status")
    await party.wait(6 * DAY)
    assert not party.match.record.result
    del party.table.post
    await party.wait(HOUR)
    await party.wait(5 * DAY - 1)
    assert not party.match.record.result
    await party.wait(1)
    assert "round's deadline" in party.match.record.result.reason


async def test_health_and_doctor_show_a_silent_game(parties, tmp_path):
    port = free_port()
    settings = Settings(PORT=port, FULDA_DATA_DIR=tmp_path)
    store, chat = settings.open_store(), Adapter()
    party = parties(store)
    party.now = time.time() - HOUR
    await start_barred(party, REFUSED)
    service = Service(settings, store, Dispatcher(), {"chat": lambda: chat})
    running = asyncio.create_task(service.run())
    await until(lambda: chat.ready)
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as health:
        assert (health.status, (await health.json())["silent_games"]) == (200, 1)
    service.stop.set()
    await running
    store.close()
    ((line,),) = [each.problems for each in examine(settings) if each.part == "Games"]
    assert "Give me Send Messages." in line
