"""`fulda web`, `fulda run` and the page on which a game is started."""

import asyncio
import json
import re
import socket
import sys
from contextlib import asynccontextmanager
from subprocess import PIPE

import aiohttp
import pytest
from playwright.async_api import expect

from fulda.engine import registry

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def start_client(host):
    site = await host.table.serve()
    client = host.client(f"{site.address}/board/none#")
    client.headers["Authorization"] = f"Bearer {site.start_link.partition('#')[2]}"
    return client


@asynccontextmanager
async def fulda(folder, *arguments):
    command = sys.executable, "-m", "fulda", *arguments
    process = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, cwd=folder
    )
    try:
        async with asyncio.timeout(120):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def asked(link, path, body=None):
    address, _, token = link.partition("/#")
    headers = {"Origin": address, "Authorization": f"Bearer {token}"}
    async with aiohttp.request(
        "POST" if body else "GET", f"{address}/start/{path}", json=body, headers=headers
    ) as response:
        assert response.ok
        return await response.json()


async def test_a_game_is_started_and_resumed_by_touch(host, open_tab, screen):
    site, tab = await host.table.serve(), await open_tab(screen)
    await tab.page.route("**/board/*", lambda route: route.fulfill(body="The board"))
    await tab.page.goto(site.start_link)
    await expect(tab.page.locator(".scenario")).to_have_count(len(registry.outlines()))
    assert await tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    await tab.page.get_by_role("button", name="Play Soviet").dblclick()
    await tab.page.wait_for_url("**/board/*")
    record = host.table.record_in("fulda-gap")
    assert (record.sides_of("you"), record.computer) == (["east"], ["west"])
    await tab.page.goto(site.address)
    await tab.page.get_by_role("button", name="Resume").click()
    await tab.page.wait_for_url(f"**/board/{record.id}*")


async def test_both_sides_can_sit_at_one_screen_with_options(host):
    client = await start_client(host)
    option = next(iter(registry.outlines()["tww-arctic"].options))
    new = {"scenario": "tww-arctic", "side": None, "options": [option]}
    link = (await (await client.post("/start/new", json=new)).json())["link"]
    record = host.table.record_in("tww-arctic")
    assert link.startswith(f"/board/{record.id}#seat-")
    assert (record.sides_of("you"), record.terms.options) == (["east", "west"], [option])
    assert record.state


async def test_the_start_page_gives_nothing_to_strangers_and_nobody_else_s_seat(host):
    await host.start(scenario="fulda-gap")
    client, new = await start_client(host), {"scenario": "fulda-gap", "side": "east"}
    for headers in (
        {"Authorization": ""},
        {"Authorization": client.headers["Authorization"][:-1] + "é"},
        {"Origin": "https://example.org"},
    ):
        assert (await client.get("/start/games", headers=headers)).status == 403
        assert (await client.post("/start/new", json=new, headers=headers)).status == 403
    for path, body, cause in [
        ("resume", {"game": host.match.record.id}, "no seat"),
        ("new", new | {"scenario": "fulda-gaps"}, "Did you mean"),
        ("new", new | {"options": ["nonsense"]}, "not a setting"),
        ("new", [], "names no game"),
    ]:
        assert cause in (await (await client.post(f"/start/{path}", json=body)).json())["error"]
    assert (await (await client.get("/start/games")).json())["games"] == []


async def test_fulda_web_prints_one_link_and_its_computer_moves(tmp_path):
    async with fulda(tmp_path, "web", "--data", "games", "--seed", "1") as process:
        link = (await process.stdout.readline()).decode().strip()
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#[\w-]+", link)
        await asked(link, "new", {"scenario": "fulda-gap", "side": "east"})
        while not (await asked(link, "games"))["games"][0]["yours"]:
            await asyncio.sleep(0.1)
        process.terminate()
        assert (await process.communicate(), process.returncode) == ((b"", b""), 0)
    assert (tmp_path / "games" / "fulda.sqlite3").exists()


async def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        async with fulda(tmp_path, "web", "--port", port) as process:
            said, (error,) = await process.stdout.read(), (await process.stderr.read()).splitlines()
            assert (said, await process.wait()) == (b"", 1)
    assert f"port {port}" in error.decode()


async def test_with_no_tokens_the_table_serves_the_start_page_while_it_waits_for_a_line(tmp_path):
    async with fulda(tmp_path, "run") as process:
        await process.stdout.readuntil(b"browser: ")
        link = (await process.stdout.readline()).decode().strip()
        assert len((await asked(link, "games"))["scenarios"]) == len(registry.outlines())
        assert ((await process.communicate(b""))[1], process.returncode) == (b"", 0)


async def test_a_script_s_link_opens_the_game_and_a_changed_one_nothing(tmp_path, open_tab):
    async with fulda(tmp_path, "play", "--json") as process:
        process.stdin.write(b"@ann new fulda-gap east\n@bob join west\n@ann board\n")
        *_, answer = [json.loads(await process.stdout.readline()) for _ in range(3)]
        (link,) = re.findall(r"http://\S+", answer["messages"][0]["text"])
        tab = await open_tab("desktop")
        body = tab.page.locator("body")
        await tab.page.goto(link)
        for words in ("The Fulda Gap", "Set-up"):
            await expect(body).to_contain_text(words, timeout=60_000)
        assert "#" not in tab.page.url
        await tab.page.goto(link[:-1] + "01"[link[-1] == "0"])
        await expect(body).to_contain_text("This link was changed", timeout=60_000)
        await expect(body).not_to_contain_text("Fulda Gap")
        tab.errors = [error for error in tab.errors if "403" not in error]
        assert (await process.communicate(b""), process.returncode) == ((b"", b""), 0)
