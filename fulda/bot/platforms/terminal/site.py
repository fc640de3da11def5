"""The table's board, served on loopback."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiohttp import web

from fulda.play.people import Person, Workspace
from fulda.web import start
from fulda.web.app import add_board

from ...runtime.dispatcher import CommandDispatcher
from ...runtime.worker import POLL_SECONDS
from .own_games import OwnGames

HOST = "127.0.0.1"


class Site:
    def __init__(self, dispatcher: CommandDispatcher, workspace: Workspace, owner: Person) -> None:
        """The start page shows the owner's games."""
        app = web.Application()
        self._dispatcher = dispatcher
        self._wake_boards = add_board(app, dispatcher.gate)
        self._start = start.add_routes(app, OwnGames(dispatcher, workspace, owner))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        self._committed = asyncio.Event()
        self._working: asyncio.Task[None] | None = None

    async def open(self, port: int, catch_up: Callable[[], Awaitable[None]]) -> None:
        """On any free port, if given 0. `catch_up` does the jobs and posts that are due."""
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, HOST, port).start()
        except OSError:
            await self.close()
            raise
        self._dispatcher.on_commit = self._on_commit
        self._working = asyncio.create_task(self._work(catch_up))

    @property
    def address(self) -> str:
        return f"http://{HOST}:{self._runner.addresses[0][1]}"

    @property
    def start_link(self) -> str:
        return self.address + self._start

    async def close(self) -> None:
        if self._working:
            self._working.cancel()
            await asyncio.wait([self._working])
        await self._runner.cleanup()

    def _on_commit(self) -> None:
        self._wake_boards()
        self._committed.set()

    async def _work(self, catch_up: Callable[[], Awaitable[None]]) -> None:
        """The computer must answer an order from the board, with no line typed."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._committed.wait()
            self._committed.clear()
            await catch_up()
