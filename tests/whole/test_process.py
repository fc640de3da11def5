"""`serve`, `doctor`, `backup` and `restore` as real processes, with the real dispatcher."""

import asyncio
import hashlib
import re
import signal
import time
from contextlib import closing

import pytest

from fulda.play.games import seating
from fulda.store.redis import RedisStore
from fulda.store.transaction import Transaction
from tests.standins import discord_wire
from tests.standins.discord_front import deny
from tests.standins.slack_chat import SIGNING_SECRET
from tests.standins.slack_tokens import BOT_TOKEN

from . import ledger
from .process import Fulda, records, until
from .wires import DiscordWire, SlackWire


class Host:
    """Both stand-ins, and the processes started against them."""

    def __init__(self, url, discord, slack):
        self.url, self.discord, self.slack = url, discord, slack
        self.started = []

    async def fulda(self, *arguments):
        settings = self.discord.settings() | self.slack.settings()
        settings |= {"REDIS_URL": self.url, "FULDA_LOG_LEVEL": "debug", "STANDIN_PICTURES": "no"}
        self.started.append(await Fulda.start(*arguments, **settings))
        return self.started[-1]

    async def finished(self, *arguments):
        process = await self.fulda(*arguments)
        return await process.output(), process.status

    def match(self, channel, read):
        with closing(RedisStore(self.url)) as store:
            return read(seating.game_in(Transaction(store, time.time()), channel))


@pytest.fixture
async def host(redis_url, slack_emulator):
    async with DiscordWire.open(["ann"]) as discord, SlackWire.open(slack_emulator) as slack:
        host = Host(redis_url, discord, slack)
        yield host
        for process in host.started:
            process.signal(signal.SIGKILL)
            await process.output()
        assert not discord.faults


def waits_for_east(match):
    return match.record.waiting == "east"


async def say(wire, bot, text, channel="game"):
    # On a busy machine Discord's 3 seconds can pass, and then a person types it again.
    while not (heard := await wire.say("ann", channel, text, [bot])).texts:
        assert bot.alive
    return heard


async def test_a_bot_is_stopped_restored_examined_and_killed(host, start_redis, tmp_path):
    """One story, since each process takes seconds to start."""
    wires = host.discord, host.slack
    bot = await (await host.fulda("serve")).healthy()
    channels = {wire: await wire.add_channel("game") for wire in wires}
    for wire in wires:
        await say(wire, bot, "new fulda-gap east fast clock none")
        await say(wire, bot, "game computer west")
        await until(lambda wire=wire: any("your move" in post for post in wire.posts("game")))
    await say(host.discord, bot, "done")

    # SIGTERM comes while a command is in hand: it is answered, and its posts go out.
    taken = asyncio.Event()
    host.slack.on_taken = taken.set
    answer = asyncio.create_task(say(host.slack, bot, "orders " + "done; " * 6))
    await taken.wait()
    bot.signal(signal.SIGTERM)
    assert ledger.echoed((await answer).texts[0]).startswith("done")
    assert records(await bot.output())[-1]["message"] == "Stopped"
    assert bot.status == 0
    assert any(post.startswith("Turn 1 of 3 · ") for post in host.slack.posts("game"))

    assert (await host.finished("backup", tmp_path / "games.zip"))[1] == 0
    host.url = start_redis().url
    assert (await host.finished("restore", tmp_path / "games.zip"))[1] == 0
    bot = await (await host.fulda("serve")).healthy()
    secrets = []
    for wire in wires:
        # The staff's child process is started here, and dice are rolled under the new secret.
        await until(lambda wire=wire: host.match(channels[wire], waits_for_east))
        await say(wire, bot, "auto")
        await until(lambda wire=wire: host.match(channels[wire], lambda m: m.record.turn > 1))
        await say(wire, bot, "resign yes")
        await until(lambda wire=wire: any(p.startswith("Game over") for p in wire.posts("game")))
        dice = host.match(channels[wire], lambda match: match.game.state.dice)
        old, new = dice.secrets
        assert 0 < new.start < dice.counter
        (notice,) = [post for post in wire.posts("game") if "restored" in post]
        assert hashlib.sha256(new.key.encode()).hexdigest() in notice
        (export,) = (await say(wire, bot, "game export")).files
        assert not list(ledger.export_faults(export.decode(), wire.posts("game")))
        secrets += [old.key, new.key]

    for wire in wires:
        channels[wire] = await wire.add_channel("barred")
        await say(wire, bot, "new fulda-gap", "barred")
    bot.signal(signal.SIGKILL)
    await bot.output()  # It ends only when the staff's child has gone too.

    said, status = await host.finished("doctor")
    invite = r"Discord: To add the bot to a Discord server, open https://discord\.com/oauth2/\S+"
    assert re.fullmatch(rf"Settings: ok\nRedis: ok\nDiscord: ok\n{invite}\nSlack: ok\n", said)
    assert status == 0
    deny(host.discord.backend, int(channels[host.discord].id), "attach_files")
    await host.slack.chat.bar("barred")
    said, status = await host.finished("doctor")
    assert status == 1
    assert re.search(rf"Discord: .*{channels[host.discord].id}.*Attach Files", said)
    assert re.search(rf"Slack: .*{channels[host.slack].id}.*archived", said)

    everything = "".join([await process.output() for process in host.started])
    for secret in (*secrets, discord_wire.TOKEN, BOT_TOKEN, SIGNING_SECRET, "simcord_interaction"):
        assert secret not in everything
    assert not [record for record in records(everything) if "exception" in record]
