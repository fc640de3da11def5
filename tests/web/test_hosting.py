"""The board on a worker's public port."""

import asyncio
from contextlib import asynccontextmanager

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from pydantic import ValidationError

from fulda.bot.chat.messages import Request
from fulda.bot.runtime import serve
from fulda.bot.runtime.doctor import examine
from fulda.bot.runtime.public_address import faults_at
from fulda.bot.runtime.settings import Settings
from fulda.play.people import Person
from fulda.store.sqlite import SqliteStore
from tests.bot.test_serve import HALL, Adapter, free_port, until

TOKEN = "a-long-enough-token"


class Chat(Adapter):
    async def problems(self, channel, opening):
        return []


@asynccontextmanager
async def worker(folder, **values):
    """Gives a client for its port, its address and its dispatcher."""
    port, store, chat = free_port(), SqliteStore(folder / "store"), Chat()
    address = f"http://127.0.0.1:{port}"
    settings = Settings(PORT=port, **{"FULDA_PUBLIC_URL": address} | values)
    dispatcher = serve.dispatcher(store, settings)
    service = serve.Service(settings, store, dispatcher, {"chat": lambda: chat})
    running = asyncio.create_task(service.run())
    try:
        await until(lambda: chat.ready)
        async with aiohttp.ClientSession(address) as client:
            yield client, address, dispatcher
    finally:
        service.stop.set()
        await running
        store.close()


@pytest.mark.parametrize(
    "typed", ["war.example.org", " “https://WAR.example.org/” ", "HTTPS://war.example.org:443"]
)
def test_the_address_reads_as_a_browser_will_send_it(typed):
    settings = Settings(FULDA_PUBLIC_URL=typed)
    assert (settings.public_url, settings.port) == ("https://war.example.org", 8080)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("http://war.example.org", "https://"),
        ("https://example.org/war", "no path"),
        ("https://ann:secret@example.org", "host name of its own"),
        ("my server", "such as"),
    ],
)
def test_an_unfit_address_is_refused_with_its_cause(typed, cause):
    with pytest.raises(ValidationError, match=cause):
        Settings(FULDA_PUBLIC_URL=typed)


async def test_behind_https_the_cookie_is_secure_and_only_that_origin_is_served(tmp_path):
    public = "https://war.example.org"
    async with worker(tmp_path, FULDA_PUBLIC_URL=public) as (client, address, dispatcher):
        for text in ("new fulda-gap east", "board"):
            reply = await dispatcher.handle(Request(text, HALL, Person(id="1", name="Ann"), text))
        page, token = reply.message.link.url.removeprefix(public).split("#")
        assert token not in reply.message.model_dump_json() + repr(reply)
        refused, signed = [
            await client.post(f"{page}/session", json={"token": token}, headers={"Origin": origin})
            for origin in (address, public)
        ]
        assert (refused.status, signed.status) == (403, 200)
        assert signed.cookies["fulda"]["secure"]
        assert "Strict-Transport-Security" in signed.headers
        assert [(await client.get(path)).status for path in ("/", "/start/games")] == [404, 404]
        assert (await client.get("/health")).status == 200


@pytest.mark.parametrize(
    ("values", "dyno", "statuses"),
    [
        ({"FULDA_PUBLIC_URL": ""}, "", [200, 200, 200]),
        ({"FULDA_PUBLIC_URL": ""}, "web.1", [403, 403, 403]),
        ({}, "", [403, 403, 403]),
        ({"FULDA_METRICS_TOKEN": TOKEN}, "", [401, 401, 200]),
    ],
)
async def test_metrics_are_never_open_on_a_public_port(
    tmp_path, monkeypatch, values, dyno, statuses
):
    monkeypatch.setenv("DYNO", dyno)
    offers = [{}, {"Authorization": "Bearer wrong"}, {"Authorization": f"Bearer {TOKEN}"}]
    async with worker(tmp_path, **values) as (client, _, _):
        assert [(await client.get("/metrics", headers=h)).status for h in offers] == statuses


async def test_the_doctor_passes_a_working_address_and_names_each_fault(tmp_path):
    async with worker(tmp_path) as (_, address, _):
        settings = Settings(FULDA_PUBLIC_URL=address, FULDA_DATA_DIR=tmp_path)
        assert (await asyncio.to_thread(list, examine(settings)))[-1][:2] == (
            f"Board at {address}",
            [],
        )
    assert "Nothing answers" in (await faults_at(address))[0]
    async with worker(tmp_path, FULDA_PUBLIC_URL="https://war.example.org") as (_, address, _):
        (fault,) = await faults_at(address)
        assert "could not sign in" in fault
    async with worker(tmp_path, FULDA_PUBLIC_URL="") as (_, address, _):
        no_board, metrics = await faults_at(address)
        assert ("404" in no_board, "/metrics" in metrics) == (True, True)
        assert "certificate" in (await faults_at(address.replace("http", "https")))[0]


async def test_the_doctor_names_a_redirect():
    async def moved(request):
        raise web.HTTPFound("/elsewhere")

    app = web.Application()
    app.router.add_get("/board/{game}", moved)
    async with TestServer(app) as server:
        (fault,) = await faults_at(str(server.make_url("")))
    assert "redirects to /elsewhere" in fault
