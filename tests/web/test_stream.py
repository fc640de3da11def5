"""An open board hears of each change that its person may know of, and of no other."""

import asyncio

import pytest

from fulda.web import stream
from tests.web.host import hosted

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr(stream, "POLL_SECONDS", 0.01)


async def heard(response):
    async with asyncio.timeout(30):
        return (await response.content.readuntil(b"\n\n")).decode().strip()


async def opened(host, person):
    response = await (await host.signed_in(await host.link(person))).get("stream")
    assert response.content_type == "text/event-stream"
    return response, await heard(response)


async def test_a_change_made_by_another_worker_is_told_and_a_draft_only_to_its_owner(
    host, tmp_path
):
    await host.new()
    await host.until("phase-order")
    before = {person: await opened(host, person) for person in ("ann", "bob", "cat")}
    async with hosted(tmp_path) as other:
        await other.ok("@ann draft add move 79GT to Hünfeld", "standing fast")
        assert await heard(before["ann"][0]) not in (before["ann"][1], ":")
        assert [(await opened(host, p))[1] for p in ("bob", "cat")] == [before["bob"][1]] * 2
        await other.ok("@ann run")
    for person in ("bob", "cat"):
        assert (
            await heard(before[person][0]) == (await opened(host, person))[1] != before[person][1]
        )


async def test_a_stream_ends_with_its_seat(host):
    await host.new()
    response, _ = await opened(host, "ann")
    await host.ok("@ann game leave yes")
    assert await heard(response) == "data: ended"
    assert await response.content.read() == b""


async def test_a_quiet_stream_is_kept_open(host, monkeypatch):
    monkeypatch.setattr(stream, "QUIET_SECONDS", 0.01)
    await host.new()
    response, _ = await opened(host, "ann")
    assert await heard(response) == ":"


async def test_streams_are_limited_and_a_closed_one_makes_room(host, monkeypatch):
    monkeypatch.setattr(stream, "MAX_FOR_ONE", 2)
    monkeypatch.setattr(stream, "MAX_WATCHERS_STREAMS", 2)
    ann = await host.signed_in(await host.new())
    streams = [await ann.get("stream") for _ in range(3)]
    assert [each.status for each in streams] == [200, 200, 429]
    watcher = await host.signed_in(await host.link("cat"))
    assert (await watcher.get("stream")).status == 429
    await opened(host, "bob")
    streams[0].close()
    async with asyncio.timeout(30):
        while (await ann.get("stream")).status != 200:
            await asyncio.sleep(0.01)


async def test_the_computer_answers_an_order_from_the_board_with_no_line_typed(host):
    await host.ok("@ann new fulda-gap west", "computer east")
    client = await host.signed_in(await host.link("ann"))
    response, sitting = await client.get("stream"), host.match.record.sitting
    state = await (await client.post("api/state", json={})).json()
    assert (await client.post("api/auto", json={"id": "1", "stamp": state["stamp"]})).ok
    while host.match.record.sitting < sitting + 2:
        await heard(response)
    response.close()
    assert "Turn 1" in (await host.say("")).public
