"""Chat's replies on a worker that also serves many boards, each in a game of its own."""

import asyncio
import random
import statistics
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

from fulda.web.app import add_board

from .figure import Figure
from .rig import rigged
from .rush import Answer, Player, one_of_each_title, seat, slowest_twentieth

RATE = 2
"""Chat commands a second, each with a map in its reply."""
TOUCH_SECONDS = 4.0
SHARE_SECONDS = 10.0


class _Board:
    """What a page asks of the server. It runs in this process, so its own cost counts too."""

    def __init__(self, player: Player, client: aiohttp.ClientSession) -> None:
        self._player, self._client = player, client
        self.following = asyncio.Event()
        self.touches: list[float] = []

    async def _ask(self, name: str, body: dict[str, object]) -> None:
        async with self._client.post(f"{self._page}/{name}", json=body) as response:
            await response.read()

    async def follow(self) -> None:
        link = (await self._player.sitting.say("board", self._player.side)).message.link
        assert link
        self._page, _, token = link.url.partition("#")
        await self._ask("session", {"token": token})
        async with self._client.get(f"{self._page}/stream") as stream:
            async for line in stream.content:
                if line.startswith(b"data:"):
                    await self._ask("api/state", {})
                    self.following.set()

    async def touch(self, chance: random.Random) -> None:
        while True:
            await asyncio.sleep(chance.uniform(0, 2 * TOUCH_SECONDS))
            began = time.perf_counter()
            await self._ask("api/reach", {"units": [chance.choice(self._player.moves).split()[1]]})
            self.touches.append(1000 * (time.perf_counter() - began))


async def _chat(players: Sequence[Player]) -> list[Answer]:
    chance, began = random.Random(1), time.perf_counter()
    sending = (p.send(p.command(chance), began + n / RATE) for n, p in enumerate(players))
    return await asyncio.gather(*sending)


async def _share_of_a_core() -> float:
    began, spent = time.perf_counter(), time.process_time()
    await asyncio.sleep(SHARE_SECONDS)
    return 100 * (time.process_time() - spent) / (time.perf_counter() - began)


async def chat_beside_boards(among: Sequence[str], boards: int = 50) -> list[Figure]:
    async with rigged() as rig, AsyncExitStack() as stack:
        players = await seat(rig, one_of_each_title(among), 2 * boards)
        await rig.worker.drain()
        without, beside = players[::2], players[1::2]
        random.Random(1).shuffle(order := list(range(len(beside))))
        app, dispatcher = web.Application(), rig.dispatcher
        wake_boards = add_board(app, dispatcher.gate)
        origin = str((await stack.enter_async_context(TestServer(app))).make_url(""))
        await stack.enter_async_context(rig.serving())
        wake_worker = dispatcher.on_commit

        def on_commit() -> None:
            wake_worker()
            wake_boards()

        async def address() -> str:
            return origin

        dispatcher.on_commit, dispatcher.board_address = on_commit, address
        usual, idle = await _chat([without[n] for n in order]), await _share_of_a_core()
        client = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            headers={"Origin": origin},
            raise_for_status=True,
        )
        async with client, asyncio.TaskGroup() as group:
            opened = [_Board(player, client) for player in beside]
            tasks = [group.create_task(board.follow()) for board in opened]
            for board in opened:
                await board.following.wait()
            resting = await _share_of_a_core()
            tasks += [group.create_task(b.touch(random.Random(n))) for n, b in enumerate(opened)]
            touched = await _share_of_a_core()
            busy = await _chat([beside[n] for n in order])
            for task in tasks:
                task.cancel()
    load, none = f"{len(opened)} boards", "with none open"
    late = 1000 * max(answer.acknowledged for answer in busy)
    slow, quiet = slowest_twentieth(busy), slowest_twentieth(usual)
    touch = statistics.median(each for board in opened for each in board.touches)
    return [
        Figure(f"{load} at rest: the worker's share of a core", resting, "%", idle, none),
        Figure(f"{load} in use: the worker's share of a core", touched, "%", idle, none),
        Figure(f"{load} in use: chat's slowest acknowledgement", late, "ms", limit=1000),
        Figure(f"{load} in use: 95% of chat answered in", slow, "ms", quiet, none, limit=2000),
        Figure(f"{load} in use: the median touch", touch, "ms", limit=100),
    ]
