import asyncio
import json
import os
import socket
import sys
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest
from slack_sdk.web.async_client import AsyncWebClient

from fulda.bot.chat import outbox
from fulda.bot.chat.messages import Drawn, Message
from fulda.bot.platforms.answering import InFlight
from fulda.bot.runtime import serve
from fulda.bot.runtime.doctor import examine, examine_platforms
from fulda.bot.runtime.serve import CannotServe, Service
from fulda.bot.runtime.settings import Settings
from fulda.play.people import Channel, Workspace
from fulda.play.refusals import TryLater
from fulda.store.transaction import transact
from tests.standins.dispatcher import RecordingDispatcher
from tests.standins.slack_tokens import APP_TOKEN, BOT_TOKEN

HALL = Channel(workspace=Workspace(platform="chat", id="club"), id="hall")


class Dispatcher:
    def __init__(self):
        self.platforms, self.closed = {}, False

    async def draw_post(self, message):
        return Drawn(message)

    async def run_job(self, lease):
        raise AssertionError("No job was scheduled")

    async def close(self):
        self.closed = True


class Adapter:
    def __init__(self, fault=None):
        self.fault, self.up, self.events = fault, False, []
        self.in_flight, self.ended = InFlight(), asyncio.Event()

    @property
    def ready(self):
        return self.up and not self.in_flight.closing

    async def run(self):
        if self.fault:
            raise self.fault
        self.up = True
        await self.ended.wait()
        self.up = False

    async def close(self):
        self.events.append("closed")
        self.ended.set()

    async def post(self, channel, drawn, nonce):
        self.events.append(drawn.message.text)

    async def diagnose(self):
        return [str(self.fault)] if self.fault else []


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.005)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


async def test_stopping_finishes_a_command_and_its_post_before_disconnecting(store):
    chat, dispatcher = Adapter(), Dispatcher()
    service = Service(Settings(), store, dispatcher, {"chat": lambda: chat})
    running = asyncio.create_task(service.run())
    await until(lambda: chat.ready)
    with chat.in_flight.command():
        service.stop.set()
        await until(lambda: chat.in_flight.closing)
        transact(store, lambda: 0, lambda tx: outbox.send(tx, HALL, Message(text="last")))
    await running
    assert (chat.events, dispatcher.closed, list(store.posts())) == (["last", "closed"], True, [])


async def test_health_and_metrics_show_which_platform_is_down(store):
    port, chat = free_port(), Adapter()
    platforms = {"chat": lambda: chat, "other": lambda: Adapter(TryLater("Bad token."))}
    service = Service(Settings(PORT=port), store, Dispatcher(), platforms)
    running = asyncio.create_task(service.run())
    await until(lambda: chat.ready)
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
        health = await http.get("/health")
        assert health.status == 503
        assert await health.json() == {
            "ok": False,
            "store": True,
            "chat": True,
            "other": False,
            "silent_games": 0,
        }
        metrics = await (await http.get("/metrics")).text()
    assert 'fulda_platform_connected{platform="chat"} 1.0' in metrics
    service.stop.set()
    await running


async def test_a_lost_connection_is_made_afresh(store, monkeypatch):
    monkeypatch.setattr(serve, "FIRST_PAUSE", 0)
    first, last, dispatcher = Adapter(), Adapter(), Dispatcher()
    adapters = iter([first, Adapter(RuntimeError("bug")), last])
    service = Service(Settings(), store, dispatcher, {"chat": adapters.__next__})
    running = asyncio.create_task(service.run())
    await until(lambda: store.get("uptime:chat"))
    first.ended.set()
    await until(lambda: last.ready)
    assert dispatcher.platforms == {"chat": last}
    service.stop.set()
    await running


async def test_a_bot_that_cannot_start_anywhere_says_why_and_stops(store):
    platforms = {"chat": lambda: Adapter(TryLater("Bad token."))}
    with pytest.raises(CannotServe, match="Bad token"):
        await Service(Settings(), store, Dispatcher(), platforms).run()


async def test_a_port_in_use_is_named(store):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = Settings(PORT=taken.getsockname()[1])
        with pytest.raises(CannotServe, match="Check PORT"):
            await Service(settings, store, Dispatcher(), {"chat": Adapter}).run()


async def test_the_doctor_asks_each_platform():
    platforms = {"chat": Adapter, "other": lambda: Adapter(TryLater("Bad token."))}
    assert await examine_platforms(platforms) == [("Chat", [], ()), ("Other", ["Bad token."], ())]


LAUNCHER = """
import sys
from slack_sdk.web.async_client import AsyncWebClient
from fulda.bot.runtime.serve import serve
from fulda.bot.runtime.settings import Settings
from tests.bot.test_serve import Dispatcher
from tests.standins import loopback

loopback.install()
AsyncWebClient.BASE_URL = sys.argv[1]
serve(Settings(), lambda store, settings: Dispatcher())
"""


@pytest.mark.parametrize(
    ("way_in", "unsigned"), [("SLACK_APP_TOKEN", 404), ("SLACK_SIGNING_SECRET", 401)]
)
@pytest.mark.whole
async def test_a_real_process_posts_to_slack_and_ends_cleanly_on_sigterm(
    open_slack, redis_url, way_in, unsigned
):
    env = {"SLACK_BOT_TOKEN": BOT_TOKEN, way_in: APP_TOKEN, "REDIS_URL": redis_url}
    env |= {"PORT": str(free_port()), "FULDA_LOG_LEVEL": "debug"}
    async with open_slack(RecordingDispatcher()) as chat:
        with closing(Settings(**env).open_store()) as store:
            hello = Message(text="Your move")
            transact(store, lambda: 0, lambda tx: outbox.send(tx, chat.channel(), hello))
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", LAUNCHER, f"{chat.front.url}/api/"),
            env=os.environ | env,
            cwd=Path(__file__).parents[2],
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            await until(chat.posts)
            async with aiohttp.ClientSession(f"http://127.0.0.1:{env['PORT']}") as http:
                assert (await http.get("/health")).status == 200
                assert (await http.post("/slack/events", data={"text": "x"})).status == unsigned
        finally:
            process.terminate()
            _, log = await process.communicate()
        assert [post.text for post in chat.posts()] == ["Your move"]
    assert process.returncode == 0
    assert [json.loads(line)["message"] for line in log.splitlines()][-1] == "Stopped"


@pytest.mark.parametrize(("token", "named"), [(BOT_TOKEN, []), ("xoxb-wrong", ["Slack"])])
async def test_the_doctor_tries_the_slack_token(open_slack, monkeypatch, tmp_path, token, named):
    settings = Settings(SLACK_BOT_TOKEN=token, SLACK_APP_TOKEN=APP_TOKEN, FULDA_DATA_DIR=tmp_path)
    async with open_slack(RecordingDispatcher()) as chat:
        monkeypatch.setattr(AsyncWebClient, "BASE_URL", f"{chat.front.url}/api/")
        findings = await asyncio.to_thread(list, examine(settings, lambda *_: Dispatcher()))
    assert findings[-1].part == "Slack"
    assert [finding.part for finding in findings if finding.problems] == named
